// Hand-made formats, to and from Excel.

import type { Area, Format } from "../../pkg/smart_format.js";
import { area, bands, cellArea, size } from "../areas.ts";
import type { Paint } from "../workbook.ts";
import { halves, type Load, rangeOf } from "./batches.ts";

const BYTES_PER_CELL = 150;
/** Up to this many cells are read one by one in a single trip. Beyond it, asking where to look saves trips. */
const DIRECT_CELLS = 23_000;
const CELLS_PER_PROBE = 5_000;

const FONT = { color: true, bold: true, italic: true, underline: true, strikethrough: true };
type Look = Pick<Excel.CellPropertiesFormat, "fill" | "font">;

export function readPaint(whole: Area, into: Paint[]): Load[] {
  const cellByCell = (block: Area): Load => ({
    bytes: size(block) * BYTES_PER_CELL,
    halves: () => halves(block).map(cellByCell),
    queue(sheet) {
      const cells = rangeOf(sheet, block).getCellProperties({
        format: { fill: { color: true, pattern: true }, font: FONT },
      });
      return () =>
        cells.value.forEach((row, down) =>
          row.forEach((cell, across) => {
            const format = handMade(cell.format ?? {});
            if (!format) return;
            into.push({ area: cellArea({ row: block.first.row + down, column: block.first.column + across }), format });
          }),
        );
    },
  });
  // A range gives null for a property in which its cells differ.
  const probe = (block: Area): Load => ({
    bytes: 1_500,
    queue(sheet) {
      const { format } = rangeOf(sheet, block);
      const [fill, font] = [format.fill.load("color,pattern"), format.font.load(FONT)];
      return () => {
        const look = { fill: fill.toJSON(), font: font.toJSON() };
        if (!fill.color || Object.values(look.font).some((part) => part === null || part === "")) {
          return [cellByCell(block)];
        }
        const shared = handMade(look);
        if (shared) into.push({ area: block, format: shared });
      };
    },
  });
  if (size(whole) <= DIRECT_CELLS) return [cellByCell(whole)];
  // Header rows differ from the rest, and would make every column's first block look mixed.
  const { first, last } = whole;
  const split = Math.min(first.row + 10, last.row);
  const columns = Array.from({ length: last.column - first.column + 1 }, (_, index) => first.column + index);
  const blocks = columns.flatMap((column) => bands(area(split, column, last.row, column), CELLS_PER_PROBE));
  const top = bands(area(first.row, first.column, split - 1, last.column), DIRECT_CELLS);
  return [...top.map(cellByCell), ...blocks.map(probe)];
}

/** Patterned fills and double underlines are left out: they could not be put back exactly. */
function handMade({ fill = {}, font = {} }: Look): Format | undefined {
  let format: Format | undefined;
  const [background, text] = [fill.color?.toUpperCase(), font.color?.toUpperCase()];
  if (background && background !== "#FFFFFF" && (fill.pattern ?? "Solid") === "Solid") format = { fill: background };
  if (text && text !== "#000000") format = { ...format, font: text };
  if (font.bold) format = { ...format, bold: true };
  if (font.italic) format = { ...format, italic: true };
  if (font.underline === "Single") format = { ...format, underline: true };
  if (font.strikethrough) format = { ...format, strikethrough: true };
  return format;
}

export function restyle({ format }: Excel.Range, from: Format, to: Format): void {
  if (from.fill !== to.fill) {
    if (to.fill) format.fill.color = to.fill;
    else format.fill.clear();
  }
  if (from.font !== to.font) format.font.color = to.font ?? "#000000";
  if (from.underline !== to.underline) format.font.underline = to.underline ? "Single" : "None";
  for (const part of ["bold", "italic", "strikethrough"] as const) {
    if (from[part] !== to[part]) format.font[part] = to[part] ?? false;
  }
}
