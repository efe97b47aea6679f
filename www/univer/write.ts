// Makes the commands' changes in a Univer sheet, each as one step of its undo.

import {
  AddConditionalRuleMutation,
  AddConditionalRuleMutationUndoFactory,
  DeleteConditionalRuleMutation,
  DeleteConditionalRuleMutationUndoFactory,
  MoveConditionalRuleMutation,
} from "@univerjs/preset-sheets-conditional-formatting";
import {
  type FWorksheet,
  SetRangeValuesMutation,
  SetRangeValuesUndoMutationFactory,
} from "@univerjs/preset-sheets-core";
import { CommandType, ICommandService, type IMutationInfo, IUndoRedoService } from "@univerjs/presets";

import { cellsOf } from "../../addin/areas.ts";
import type { Change } from "../../addin/workbook.ts";
import { MEMORY } from "../model/book.ts";
import { cellOf, type Cells, setCell } from "../model/cells.ts";
import { univerRuleOf } from "../model/rules.ts";
import { styleChange } from "../model/styles.ts";
import { clipped } from "./read.ts";
import type { Spreadsheet } from "./spreadsheet.ts";

const SET_MEMORY = "smart-format.mutation.set-memory";

/** The memory changes through a mutation too, so that it is undone along with the rules that it describes. */
export function registerMemory(spreadsheet: Spreadsheet): void {
  spreadsheet.services.get(ICommandService).registerCommand({
    id: SET_MEMORY,
    type: CommandType.MUTATION,
    handler(_, { subUnitId, memory }: { subUnitId: string; memory?: string }) {
      const sheet = spreadsheet.book.getSheetBySheetId(subUnitId)?.getSheet();
      sheet?.setCustomMetadata({ ...sheet.getCustomMetadata(), [MEMORY]: memory || undefined });
      return true;
    },
  });
}

export function write(spreadsheet: Spreadsheet, sheet: FWorksheet, change: Change): void {
  const { services } = spreadsheet;
  const where = { unitId: spreadsheet.book.getId(), subUnitId: sheet.getSheetId() };
  const ruleIds = () => sheet.getConditionalFormattingRules().map((rule) => rule.cfId);
  const redoMutations: IMutationInfo[] = [];
  const undoMutations: IMutationInfo[] = [];
  const step = (id: string, params: object, ...undo: IMutationInfo[]) => {
    services.get(ICommandService).syncExecuteCommand(id, params);
    redoMutations.push({ id, params });
    undoMutations.unshift(...undo);
  };

  const existing = ruleIds();
  const added = (change.addRules ?? []).map(({ rule, at }) => ({ rule: univerRuleOf(rule), at }));
  for (const cfId of (change.removeRules ?? []).flatMap((index) => existing[index] ?? [])) {
    const params = { ...where, cfId };
    step(DeleteConditionalRuleMutation.id, params, ...DeleteConditionalRuleMutationUndoFactory(services, params));
  }
  for (const { rule, at } of added) {
    const present = ruleIds();
    if (!rule.cfId || present.includes(rule.cfId)) rule.cfId = crypto.randomUUID();
    const params = { ...where, rule };
    // Univer adds a rule at the top.
    step(AddConditionalRuleMutation.id, params, AddConditionalRuleMutationUndoFactory(services, params));
    const above = present.slice(0, at).at(-1);
    const move = { ...where, start: { id: rule.cfId, type: "self" }, end: { id: above, type: "after" } };
    if (above) step(MoveConditionalRuleMutation.id, move);
  }

  for (const cellValue of [restyled(sheet, change), entered(change)]) {
    if (Object.keys(cellValue).length === 0) continue;
    const params = { ...where, cellValue };
    const undo = { id: SetRangeValuesMutation.id, params: SetRangeValuesUndoMutationFactory(services, params) };
    step(SetRangeValuesMutation.id, params, undo);
  }

  if (change.memory !== undefined) {
    const undo = { id: SET_MEMORY, params: { ...where, memory: sheet.getSheet().getCustomMetadata()?.[MEMORY] } };
    step(SET_MEMORY, { ...where, memory: change.memory }, undo);
  }
  if (redoMutations.length > 0) {
    services.get(IUndoRedoService).pushUndoRedo({ unitID: where.unitId, undoMutations, redoMutations });
  }
}

function restyled(sheet: FWorksheet, { restyle = [] }: Change): Cells {
  const cells: Cells = {};
  for (const { area, from, to } of restyle) {
    const [within, change] = [clipped(sheet.getSheet(), area), styleChange(from, to)];
    for (const { row, column } of cellsOf(within)) {
      setCell(cells, row, column, { s: { ...(cells[row]?.[column]?.s as object), ...change } });
    }
  }
  return cells;
}

function entered({ cells: entries = [] }: Change): Cells {
  const cells: Cells = {};
  for (const { cell, to } of entries) {
    const { value, formula = null, numberFormat } = to;
    const s = numberFormat && { n: numberFormat === "General" ? null : { pattern: numberFormat } };
    setCell(cells, cell.row, cell.column, { ...cellOf(value), f: formula, si: null, p: null, ...(s && { s }) });
  }
  return cells;
}
