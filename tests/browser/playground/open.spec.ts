// Opening, dropping and pasting: what arrives, what is asked, and what is refused.

import { expect } from "@playwright/test";
import { strToU8, unzipSync, zipSync } from "fflate";

import { formatArea, parseArea } from "../../../addin/areas.ts";
import { ORDERS, test } from "./playground.ts";

const CLEAN = [
  ["Code", "Due", "Price"],
  ["00123", 45323, 1234.5],
  ["04567", 45351, 7],
];

test("a workbook's values, formulas, formats, colours and rules arrive, on every sheet", async ({ playground }) => {
  await playground.open("orders.xlsx", ORDERS);
  const { grid, paint, rules, hiddenRows, merged } = await playground.read({
    cells: parseArea("A4:G4"),
    paint: parseArea("A3:A33"),
    rules: "full",
    layout: parseArea("A1:G33"),
  });
  expect(grid.values[0]?.slice(0, 3)).toEqual([expect.stringMatching(/^00\d{3}$/), 45364, "Late"]);
  expect(grid.numberFormats?.[0]?.slice(1, 5)).toEqual(["yyyy-mm-dd", "General", "General", "#,##0.00"]);
  expect(grid.formulas).toEqual([{ row: 0, column: 6, formula: "=ROUND(E4*Rate,2)" }]);
  expect(paint.map(({ area, format }) => [formatArea(area), format])).toEqual([
    ["A3", { fill: "#4F81BD", font: "#FFFFFF", bold: true }],
    ["A6", { font: "#C00000", strikethrough: true }],
    ["A7", { fill: "#FFE699" }],
  ]);
  expect(rules.map(({ native, ...rule }) => rule)).toEqual([
    { range: "D4:D33", formula: "=D4>30", format: { fill: "#C6EFCE" }, stopIfTrue: true },
    { range: "E4:E33", format: {} },
    { range: "B4:B33", formula: "=MOD($D4,5)", format: { strikethrough: true } },
    { range: "G4:G33", format: { fill: "#F8CBAD" } },
  ]);
  expect([hiddenRows, merged.map(formatArea)]).toEqual([[11], ["A1:D1"]]);
  const price = grid.values[0]?.[4] as number;
  await expect.poll(() => playground.values("G4")).toEqual([[Math.round(price * 20) / 100]]);

  await playground.showSheet("Rates & notes");
  await expect
    .poll(() => playground.values("B1:E2"))
    .toEqual([
      ["Rate", "Double", null, "=1+1"],
      [0.2, 0.4, null, true],
    ]);
});

test("array formulas follow their inputs, and an unknown function keeps the file's result", async ({ playground }) => {
  const row = (number: number, rest: string) =>
    `<row r="${number}"><c r="A${number}"><v>${number}</v></c>${rest}</row>`;
  const rows = [
    row(1, '<c r="B1"><f t="array" ref="B1:B2">A1:A2*2</f><v>2</v></c><c r="C1"><f>MYMACRO(A2)</f><v>42</v></c>'),
    row(2, '<c r="B2"><v>4</v></c>'),
  ];
  const sheet = `<worksheet><sheetData>${rows.join("")}</sheetData></worksheet>`;
  await playground.open("arrays.xlsx", zipSync({ ...unzipSync(ORDERS), "xl/worksheets/sheet1.xml": strToU8(sheet) }));
  expect(await playground.values("B1:B2")).toEqual([[2], [4]]);
  for (const input of [5, 6]) {
    await playground.type("A2", String(input));
    await expect
      .poll(() => playground.values("B1:C2"))
      .toEqual([
        [2, 42],
        [2 * input, null],
      ]);
  }
});

test("text files as people save them give the same cells as a clean one", async ({ playground }) => {
  const files = {
    "clean.csv": "Code,Due,Price\n00123,2024-02-01,1234.5\n04567,2024-02-29,7\n",
    "german.csv": "\uFEFFCode;Due;Price\r\n00123;01.02.2024;1.234,50\r\n04567;29.02.2024;7,00\r\n",
    "american.csv": 'Code, Due, Price\r00123, 2/1/2024,"$1,234.50"\r04567, 2/29/2024, $7\r',
    "named.csv": "sep=|\nCode|Due|Price\n00123|1 Feb 2024|1234.5\n04567|29-Feb-24|7",
    "unicode.tsv": Buffer.from("\uFEFFCode\tDue\tPrice\n00123\t2024/02/01\t1234,5\n04567\t2024/02/29\t7", "utf16le"),
  };
  for (const [name, contents] of Object.entries(files)) {
    await playground.open(name, contents);
    expect(await playground.values("A1:C3"), name).toEqual(CLEAN);
  }
  await playground.open("titled.csv", `Prices, by code, for 2024\n\n${files["german.csv"].slice(1)}`);
  expect(await playground.values("A3:C5")).toEqual(CLEAN);
  await playground.open("quotes.csv", 'a, "b, c" ,"Big" deal,"said, ""hi""",5" nail\n1,2,3,4,"two\nlines"');
  expect(await playground.values("A1:E2")).toEqual([
    ["a", "b, c", '"Big" deal', 'said, "hi"', '5" nail'],
    [1, 2, 3, 4, "two\nlines"],
  ]);
  await playground.open("one column.csv", "Price\n1,5\n2\n3,25\n");
  expect(await playground.values("A1:A4")).toEqual([["Price"], [1.5], [2], [3.25]]);
});

test("an unknown encoding, date order and decimal mark are asked about", async ({ playground }) => {
  await playground.pick("unsure.csv", Buffer.from("Town;Due;Size\nZürich;01/02/2024;1.250\n", "latin1"));
  await expect(playground.dialog).toContainText("not in UTF-8");
  await playground.answer(/Zürich/);
  await expect(playground.dialog).toContainText("B2 holds “01/02/2024”");
  await playground.answer(/^Day first/);
  await expect(playground.dialog).toContainText("C2 holds “1.250”");
  await playground.answer(/^Decimal comma/);
  await playground.expectOpen("unsure.csv");
  expect(await playground.values("A2:C2")).toEqual([["Zürich", 45323, 1250]]);
});

test("a dropped file opens", async ({ playground, page }) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["Name\tAge\nAda\t36"], "people.tsv"));
    return transfer;
  });
  await page.dispatchEvent("#sheet", "dragover", { dataTransfer });
  await expect(page.getByText("Drop an .xlsx")).toBeVisible();
  await page.dispatchEvent("#sheet", "drop", { dataTransfer });
  await playground.expectOpen("people.tsv");
  expect(await playground.values("A2:B2")).toEqual([["Ada", 36]]);
});

test("Paste cells opens them as a new workbook", async ({ playground, page }) => {
  await page.getByRole("button", { name: "Paste cells" }).click();
  await playground.dialog.getByRole("textbox").fill("Code\tDue\tPrice\n00123\t1/2/24\t1234.5\n04567\t29/2/24\t7");
  await playground.answer("Open");
  await playground.expectOpen("Pasted cells");
  expect(await playground.values("A1:C3")).toEqual(CLEAN);
});

test("cells pasted into the sheet keep their codes and colours, and one undo takes them back", async ({
  playground,
  page,
}) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.locator("#sheet").click({ position: { x: 650, y: 300 } });
  await playground.select("G2");
  await page.evaluate(() => {
    const html = '<table><tr><td style="background:#FFFF00">00123</td><td>01/02/2024</td></tr></table>';
    return navigator.clipboard.write([new ClipboardItem({ "text/html": html, "text/plain": "00123\t01/02/2024\r\n" })]);
  });
  await page.keyboard.press("ControlOrMeta+V");
  await playground.answer(/^Day first/);
  await expect.poll(() => playground.values("G2:H2")).toEqual([["00123", 45323]]);
  expect(await playground.shownFills("G2:H2")).toEqual(["#FFFF00", null]);
  await page.keyboard.press("ControlOrMeta+Z");
  await expect.poll(() => playground.values("G2:H2")).toEqual([[null, null]]);
  expect(await playground.shownFills("G2")).toEqual([null]);
});

test("a file that cannot be opened is refused with its cause, and the sheet is kept", async ({ playground }) => {
  const compound = (inside: string) =>
    Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.from(inside, "utf16le")]);
  const parts = unzipSync(ORDERS);
  const sheet = "xl/worksheets/sheet1.xml";
  const huge = zipSync({ "xl/big.xml": new Uint8Array(101 * 2 ** 20) }, { level: 1 });
  const refusals: [string, string | Uint8Array, string][] = [
    ["cut.xlsx", ORDERS.subarray(0, 3000), "damaged or incomplete"],
    ["torn.xlsx", zipSync({ ...parts, [sheet]: parts[sheet]!.subarray(0, 2000) }), "damaged or incomplete"],
    ["locked.xlsx", compound("EncryptedPackage"), "encrypted with a password"],
    ["old.xls", compound("Workbook"), "old .xls format"],
    ["other.zip", zipSync({ "notes.txt": strToU8("hello") }), "not an .xlsx workbook"],
    ["huge.xlsx", huge, "Unpacked, the workbook is 101 MB, and the playground's limit is 100 MB"],
    ["wide.csv", `${",".repeat(9999)}x\n`.repeat(300), "limit is 1,200,000"],
    ["empty.csv", "", "is empty"],
    ["quote.csv", 'a,b\n1,"2\n3,4\n', "Row 2 has a quotation mark"],
    ["photo.csv", Buffer.from("89504e470d0a1a0a0000000d49484452000000ff", "hex"), "nor a text file"],
  ];
  for (const [name, contents, cause] of refusals) {
    await playground.pick(name, contents);
    await expect(playground.dialog).toContainText(`${name} was not opened`);
    await expect(playground.dialog).toContainText(cause);
    await playground.answer("Close");
  }
  expect(await playground.values("B5")).toEqual([["GW25973"]]);
});

test("unsaved work is not lost to another file or to leaving, without a question", async ({ playground, page }) => {
  const asksOnLeaving = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await playground.open("orders.xlsx", ORDERS);
  await playground.showSheet("Rates & notes");
  expect(await asksOnLeaving()).toBe(false);

  await playground.type("G1", "mine");
  expect(await asksOnLeaving()).toBe(true);
  await playground.pick("next.csv", "a,b\n1,2");
  await expect(playground.dialog).toContainText("Discard your changes?");
  await playground.answer("Cancel");
  expect(await playground.values("G1")).toEqual([["mine"]]);

  await playground.download();
  expect(await asksOnLeaving()).toBe(false);
});

test("the file libraries are loaded only when a file is opened", async ({ playground, page }) => {
  const fileScripts = () =>
    page.evaluate(() => performance.getEntries().filter(({ name }) => /files|xlsx/.test(name)).length);
  expect(await fileScripts()).toBe(0);
  await playground.open("orders.xlsx", ORDERS);
  expect(await fileScripts()).toBeGreaterThan(0);
});

test("a file of several bands arrives whole, and so does its copy", async ({ playground }) => {
  const rows = Array.from({ length: 9_000 }, (_, row) => [row, row * 2, `Item ${row}`]);
  await playground.open("long.csv", rows.join("\n"));
  await playground.open("long.xlsx", (await playground.download()).bytes);
  expect(await playground.values("A1:C9000")).toEqual(rows);
});
