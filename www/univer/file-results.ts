// Keeps the results that a file's formulas came with, where Univer would lose them.

import { FormulaDataModel, SetRangeValuesMutation } from "@univerjs/preset-sheets-core";
import { type ICellData, type IRange, ObjectMatrix } from "@univerjs/presets";

import { cellsOf, parseArea, size } from "../../addin/areas.ts";
import type { Sheet } from "../model/book.ts";
import { rangeOf, storedCells } from "../model/cells.ts";
import type { Spreadsheet } from "./spreadsheet.ts";

/** A formula with a function that Univer does not know keeps its last result, and does not turn to #NAME?. */
export function keepUnknownResults({ api }: Spreadsheet): void {
  api.addEvent(api.Event.BeforeCommandExecute, ({ id, params, options }) => {
    if (id !== SetRangeValuesMutation.id || !options?.fromFormula) return;
    const sheet = api.getActiveWorkbook()?.getSheetBySheetId(params.subUnitId)?.getSheet();
    for (const [row, column, { v }] of storedCells(params.cellValue)) {
      if (v === "#NAME?" && sheet?.getCellRaw(row, column)?.v != null) delete params.cellValue[row][column];
    }
  });
}

/** Moves array formulas' results to where Univer keeps its own. It would take them for cells in the way: #SPILL!. */
export function claimArrayResults({ book, services }: Spreadsheet, sheets: Sheet[]): void {
  for (const { id, arrays = [] } of sheets) {
    const ranges: Record<number, Record<number, IRange>> = {};
    const results = new ObjectMatrix<ICellData>();
    for (const area of arrays.map(parseArea).filter((area) => size(area) > 1)) {
      (ranges[area.first.row] ??= {})[area.first.column] = rangeOf(area);
      for (const { row, column } of cellsOf(area)) {
        const cell = book.getSheetBySheetId(id)?.getSheet().getCellRaw(row, column);
        if (cell?.v == null) continue;
        results.setValue(row, column, { v: cell.v, t: cell.t });
        if (!cell.f) delete cell.v;
      }
    }
    if (Object.keys(ranges).length === 0) continue;
    const formulas = services.get(FormulaDataModel);
    formulas.mergeArrayFormulaCellData({ [book.getId()]: { [id]: results } });
    formulas.mergeArrayFormulaRange({ [book.getId()]: { [id]: ranges } });
  }
}
