// Writes the cells whose value, formula or style has changed, and no others.

import type { Element } from "@borgar/simple-xml";
import type { ICellData } from "@univerjs/presets";

import { formatCell, parseArea } from "../../../addin/areas.ts";
import { same } from "../../../addin/same.ts";
import { DEFAULT_FONT, styleAt } from "../../model/book.ts";
import { valueOf } from "../../model/cells.ts";
import { forFile } from "./formulas.ts";
import { indexesIn, Numbered, rowsIn, type SheetEdit, spanOf } from "./sheet-edit.ts";
import { add, childOf, childrenOf, escapeText, fold, remove, set, unfold } from "./xml.ts";

const ERROR = /^#(NULL!|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|N\/A)$/;

export function writeCells(edit: SheetEdit): void {
  const { before, after, styles } = edit;
  const [oldCells, newCells] = [before.sheet.cellData, after.sheet.cellData];
  const [oldStyle, newStyle] = [styleIn(before), styleIn(after)];
  const [oldFont, newFont] = [before, after].map(({ sheet }) => (sheet.defaultStyle as object) ?? DEFAULT_FONT);
  const formula = (cell?: ICellData) => cell?.f || undefined;
  const rewritten = (row: number, column: number) =>
    formula(oldCells[row]?.[column]) !== formula(newCells[row]?.[column]);
  const revalued = (row: number, column: number) =>
    valueOf(oldCells[row]?.[column]) !== valueOf(newCells[row]?.[column]);
  const isChanged = (row: number, column: number) =>
    rewritten(row, column) || revalued(row, column) || !same(oldStyle(row, column), newStyle(row, column));

  const changes = indexesIn(oldCells, newCells)
    .map((row) => ({
      row,
      columns: indexesIn(oldCells[row], newCells[row]).filter((column) => isChanged(row, column)),
    }))
    .filter(({ columns }) => columns.length > 0);
  if (changes.length === 0) return;

  const sheet = edit.xml();
  const rows = rowsIn(sheet);
  const spans = childrenOf(childOf(sheet, "cols"), "col");
  const lostGroups = new Set<string | null>();
  for (const { row, columns } of changes) {
    const line = unfold(rows.at(row));
    const cells = new Numbered(
      line,
      "c",
      (column) => formatCell({ row, column }),
      (r) => parseArea(r).first.column,
    );
    for (const column of columns) {
      // An empty cell that the file does not list has the style of its row or its column.
      const inherited = cells.has(column)
        ? null
        : (line.getAttribute("s") ?? spanOf(spans, column)?.getAttribute("style"));
      const element = cells.at(column);
      const base = Number(element.getAttribute("s") ?? inherited ?? 0);
      const [from, to] = [
        { ...oldFont, ...oldStyle(row, column) },
        { ...newFont, ...newStyle(row, column) },
      ];
      set(element, { s: styles.restyled(base, from, to) || undefined });
      if (rewritten(row, column)) {
        const old = childOf(element, "f");
        if (old?.getAttribute("t") === "shared" && old.textContent) lostGroups.add(old.getAttribute("si"));
        setFormula(element, newCells[row]?.[column]);
      }
      if (rewritten(row, column) || revalued(row, column)) setValue(element, newCells[row]?.[column]);
    }
    cells.sort();
    set(line, { spans: undefined });
    fold(line);
  }
  rows.sort();
  remove(childOf(sheet, "dimension"));

  // A filled-down formula is stored in its first cell alone. Where that has changed, the others need their own.
  if (lostGroups.size === 0) return;
  for (const shared of childrenOf(childOf(sheet, "sheetData"), "row").flatMap((row) =>
    unfold(row).getElementsByTagName("f"),
  )) {
    if (shared.getAttribute("t") !== "shared" || !lostGroups.has(shared.getAttribute("si"))) continue;
    const element = shared.parentNode as Element;
    const { row, column } = parseArea(element.getAttribute("r") ?? "").first;
    setFormula(element, newCells[row]?.[column]);
  }
}

function styleIn({ book, sheet }: SheetEdit["before"]) {
  const lookUp = (id: string) => book.styles[id];
  return (row: number, column: number) => styleAt(lookUp, sheet, row, column);
}

function setFormula(element: Element, cell: ICellData | undefined) {
  remove(childOf(element, "f"));
  set(element, { cm: undefined });
  const array = cell?.ref ? { t: "array", ref: cell.ref } : {};
  if (cell?.f) element.prepend(add(element, "f", array, escapeText(forFile(cell.f))));
}

function setValue(element: Element, cell: ICellData | undefined) {
  remove(childOf(element, "v"), childOf(element, "is"));
  set(element, { t: undefined, vm: undefined });
  const value = valueOf(cell);
  // Univer does not know every function, so leave a formula's error for the next program to work out.
  if (value === null || (cell?.f && typeof value === "string" && /^#[A-Z/0]+[!?]?$/.test(value))) return;
  if (typeof value !== "string" || ERROR.test(value) || cell?.f) {
    set(element, { t: { number: undefined, boolean: "b", string: cell?.f ? "str" : "e" }[typeof value as "string"] });
    add(element, "v", {}, typeof value === "string" ? escapeText(value) : String(Number(value)));
  } else {
    set(element, { t: "inlineStr" });
    add(add(element, "is"), "t", { "xml:space": "preserve" }, escapeText(value));
  }
}
