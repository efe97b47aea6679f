// Writes the changes to a sheet's column widths, row heights, merged cells and frozen panes.

import type { Element } from "@borgar/simple-xml";
import type { IColumnData, IRowData, IStyleData } from "@univerjs/presets";

import { formatArea, formatCell } from "../../../addin/areas.ts";
import { same } from "../../../addin/same.ts";
import type { Sheet } from "../../model/book.ts";
import { areaOf } from "../../model/cells.ts";
import { PIXELS_PER_DIGIT, PIXELS_PER_POINT, SHEET_ORDER } from "./vocabulary.ts";
import { indexesIn, rowsIn, type SheetEdit, spanOf } from "./sheet-edit.ts";
import { add, addCopy, addInOrder, childOf, childrenOf, ensure, remove, set } from "./xml.ts";

type Line = Partial<IRowData & IColumnData>;

const DEFAULT_DIGITS = 9.14;

export function writeLayout(edit: SheetEdit): void {
  writeColumns(edit);
  writeRows(edit);
  writeMerges(edit);
  writeView(edit);
}

function writeColumns(edit: SheetEdit) {
  const changes = changedLines(edit, (sheet) => sheet.columnData);
  if (changes.length === 0) return;
  const list = ensure(edit.xml(), SHEET_ORDER, "cols");
  for (const { index, size, hidden, style } of changes) {
    const column = ownSpan(list, index);
    if (size) set(column, { width: size / PIXELS_PER_DIGIT, customWidth: 1 });
    if (style) set(column, { style: edit.styles.restyled(Number(column.getAttribute("style")), {}, style) });
    set(column, { hidden });
  }
  list.childNodes = list.children.sort((a, b) => Number(a.getAttribute("min")) - Number(b.getAttribute("min")));
}

/** A `col` element for this column alone, cut out of the one that covers it. */
function ownSpan(list: Element, column: number): Element {
  const number = column + 1;
  const span = spanOf(list.children, column) ?? add(list, "col", { min: number, max: number, width: DEFAULT_DIGITS });
  if (Number(span.getAttribute("min")) < number) set(addCopy(list, span), { max: number - 1 });
  if (Number(span.getAttribute("max")) > number) set(addCopy(list, span), { min: number + 1 });
  set(span, { min: number, max: number });
  return span;
}

function writeRows(edit: SheetEdit) {
  const changes = changedLines(edit, (sheet) => sheet.rowData);
  if (changes.length === 0) return;
  const rows = rowsIn(edit.xml());
  for (const { index, size, hidden, style } of changes) {
    const row = rows.at(index);
    if (size) set(row, { ht: size / PIXELS_PER_POINT, customHeight: 1 });
    if (style) set(row, { s: edit.styles.restyled(Number(row.getAttribute("s")), {}, style), customFormat: 1 });
    set(row, { hidden });
  }
  rows.sort();
}

/** A size is given only where it has changed, and a height only where the user set it. */
function changedLines({ before, after }: SheetEdit, lines: (sheet: Sheet) => Record<number, Line> | undefined) {
  const [old, now] = [lines(before.sheet), lines(after.sheet)];
  const sizeOf = ({ w, h, ia }: Line = {}) => w ?? (ia === 0 ? h : undefined);
  return indexesIn(old, now).flatMap((index) => {
    const { hd, s } = now?.[index] ?? {};
    const size = sizeOf(now?.[index]) === sizeOf(old?.[index]) ? undefined : sizeOf(now?.[index]);
    const style = ((typeof s === "string" ? after.book.styles[s] : s) || undefined) as IStyleData | undefined;
    return size || style || !hd !== !old?.[index]?.hd ? [{ index, size, style, hidden: hd ? 1 : undefined }] : [];
  });
}

function writeMerges({ xml, before, after }: SheetEdit) {
  const [old, now = []] = [before, after].map(({ sheet }) =>
    (sheet.mergeData ?? []).map(areaOf).map(formatArea).sort(),
  );
  if (same(old, now)) return;
  remove(childOf(xml(), "mergeCells"));
  if (now.length === 0) return;
  const list = addInOrder(xml(), SHEET_ORDER, "mergeCells", { count: now.length });
  for (const ref of now) add(list, "mergeCell", { ref });
}

function writeView({ xml, before, after }: SheetEdit) {
  const viewOf = ({ freeze, showGridlines = 1 }: Sheet) => ({
    xSplit: freeze?.xSplit ? freeze.startColumn : 0,
    ySplit: freeze?.ySplit ? freeze.startRow : 0,
    showGridlines,
  });
  if (same(viewOf(before.sheet), viewOf(after.sheet))) return;
  const { xSplit, ySplit, showGridlines } = viewOf(after.sheet);
  const view = ensure(ensure(xml(), SHEET_ORDER, "sheetViews"), [], "sheetView");
  set(view, { showGridLines: showGridlines, workbookViewId: view.getAttribute("workbookViewId") ?? 0 });
  remove(childOf(view, "pane"), ...childrenOf(view, "selection"));
  if (!xSplit && !ySplit) return;
  const activePane = `${ySplit ? "bottom" : "top"}${xSplit ? "Right" : "Left"}`;
  const topLeftCell = formatCell({ row: ySplit, column: xSplit });
  view.prepend(add(view, "pane", { xSplit, ySplit, topLeftCell, activePane, state: "frozen" }));
}
