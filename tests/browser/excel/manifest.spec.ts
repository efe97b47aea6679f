// Checks the served manifest without Microsoft's validator, which works only online.

import { expect, test } from "@playwright/test";
import { DOMParser, type Element, onErrorStopParsing } from "@xmldom/xmldom";
import { COMMANDS, iconUrl, LEARN_KEYS } from "../../../addin/ribbon.ts";

/** The children that each element may have, in the order that Excel enforces. */
const CHILDREN: Record<string, string> = {
  OfficeApp:
    "Id Version ProviderName DefaultLocale DisplayName Description IconUrl HighResolutionIconUrl SupportUrl Hosts Requirements DefaultSettings Permissions VersionOverrides ExtendedOverrides",
  VersionOverrides: "Hosts Resources",
  Host: "(Runtimes DesktopFormFactor)?",
  Runtimes: "Runtime",
  DesktopFormFactor: "FunctionFile( ExtensionPoint)+",
  CustomTab: "(Group )+Label",
  OfficeMenu: "Control",
  Group: "Label Icon( Control)+",
  Control: "Label Supertip Icon Action( Enabled)?",
  Supertip: "Title Description",
  Icon: "Image Image Image",
  Action: "FunctionName|SourceLocation",
  Resources: "Images Urls ShortStrings LongStrings",
};
/** The kind of resource that an element names, where it is not an address. */
const RESOURCE_OF: Record<string, string> = {
  Image: "Images",
  Label: "ShortStrings",
  Title: "ShortStrings",
  Description: "LongStrings",
};
const LONGEST: Record<string, number> = { ShortStrings: 125, LongStrings: 250 };

const elementsOf = (xml: string) => [
  ...new DOMParser({ onError: onErrorStopParsing }).parseFromString(xml, "text/xml").getElementsByTagName("*"),
];
const childrenOf = (element: Element) => [...element.childNodes].filter((node): node is Element => node.nodeType === 1);
const listOf = (element: Element) => (element.parentNode as Element).localName ?? "";

function problems(xml: string): string[] {
  const elements = elementsOf(xml);
  const resources = elements.filter((element) => element.prefix === "bt" && element.hasAttribute("id"));
  const defined = resources.map((resource) => `${listOf(resource)} ${resource.getAttribute("id")}`);
  const named = elements
    .filter((element) => element.hasAttribute("resid"))
    .map((element) => `${RESOURCE_OF[element.localName ?? ""] ?? "Urls"} ${element.getAttribute("resid")}`);
  const ids = elements.flatMap((element) => element.getAttribute("id") ?? []);
  const isMisordered = (element: Element) => {
    const children = childrenOf(element).map(({ localName }) => localName);
    return !new RegExp(`^(${CHILDREN[element.localName ?? ""] ?? ".*"})$`).test(children.join(" "));
  };
  const isLong = (one: Element) => (one.getAttribute("DefaultValue") ?? "").length > (LONGEST[listOf(one)] ?? Infinity);
  return [
    ...elements.filter(isMisordered).map(({ localName }) => `wrong children in ${localName}`),
    ...named.filter((resource) => !defined.includes(resource)).map((resource) => `dangling ${resource}`),
    ...defined.filter((resource) => !named.includes(resource)).map((resource) => `unused ${resource}`),
    ...ids.filter((id, index) => ids.indexOf(id) !== index || id.length > 32).map((id) => `repeated or long id ${id}`),
    ...resources.filter(isLong).map((resource) => `long text in ${resource.getAttribute("id")}`),
  ];
}

let manifest = "";
test.beforeEach(async ({ request }) => void (manifest = await (await request.get("manifest.xml")).text()));

test("the manifest is in order, and every resource that it names exists", () => {
  expect(problems(manifest)).toEqual([]);
  expect(problems(manifest.replace('resid="tab.label"', 'resid="gone"'))).toContain("dangling ShortStrings gone");
  expect(problems(manifest.replace('<Label resid="settings.label"/>', ""))).toContain("wrong children in Control");
});

test("the manifest's buttons are the playground's", ({ baseURL }) => {
  const elements = elementsOf(manifest);
  const byId = (id: string | null) => elements.find((element) => element.getAttribute("id") === id);
  const text = (element?: Element) => byId(element?.getAttribute("resid") ?? "")?.getAttribute("DefaultValue");
  const buttons = elements.filter((element) => element.localName === "Control" && listOf(element) === "Group");
  const described = buttons.map((button) => {
    const [label, tip, icon, action] = childrenOf(button).map((part) => [part, ...childrenOf(part)]);
    return {
      id: button.getAttribute("id"),
      group: text(childrenOf(button.parentNode as Element)[0]),
      label: text(label?.[0]),
      tip: text(tip?.[2]),
      icons: icon?.slice(1).map(text),
      runs: action?.[1]?.textContent,
    };
  });
  expect(described).toEqual(
    COMMANDS.map((command) => ({
      ...command,
      icons: ([16, 32, 80] as const).map((size) => baseURL + iconUrl(command.id, size)),
      runs: command.id === "showSuggestion" ? "" : command.id,
    })),
  );
});

test("every URL that the manifest names is served over HTTPS, and icons have their sizes", async ({
  request,
  baseURL,
}) => {
  const values = elementsOf(manifest).flatMap(
    (element) => element.getAttribute("DefaultValue") ?? element.getAttribute("Url") ?? [],
  );
  const urls = new Set(values.filter((value) => value.includes("://")));
  expect(urls.size).toBeGreaterThan(COMMANDS.length * 3);
  expect(baseURL).toMatch(/^https:/);
  for (const url of urls) {
    expect(url.startsWith(baseURL!), url).toBe(true);
    const response = await request.get(url);
    expect(response.status(), url).toBe(200);
    const [, size] = /-(\d+)\.png$/.exec(url) ?? [];
    const PNG_WIDTH_AT = 16;
    if (size) expect((await response.body()).readUInt32BE(PNG_WIDTH_AT), url).toBe(Number(size));
  }
});

test("the shortcuts file may be fetched from Excel's own origin, and names both keys", async ({ request }) => {
  const response = await request.get("shortcuts.json");
  expect(response.headers()["access-control-allow-origin"]).toBe("*");
  const { actions, shortcuts } = await response.json();
  expect(shortcuts).toEqual(LEARN_KEYS.map((key, index) => ({ action: actions[index].id, key: { default: key } })));
});
