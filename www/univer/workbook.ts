// The commands' `Workbook`, over Univer.

import {
  type FWorksheet,
  type ISetRangeValuesMutationParams,
  SetRangeValuesMutation,
} from "@univerjs/preset-sheets-core";
import type { ICommandInfo } from "@univerjs/presets";

import type { Edit, Sheet, Workbook } from "../../addin/workbook.ts";
import type { Area } from "../../pkg/smart_format.js";
import { MEMORY } from "../model/book.ts";
import { areaOf, including, rangeOf, valueOf } from "../model/cells.ts";
import { clipped, paintAt, read, usedArea } from "./read.ts";
import type { Spreadsheet } from "./spreadsheet.ts";
import { registerMemory, write } from "./write.ts";

export function univerWorkbook(spreadsheet: Spreadsheet): Workbook {
  registerMemory(spreadsheet);
  return {
    sheet: (id) => sheetOf(spreadsheet, id),
    onEdit: (listener) => watchEdits(spreadsheet, listener),
  };
}

async function sheetOf(spreadsheet: Spreadsheet, wanted: string | undefined): Promise<Sheet> {
  const book = spreadsheet.book.getId();
  const active = spreadsheet.book.getActiveSheet().getSheetId();
  const id = wanted ?? active;
  const find = (): FWorksheet => {
    const sheet = spreadsheet.book.getId() === book && spreadsheet.book.getSheetBySheetId(id);
    if (!sheet) throw new Error("That sheet is no longer in the workbook.");
    return sheet;
  };
  const sheet = find();
  const selected = id === active ? (sheet.getSelection()?.getActiveRangeList() ?? []) : [];
  return {
    id,
    used: await usedArea(spreadsheet, sheet),
    selection: selected.map((range) => areaOf(range.getRange())),
    memory: sheet.getSheet().getCustomMetadata()?.[MEMORY],
    read: async (request) => read(spreadsheet, find(), request),
    write: async (change) => {
      write(spreadsheet, find(), change);
      // A result that came after the next change would land in a cell that no longer holds the formula.
      if (change.cells?.some(({ to }) => to.formula)) await spreadsheet.api.getFormula().onCalculationResultApplied();
    },
    select: async (area) => {
      const target = find().activate();
      const range = rangeOf(clipped(target.getSheet(), area));
      target.getRange(range).activate();
      await spreadsheet.api.executeCommand("sheet.command.scroll-to-cell", { range });
    },
  };
}

/** Univer's one mutation for cells names values and styles whether or not they change, so compare before and after. */
function watchEdits(spreadsheet: Spreadsheet, listener: (edit: Edit) => void): void {
  const { api } = spreadsheet;
  const before = new WeakMap<object, ReturnType<typeof touchedCells>>();
  api.addEvent(api.Event.BeforeCommandExecute, (command) => {
    if (command.id === SetRangeValuesMutation.id) before.set(command.params, touchedCells(spreadsheet, command));
  });
  api.addEvent(api.Event.CommandExecuted, (command) => {
    if (command.id !== SetRangeValuesMutation.id) return;
    const [old, now] = [before.get(command.params), touchedCells(spreadsheet, command)];
    for (const kind of ["value", "format"] as const) {
      const changed = now.filter((cell, index) => cell[kind] !== old?.[index]?.[kind]);
      const area = changed.reduce<Area | undefined>(
        (area, { row, column }) => including(area, { row, column }),
        undefined,
      );
      if (area) listener({ sheet: command.params.subUnitId, area, kind, remote: false });
    }
  });
}

function touchedCells(spreadsheet: Spreadsheet, command: ICommandInfo) {
  const { subUnitId, cellValue = {} } = command.params as ISetRangeValuesMutationParams;
  const sheet = spreadsheet.api.getActiveWorkbook()?.getSheetBySheetId(subUnitId)?.getSheet();
  if (!sheet) return [];
  const paint = paintAt(spreadsheet, sheet);
  return Object.entries(cellValue).flatMap(([line, cells]) =>
    Object.keys(cells ?? {}).map((place) => {
      const [row, column] = [Number(line), Number(place)];
      const cell = sheet.getCellRaw(row, column);
      // A formula's new result is no edit.
      return { row, column, value: cell?.f || cell?.si || valueOf(cell), format: JSON.stringify(paint(row, column)) };
    }),
  );
}
