// Values, formulas and number formats, to and from Excel.

import type { Area, Grid, LiveFormula, Value } from "../../pkg/smart_format.js";
import { bands, parseRange, size } from "../areas.ts";
import type { Contents, Entry } from "../workbook.ts";
import { halves, type Load, rangeOf } from "./batches.ts";

const BYTES_PER_CELL = 40;
const CELLS_PER_LOAD = 25_000;

/** A grid, and the loads that fill it. They read from the sheet with this name, or else from the load's own. */
export function readGrid(whole: Area, date1904: boolean, sheetName?: string): { grid: Grid; loads: Load[] } {
  const values: Value[][] = [];
  const numberFormats: string[][] = [];
  const formulas: LiveFormula[] = [];
  const load = (band: Area): Load => ({
    bytes: size(band) * BYTES_PER_CELL,
    halves: () => halves(band).map(load),
    queue(own) {
      const sheet = sheetName === undefined ? own : own.context.workbook.worksheets.getItem(sheetName);
      const range = rangeOf(sheet, band).load("values,formulas,numberFormat");
      return () => {
        const [texts, codes]: [Value[][], string[][]] = [range.formulas, range.numberFormat];
        range.values.forEach((cells: Value[], index) => {
          const row = band.first.row - whole.first.row + index;
          values[row] = cells;
          numberFormats[row] = shared(codes[index] ?? [], numberFormats[row - 1]);
          texts[index]?.forEach((formula, column) => {
            // Text that starts with = is its own "formula".
            const live = formula !== cells[column] && typeof formula === "string" && formula.startsWith("=");
            if (live) formulas.push({ row, column, formula });
          });
        });
      };
    },
  });
  const grid = { values, numberFormats, formulas, origin: whole.first, date1904 };
  return { grid, loads: bands(whole, CELLS_PER_LOAD).map(load) };
}

/** Most rows are formatted like the one above, and one array is cheaper to keep and to post than thousands. */
function shared(codes: string[], above?: string[]): string[] {
  return above?.every((code, column) => code === codes[column]) ? above : codes;
}

/** Finds the used areas of these sheets, and then reads those that fit. */
export function readOtherSheets(grid: Grid, names: string[], mostCells: number): Load[] {
  let room = mostCells;
  return names.map((name) => ({
    bytes: 500,
    queue(own) {
      const used = own.context.workbook.worksheets.getItem(name).getUsedRangeOrNullObject(true).load("address");
      return () => {
        const [area] = used.isNullObject ? [] : parseRange(used.address);
        if (!area || size(area) > room) return;
        room -= size(area);
        const other = readGrid(area, grid.date1904 ?? false, name);
        (grid.otherSheets ??= []).push({ name, grid: other.grid });
        return other.loads;
      };
    },
  }));
}

export function readLayout(whole: Area, into: Contents): Load[] {
  const hidden = (band: Area): Load => ({
    bytes: size(band) * 100,
    queue(sheet) {
      const rows = rangeOf(sheet, band).getRowProperties({ rowHidden: true });
      return () => rows.value.forEach((row, index) => row.rowHidden && into.hiddenRows.push(band.first.row + index));
    },
  });
  const merged = (band: Area): Load => ({
    bytes: 20_000,
    // Excel gives up beyond 512 merged areas.
    failed() {
      throw new Error("There are too many merged cells here for Excel to list. Select fewer rows, then try again.");
    },
    queue(sheet) {
      const areas = rangeOf(sheet, band).getMergedAreasOrNullObject().load("address");
      return () => void (areas.isNullObject || into.merged.push(...parseRange(areas.address)));
    },
  });
  const firstColumn = { first: whole.first, last: { row: whole.last.row, column: whole.first.column } };
  const listsMerges = Office.context.requirements.isSetSupported("ExcelApi", "1.13");
  return [...bands(firstColumn, 10_000).map(hidden), ...(listsMerges ? [merged(whole)] : [])];
}

/** One cell at a time, since Excel misplaces an array in a filtered range. */
export function writeEntry(range: Excel.Range, { value, formula, numberFormat }: Entry): void {
  if (numberFormat !== undefined) range.numberFormat = [[numberFormat]];
  if (formula !== undefined) range.formulas = [[formula]];
  else range.values = [[typeof value === "string" ? asText(value) : (value ?? "")]];
}

/** Excel reads what it is given as if it were typed, so anything but plain words needs an apostrophe. */
function asText(text: string): string {
  return /^[\p{L} ]*$/u.test(text) && !/^ *(true|false) *$/i.test(text) ? text : `'${text}`;
}
