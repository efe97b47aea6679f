// What every host's Workbook must do. Each host calls this with a way to leave `window.workbook` on an empty sheet.

import { expect, type Page, test } from "@playwright/test";
import { cellsOf, formatCell, parseArea } from "../../addin/areas.ts";
import type { Change, Edit, Entry, HostRule, Paint, ReadRequest, Workbook } from "../../addin/workbook.ts";

declare const workbook: Workbook;
declare const edits: Edit[];

const EMPTY: Entry = { value: null };
const YELLOW = { fill: "#FFFF00" };

const entries = (cells: Record<string, Entry>): Change => ({
  cells: Object.entries(cells).map(([address, to]) => ({ cell: parseArea(address).first, from: EMPTY, to })),
});
const rule = (range: string, formula: string, extra = {}): HostRule => ({ range, formula, format: YELLOW, ...extra });
const plain = (rules: HostRule[]) => rules.map(({ native, ...rest }) => rest);
const byCell = (paint: Paint[]) =>
  Object.fromEntries(paint.flatMap(({ area, format }) => [...cellsOf(area)].map((cell) => [formatCell(cell), format])));

export function workbookSuite(open: (page: Page) => Promise<void>): void {
  test.describe("Workbook", () => {
    let page: Page;
    const write = (change: Change) =>
      page.evaluate(async (json) => (await workbook.sheet()).write(JSON.parse(json)), JSON.stringify(change));
    const read = (request: ReadRequest) =>
      page.evaluate(async (request) => (await workbook.sheet()).read(request), request);
    const sheet = () =>
      page.evaluate(async () => {
        const { id, used, selection, memory } = await workbook.sheet();
        return { id, used, selection, memory };
      });
    const rules = async () => (await read({ rules: "full" })).rules;

    test.beforeEach(async ({ page: opened }) => open((page = opened)));

    test("the used area holds values and formulas, but not bare formats", async () => {
      expect((await sheet()).used).toBeUndefined();
      await write({
        ...entries({ B3: { value: 1 }, D5: { value: null, formula: "=B3+1" } }),
        restyle: [{ area: parseArea("H9"), from: {}, to: YELLOW }],
      });
      expect((await sheet()).used).toEqual(parseArea("B3:D5"));
    });

    test("cells come back with their types, formats and formulas, indexed from the area's corner", async () => {
      const cells = { B2: { value: "Due" }, C2: { value: 45_000, numberFormat: "yyyy-mm-dd" }, B3: { value: true } };
      await write(entries({ ...cells, C3: { value: null, formula: "=C2+1" } }));
      const values = async () => (await read({ cells: parseArea("B2:D3") })).grid.values;
      await expect.poll(async () => (await values())[1]?.[1]).toBe(45_001);
      const { grid } = await read({ cells: parseArea("B2:D3") });
      expect(grid.values.map((row) => row.map((value) => value ?? ""))).toEqual([
        ["Due", 45_000, ""],
        [true, 45_001, ""],
      ]);
      expect(grid.origin).toEqual({ row: 1, column: 1 });
      expect(grid.numberFormats?.[0]?.[1]).toBe("yyyy-mm-dd");
      expect(grid.formulas).toEqual([{ row: 1, column: 1, formula: "=C2+1" }]);
      expect(grid.date1904).toBeFalsy();
    });

    test("text stays text", async () => {
      const texts = ["=1+1", "<b>", "00123", "+44 20", "TRUE", "'quoted", "2024-03-01"];
      await write(entries(Object.fromEntries(texts.map((value, row) => [`A${row + 1}`, { value }]))));
      const { grid } = await read({ cells: parseArea(`A1:A${texts.length}`) });
      expect(grid.values.flat()).toEqual(texts);
      expect(grid.formulas).toEqual([]);
    });

    test("an empty entry clears a value or a formula", async () => {
      await write(entries({ A1: { value: 5 }, A2: { value: null, formula: "=A1" } }));
      await write(entries({ A1: EMPTY, A2: EMPTY }));
      expect((await sheet()).used).toBeUndefined();
    });

    test("restyling changes only the parts that differ", async () => {
      const all = { fill: "#00FF00", font: "#FF0000", bold: true, italic: true, underline: true, strikethrough: true };
      const paint = async () => byCell((await read({ paint: parseArea("A1:C4") })).paint);
      await write({ restyle: [{ area: parseArea("B2:B3"), from: {}, to: all }] });
      expect(await paint()).toEqual({ B2: all, B3: all });
      await write({
        restyle: [
          { area: parseArea("B2"), from: all, to: {} },
          { area: parseArea("B3"), from: { fill: all.fill, bold: true }, to: YELLOW },
        ],
      });
      expect(await paint()).toEqual({ B3: { ...all, ...YELLOW, bold: undefined } });
    });

    test("what a rule shows is not paint", async () => {
      await write({ ...entries({ A1: { value: 9 } }), addRules: [{ rule: rule("A1:A9", "=$A1>5"), at: 0 }] });
      expect((await read({ paint: parseArea("A1:A9") })).paint).toEqual([]);
    });

    test("rules keep their range, formula, look and place", async () => {
      const format = { font: "#FF0000", bold: true, italic: true, underline: true, strikethrough: true };
      const [a, b] = [rule("A2:A9", "=$A2>1"), rule("C2:C9,E2:E9", '=C2="x"', { format, stopIfTrue: true })];
      const [c, d] = [rule("A2:E9", "=$B2<3"), rule("G1:G5", "=G1=4")];
      await write({ addRules: [a, b].map((rule, at) => ({ rule, at })) });
      await write({
        addRules: [
          { rule: c, at: 0 },
          { rule: d, at: 2 },
        ],
      });
      expect(plain(await rules())).toEqual([c, a, d, b]);
    });

    test("a change that replaces rules can be turned round", async () => {
      const [a, b, c, d] = [
        rule("A1:A9", "=A1=1"),
        rule("C1:C9", "=C1=2"),
        rule("A1:C9", "=A1=3"),
        rule("E1", "=E1=4"),
      ];
      await write({ addRules: [a, b, c].map((rule, at) => ({ rule, at })) });
      const before = await rules();
      await write({ removeRules: [0, 2], addRules: [{ rule: d, at: 1 }] });
      expect(plain(await rules())).toEqual([b, d]);
      await write({ removeRules: [1], addRules: [0, 2].map((at) => ({ rule: before[at]!, at })) });
      expect(plain(await rules())).toEqual([a, b, c]);
    });

    test("memory is kept until it is emptied", async () => {
      await write({ memory: '{"version":1}' });
      await write(entries({ A1: { value: 1 } }));
      expect((await sheet()).memory).toBe('{"version":1}');
      await write({ memory: "" });
      expect((await sheet()).memory).toBeUndefined();
    });

    test("a sheet can be reached by its id, and an area selected", async () => {
      const area = parseArea("B2:C4");
      await page.evaluate(async (area) => (await workbook.sheet((await workbook.sheet()).id)).select(area), area);
      expect((await sheet()).selection).toEqual([area]);
    });

    test("a plain sheet has no hidden rows or merged cells", async () => {
      expect(await read({ layout: parseArea("A1:C9") })).toMatchObject({ hiddenRows: [], merged: [] });
    });

    test("edits to values and formats are reported", async () => {
      await page.evaluate(() => {
        Object.assign(window, { edits: [] });
        workbook.onEdit((edit) => edits.push(edit));
      });
      const { id } = await sheet();
      await write(entries({ A2: { value: 1 } }));
      await write({ restyle: [{ area: parseArea("B2:B3"), from: {}, to: YELLOW }] });
      const reported = expect.poll(() => page.evaluate(() => edits));
      await reported.toContainEqual({ sheet: id, area: parseArea("A2"), kind: "value", remote: false });
      await reported.toContainEqual({ sheet: id, area: parseArea("B2:B3"), kind: "format", remote: false });
    });
  });
}
