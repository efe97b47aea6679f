// Passes a workbook between the page and its Worker in bands of rows, since copying it at once would freeze the page.

import type { Book } from "../model/book.ts";
import type { Cells } from "../model/cells.ts";

const CELLS_PER_BAND = 10_000;

export interface Band {
  /** An index into the workbook's sheets. */
  sheet: number;
  cells: Cells;
}

export function withoutCells(book: Book): Book {
  return { ...book, sheets: book.sheets.map((sheet) => ({ ...sheet, cellData: {} })) };
}

export function* bandsOf({ sheets }: Book): Generator<Band, undefined> {
  for (const [sheet, { cellData }] of sheets.entries()) {
    let [cells, count]: [Cells, number] = [{}, 0];
    for (const row in cellData) {
      count += Object.keys((cells[Number(row)] = cellData[Number(row)] ?? {})).length;
      if (count < CELLS_PER_BAND) continue;
      yield { sheet, cells };
      [cells, count] = [{}, 0];
    }
    yield { sheet, cells };
  }
}

export function addBand({ sheets }: Book, { sheet, cells }: Band): void {
  Object.assign(sheets[sheet]?.cellData ?? {}, cells);
}
