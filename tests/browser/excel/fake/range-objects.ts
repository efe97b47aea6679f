// Ranges in the Office.js object model, with Excel's quirks.

import { randomUUID } from "node:crypto";
import { cellsOf, formatArea, height, intersect, size, width } from "../../../../addin/areas.ts";
import type { Area, Cell, Format, Value } from "../../../../pkg/smart_format.js";
import { ruleCollection } from "./rule-objects.ts";
import type { FakeSheet } from "./sheet.ts";
import { type FakeWorkbook, Refusal } from "./workbook.ts";

const fillOf = (format: Format = {}) => ({ color: format.fill ?? "#FFFFFF", pattern: null });
const fontOf = (format: Format = {}) => ({
  color: format.font ?? "#000000",
  bold: format.bold ?? false,
  italic: format.italic ?? false,
  underline: format.underline ? "Single" : "None",
  strikethrough: format.strikethrough ?? false,
});

export function rangeObject(book: FakeWorkbook, sheet: FakeSheet, area: Area) {
  const { first } = area;
  // Whole columns and rows give null, without an error.
  const table = <T>(read: (cell: Cell) => T) =>
    height(area) === 1_048_576 || width(area) === 16_384
      ? null
      : Array.from({ length: height(area) }, (_, down) =>
          Array.from({ length: width(area) }, (_, across) =>
            read({ row: first.row + down, column: first.column + across }),
          ),
        );
  const enter = (entries: Value[][]) => {
    const cells = [...cellsOf(area)];
    if (size(area) > 1 && cells.some(({ row }) => sheet.hiddenRows.has(row))) throw new Refusal("InvalidOperation");
    book.change(Boolean(sheet.protection) && cells.some((cell) => !sheet.peek(cell).unlocked));
    entries.flat().forEach((entry, index) => entry === null || sheet.enter(cells[index]!, entry));
    sheet.raise({ kind: "value", sheet, address: formatArea(area) });
  };
  const changeFormat = () => {
    book.change(sheet.protection?.allowFormatCells === false);
    sheet.raise({ kind: "format", sheet, address: formatArea(area) });
  };
  const setPart = (part: keyof Format, value: unknown) => {
    changeFormat();
    for (const cell of cellsOf(area)) {
      const format = (sheet.cell(cell).format ??= {});
      if (!value || value === "None" || value === "#000000") delete format[part];
      else Object.assign(format, { [part]: part === "underline" || value });
    }
  };
  /** Gives null for a property in which the cells differ. */
  const shared = <T extends object>(read: (format?: Format) => T, colour: keyof Format, methods = {}) =>
    new Proxy(Object.assign(read(), methods), {
      get(target, key: string) {
        if (key in methods) return target[key as keyof T];
        const formats = new Set([...cellsOf(area)].map((cell) => sheet.peek(cell).format));
        const values = new Set([...formats].map((format) => read(format)[key as keyof T]));
        return values.size === 1 ? [...values][0] : null;
      },
      set(_, key: string, value) {
        setPart(key === "color" ? colour : (key as keyof Format), value);
        return true;
      },
    });

  return {
    _ReferenceId: randomUUID(),
    address: `'${sheet.name}'!${formatArea(area)}`,
    get values() {
      return table((cell) => sheet.value(cell) ?? "")!;
    },
    set values(entries: Value[][]) {
      enter(entries);
    },
    get formulas() {
      return table((cell) => sheet.peek(cell).formula ?? sheet.peek(cell).value ?? "")!;
    },
    set formulas(entries: Value[][]) {
      enter(entries);
    },
    get numberFormat() {
      return table((cell) => sheet.peek(cell).numberFormat ?? "General")!;
    },
    set numberFormat(codes: string[][]) {
      changeFormat();
      [...cellsOf(area)].forEach((cell, index) => (sheet.cell(cell).numberFormat = codes.flat()[index]));
    },
    format: {
      fill: shared(fillOf, "fill", { clear: () => setPart("fill", undefined) }),
      font: shared(fontOf, "font"),
      protection: { locked: !sheet.peek(first).unlocked },
    },
    conditionalFormats: ruleCollection(book, sheet, [area]),
    getCellProperties: () =>
      table((cell) => ({ format: { fill: fillOf(sheet.peek(cell).format), font: fontOf(sheet.peek(cell).format) } })),
    getRowProperties: () => table(({ row }) => sheet.hiddenRows.has(row))?.map(([rowHidden]) => ({ rowHidden })),
    getMergedAreasOrNullObject() {
      const merged = sheet.merged.filter((one) => intersect({ first: one.first, last: one.first }, area));
      if (merged.length > 512) throw new Refusal("GeneralException");
      return merged.length === 0 ? null : { address: merged.map((one) => `'${sheet.name}'!${formatArea(one)}`).join() };
    },
    select() {
      book.selection = [area];
    },
  };
}
