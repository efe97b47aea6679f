// Cells pasted from another program are read as a text file's are. Univer alone would take 01/02/2024 for January.

import { ISheetClipboardService } from "@univerjs/preset-sheets-core";
import { IUndoRedoService } from "@univerjs/presets";

import type { ImportAnswer } from "../../pkg/smart_format.js";
import type { Spreadsheet } from "./spreadsheet.ts";
import { write } from "./write.ts";

/** `read` gives nothing where the text was refused or the user cancelled. */
export function interceptPaste(spreadsheet: Spreadsheet, read: (text: string) => Promise<ImportAnswer | undefined>) {
  const { api } = spreadsheet;
  api.addEvent(api.Event.BeforeClipboardPaste, (event) => {
    const { text = "", html = "" } = event;
    const table = /<table/i.test(html) ? html : undefined;
    const isOwn = html.includes("data-copy-id");
    // A lone piece of text is entered as if typed.
    if (isOwn || text.trim() === "" || !(table || /[\t\n]/.test(text))) return;
    event.cancel = true;
    void read(text).then((cells) => cells && paste(spreadsheet, cells, table));
  });
}

async function paste(spreadsheet: Spreadsheet, { values, numberFormats }: ImportAnswer, table?: string) {
  const sheet = spreadsheet.book.getActiveSheet();
  const { startRow = 0, startColumn = 0 } = sheet.getActiveRange()?.getRange() ?? {};
  const [rows, columns] = [startRow + values.length, startColumn + (values[0]?.length ?? 0)];
  const oneStep = spreadsheet.services
    .get(IUndoRedoService)
    .beginUndoRedoGroup(spreadsheet.book.getId(), crypto.randomUUID(), "append");
  try {
    if (rows > sheet.getMaxRows()) sheet.setRowCount(rows);
    if (columns > sheet.getMaxColumns()) sheet.setColumnCount(columns);
    // Univer brings the table's colours and merged cells.
    if (table) await spreadsheet.services.get(ISheetClipboardService).legacyPaste(table);
    const cells = values.flatMap((line, down) =>
      line.map((value, across) => ({
        cell: { row: startRow + down, column: startColumn + across },
        from: { value: null },
        to: { value, numberFormat: numberFormats[down]?.[across] ?? (table && "General") },
      })),
    );
    write(spreadsheet, sheet, { cells });
  } finally {
    oneStep.dispose();
  }
}
