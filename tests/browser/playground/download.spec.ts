// Downloading: the copy has our changes, and everything else as it was.

import { expect } from "@playwright/test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";

import { parseArea } from "../../../addin/areas.ts";
import { contentsInCalc, convert, fillsInCalc, skipWithoutLibreOffice } from "./libreoffice.ts";
import { ORDERS, type Playground, test } from "./playground.ts";

const EVERYTHING = {
  cells: parseArea("A1:H45"),
  paint: parseArea("A1:H45"),
  rules: "full",
  layout: parseArea("A1:H45"),
} as const;

async function contents(playground: Playground) {
  const { rules, ...rest } = await playground.read(EVERYTHING);
  return { ...rest, rules: rules.map(({ native, ...rule }) => rule) };
}

function edited(workbook: Uint8Array, changes: Record<string, (text: string) => string>) {
  const parts = unzipSync(workbook);
  for (const [path, change] of Object.entries(changes))
    parts[path] = strToU8(change(strFromU8(parts[path] ?? strToU8(""))));
  return zipSync(parts);
}

test("the samples come back from their copy as they were, with the commands' memory", async ({ playground }) => {
  await playground.showSheet("Invoices");
  await playground.write({ memory: '{"a":"<&>"}' });
  const before = await contents(playground);
  const { name, bytes } = await playground.download();
  expect(name).toBe("Samples (Smart Format).xlsx");
  await playground.open(name, bytes);
  await playground.showSheet("Invoices");
  expect(await contents(playground)).toEqual(before);
  expect(await playground.inside(async ({ workbook }) => (await workbook.sheet()).memory)).toBe('{"a":"<&>"}');
});

test("macros are named before they are left out", async ({ playground }) => {
  const relation =
    '<Relationship Id="m" Type="http://schemas.microsoft.com/office/2006/relationships/vbaProject" Target="vbaProject.bin"/>';
  const withMacros = edited(ORDERS, {
    "xl/vbaProject.bin": () => "code",
    "xl/_rels/workbook.xml.rels": (text) => text.replace("</", `${relation}</`),
    "[Content_Types].xml": (text) =>
      text.replace(/[^"]*sheet\.main\+xml/, "application/vnd.ms-excel.sheet.macroEnabled.main+xml"),
  });
  await playground.open("orders.xlsm", withMacros);
  const { name, bytes } = await playground.download(async () => {
    await expect(playground.dialog.getByRole("listitem")).toHaveText(["macros"]);
    await playground.answer("Download anyway");
  });
  expect(name).toBe("orders (Smart Format).xlsx");
  const parts = unzipSync(bytes);
  expect(Object.entries(parts).filter(([path, part]) => /vba|macro/i.test(path + strFromU8(part)))).toEqual([]);
  expect(parts["xl/charts/chart1.xml"]).toEqual(unzipSync(ORDERS)["xl/charts/chart1.xml"]);
});

test("rows that were not edited are copied as they are, under any namespace prefix", async ({ playground }) => {
  const path = "xl/worksheets/sheet1.xml";
  const rows = (second: number) =>
    `<x:row r="1"><x:c r="A1"><x:v>7</x:v></x:c></x:row><x:row r="2"><x:c r="A2"><x:v>${second}</x:v></x:c></x:row>`;
  const anchor = '<x:controls><xdr:row xmlns:xdr="urn:drawing">5</xdr:row></x:controls>';
  const sheet = `<x:worksheet xmlns:x="urn:sheet"><x:sheetData>${rows(8)}<x:row r="9"/></x:sheetData>${anchor}</x:worksheet>`;
  await playground.open("prefixed.xlsx", edited(ORDERS, { [path]: () => sheet }));
  await playground.type("A2", "9");
  const written = strFromU8(unzipSync((await playground.download()).bytes)[path]!);
  expect(written).toContain(rows(9));
  expect(written).toContain(anchor);
});

test.describe("in LibreOffice", () => {
  skipWithoutLibreOffice();

  test("a learned rule and completed cells are there, and the rest is as it was", async ({ playground, page }) => {
    await playground.open("orders.xlsx", ORDERS);
    for (const example of ["C4", "C7"]) await playground.fill(example, "#FFFF00");
    await playground.command("Detect Formatting");
    await playground.press("Apply: Status is Late");
    await playground.select("F32:F33");
    await playground.command("Complete Cells");
    await playground.press("Accept all 2");
    await expect.poll(async () => (await playground.values("F32:F33")).flat()).not.toContain(null);
    const { name, bytes } = await playground.download();
    expect(name).toBe("orders (Smart Format).xlsx");

    const rows = await playground.values("A4:F33");
    const fills = rows.map(([, , status]) => (status === "Late" ? "#FFFF00" : null));
    expect(await playground.shownFills("C4:C33")).toEqual(fills);
    // Calc leaves out the hidden row 12.
    expect((await fillsInCalc(page, bytes, 2)).slice(3, 32)).toEqual(fills.toSpliced(8, 1));

    const [before, after] = [contentsInCalc(ORDERS), contentsInCalc(bytes)];
    for (const row of [32, 33]) {
      const [, , , units, price, amount] = rows[row - 4] as number[];
      expect(amount).toBeCloseTo(units! * price!);
      expect(Number(after.cells[`Orders!F${row}`]?.value)).toBeCloseTo(amount!);
      expect(after.cells[`Orders!F${row}`]?.formula).toMatch(new RegExp(`D${row}.+E${row}`));
      delete after.cells[`Orders!F${row}`];
    }
    const ours = after.rules.filter((rule) => rule.includes("Late"));
    expect(ours).toHaveLength(1);
    expect({ ...after, rules: after.rules.filter((rule) => rule !== ours[0]) }).toEqual(before);
  });

  test("typed cells and styles are there, and the rest is as it was", async ({ playground }) => {
    const shared = edited(ORDERS, {
      "xl/worksheets/sheet1.xml": (text) =>
        text
          .replace("<f>ROUND(E4", '<f t="shared" si="0" ref="G4:G33">ROUND(E4')
          .replace(/<f>ROUND.*?<\/f>/g, '<f t="shared" si="0"/>'),
    });
    await playground.open("orders.xlsx", shared);
    await playground.type("G4", '=TEXTJOIN("-",TRUE,C4:C5)');
    await playground.type("H2", " a < b & _x0041_ ");
    await playground.fill("A6", "#00B0F0");
    const [before, after] = [contentsInCalc(shared), contentsInCalc((await playground.download()).bytes)];

    expect(after.cells["Orders!G4"]?.text).toBe("Late-Open");
    expect(after.cells["Orders!H2"]?.text.trim()).toBe("a < b & _x0041_");
    expect(after.cells["Orders!A6"]?.look).toMatch(
      /background-color="#00b0f0".*color="#c00000".*line-through-style="solid"/s,
    );
    for (const address of ["G4", "H2", "A6"])
      for (const { cells } of [before, after]) delete cells[`Orders!${address}`];
    expect(after).toEqual({ ...before, charts: 1 });
  });

  test("after a row is inserted, the copy is written afresh and names what it lacks", async ({ playground }) => {
    await playground.open("orders.xlsx", ORDERS);
    await playground.inside(({ spreadsheet }) => void spreadsheet.book.getActiveSheet().insertRowBefore(1));
    const { bytes } = await playground.download(async () => {
      await expect(playground.dialog.getByRole("listitem")).toHaveText([/charts/, /comments/, /table/, /validation/]);
      await playground.answer("Download anyway");
    });
    const [before, after] = [contentsInCalc(ORDERS), contentsInCalc(bytes)];
    const texts = ({ cells }: typeof before) => Object.values(cells).map(({ text }) => text);
    expect(texts(after)).toEqual(texts(before));
    expect(after.cells["Orders!G5"]?.formula).toBe("of:=ROUND([.E5]*Rate;2)");
    const kinds = ({ rules }: typeof before) =>
      rules.map((rule) => /<calcext:(color-scale|data-bar|icon-set|condition) ?[ >]/.exec(rule)?.[1]).sort();
    expect(kinds(after)).toEqual(kinds(before));
  });

  test("a workbook that LibreOffice saved opens as its original does", async ({ playground }) => {
    await playground.open("orders.xlsx", ORDERS);
    await expect.poll(() => playground.values("G33")).toEqual([[expect.any(Number)]]);
    const { grid, hiddenRows, merged, rules } = await contents(playground);
    await playground.open("saved.xlsx", convert(ORDERS, "xlsx"));
    const saved = await contents(playground);
    expect(saved).toMatchObject({ grid: { values: grid.values, formulas: grid.formulas }, hiddenRows, merged });
    // LibreOffice does not keep stop-if-true.
    expect(saved.rules).toEqual(rules.map(({ stopIfTrue, ...rule }) => rule));
  });
});
