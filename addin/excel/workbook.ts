// The Workbook interface over Office.js.

import { parseRange } from "../areas.ts";
import type { Contents, Edit, ReadRequest, Sheet, Workbook } from "../workbook.ts";
import { type Load, rangeOf, runLoads } from "./batches.ts";
import { readGrid, readLayout, readOtherSheets } from "./cells.ts";
import { READ_ONLY, run } from "./errors.ts";
import { memorySlot } from "./memory.ts";
import { readPaint } from "./paint.ts";
import { readRules } from "./rules.ts";
import { type Target, write } from "./write.ts";

/** The serial number of 1 January 2000 in a workbook that counts from 1904. No API reports the date system. */
const MILLENNIUM_FROM_1904 = 35_064;

export const excelWorkbook: Workbook = { sheet: openSheet, onEdit };

/** Everything that later reads and writes need to know, in one round trip. */
function openSheet(id?: string): Promise<Sheet> {
  return run(async (context) => {
    const { workbook } = context;
    const sheets = workbook.worksheets.load("items/name");
    const sheet = (id === undefined ? sheets.getActiveWorksheet() : sheets.getItem(id)).load("id,name");
    // An address would be cut short at 8,192 characters, so each area gives its own.
    const selected = id === undefined ? workbook.getSelectedRanges().areas.load("items/address") : undefined;
    const used = sheet.getUsedRangeOrNullObject(true).load("address");
    const ruleCount = sheet.getRange().conditionalFormats.getCount();
    const protection = sheet.protection.load("protected,options");
    const settings = workbook.settings.load("items/key,items/value");
    const millennium = workbook.functions.date(2000, 1, 1).load("value");
    workbook.load("readOnly");
    await context.sync();

    const names = sheets.items.map(({ name }) => name);
    const others = names.filter((name) => name !== sheet.name);
    const target: Target = {
      id: sheet.id,
      ruleCount: ruleCount.value,
      slot: memorySlot(sheet, names, settings.items),
      protection: protection.protected ? protection.options : undefined,
    };
    return {
      id: target.id,
      used: used.isNullObject ? undefined : parseRange(used.address)[0],
      selection: selected?.items.flatMap(({ address }) => parseRange(address)) ?? [],
      memory: target.slot.memory,
      async read(request, task) {
        const { contents, loads } = plan(request, target, others, millennium.value === MILLENNIUM_FROM_1904);
        await runLoads(target.id, loads, task);
        return contents;
      },
      write: (change) => (workbook.readOnly ? Promise.reject(new Error(READ_ONLY)) : write(target, change)),
      select: (area) =>
        run(async (context) => {
          const sheet = context.workbook.worksheets.getItem(target.id);
          sheet.activate();
          rangeOf(sheet, area).select();
          await context.sync();
        }),
    };
  });
}

function plan(request: ReadRequest, target: Target, others: string[], date1904: boolean) {
  const cells = request.cells && readGrid(request.cells, date1904);
  const grid = cells?.grid ?? { values: [], date1904 };
  const contents: Contents = { grid, paint: [], rules: [], hiddenRows: [], merged: [] };
  const loads: Load[] = [
    ...(request.otherSheets ? readOtherSheets(grid, others, request.otherSheets) : []),
    ...(cells?.loads ?? []),
    ...(request.paint ? readPaint(request.paint, contents.paint) : []),
    ...(request.layout ? readLayout(request.layout, contents) : []),
    ...(request.rules ? readRules(target.ruleCount, request.rules, contents.rules) : []),
  ];
  return { contents, loads };
}

function onEdit(listener: (edit: Edit) => void): void {
  const report = (
    kind: Edit["kind"],
    event: Excel.WorksheetFormatChangedEventArgs | Excel.WorksheetChangedEventArgs,
  ) => {
    for (const area of parseRange(event.address)) {
      listener({ sheet: event.worksheetId, area, kind, remote: event.source === "Remote" });
    }
    return Promise.resolve();
  };
  // Waits if the add-in starts while a cell is being edited. Without events only the suggestions are lost.
  Excel.run({ delayForCellEdit: true }, (context) => {
    const { worksheets } = context.workbook;
    worksheets.onFormatChanged.add((event) => report("format", event));
    worksheets.onChanged.add(async (event) => {
      if (event.changeType === "RangeEdited") await report("value", event);
    });
    return context.sync();
  }).catch(console.error);
}
