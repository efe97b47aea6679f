// Reads and writes files away from the page's thread. The file libraries are in this bundle and in no other.

import { expose } from "comlink";

import init, { type ImportAnswer } from "../../pkg/smart_format.js";
import { type Book, sheetOfRows, withRoom } from "../model/book.ts";
import { addBand, type Band, bandsOf, withoutCells } from "./handover.ts";
import { checkFileSize } from "./limits.ts";
import type { Answers, Read } from "./questions.ts";
import { readText, readTextFile } from "./text.ts";
import { isPackage } from "./xlsx/package.ts";
import { readWorkbook } from "./xlsx/read.ts";
import { writeCopy } from "./xlsx/write.ts";

/** The cells of the workbook that was read, which the page has yet to fetch. */
let unsent: Iterator<Band, undefined> | undefined;
/** The cells of the workbook to write, as far as the page has sent them. */
const received: Band[] = [];

function handOver(book: Book): Book {
  unsent = bandsOf(book);
  return withoutCells({ ...book, sheets: book.sheets.map(withRoom) });
}

/** By its contents, since a file's name may lie. A workbook's `original` is what its copy is later made from. */
async function readFile(file: File, answers: Answers): Promise<Read<{ book: Book; original?: Blob }>> {
  checkFileSize(file.size);
  if (file.size === 0) throw new Error("The file is empty.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (isPackage(bytes) || /\.xls[xm]$/i.test(file.name)) {
    return { result: { book: handOver((await readWorkbook(bytes)).book), original: new Blob([bytes]) } };
  }
  await init();
  const { result, question } = readTextFile(bytes, answers);
  return question ? { question } : { result: { book: handOver(bookOf(result)) } };
}

async function readPasted(text: string, answers: Answers): Promise<Read<ImportAnswer>> {
  checkFileSize(text.length);
  await init();
  return readText(text, answers, "\t");
}

function bookOf({ values, numberFormats }: ImportAnswer): Book {
  const styles: Book["styles"] = {};
  const sheet = sheetOfRows("Sheet1", values, (row, column) => {
    const pattern = numberFormats[row]?.[column];
    if (pattern) styles[pattern] ??= { n: { pattern } };
    return pattern;
  });
  return { sheets: [sheet], styles, rules: {}, names: [] };
}

const calls = {
  readFile,
  readPasted,
  nextBand: () => unsent?.next().value,
  takeBand: (band: Band) => void received.push(band),
  writeCopy(book: Book, original: Blob | undefined, reshaped: boolean) {
    for (const band of received) addBand(book, band);
    return writeCopy(book, original, reshaped);
  },
};
export type FileWorker = typeof calls;
expose(calls);
