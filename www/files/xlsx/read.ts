// Reads a workbook into Univer's form.

import { convertBinary, type Workbook } from "@borgar/xlsx-convert";
import type { Worksheet } from "@jsfkit/types";
import { strToU8 } from "fflate";

import { parseArea } from "../../../addin/areas.ts";
import { type Book, DEFAULT_FONT, MEMORY, type Sheet } from "../../model/book.ts";
import { cellOf, type Cells, rangeOf, setCell } from "../../model/cells.ts";
import { checkCells } from "../limits.ts";
import { withoutTableNames } from "./formulas.ts";
import { ARRAY_FORMULA, PIXELS_PER_DIGIT, PIXELS_PER_POINT } from "./vocabulary.ts";
import { DAMAGED, Package } from "./package.ts";
import { readRules } from "./read-rules.ts";
import { Looks } from "./read-styles.ts";
import { childrenOf } from "./xml.ts";

export interface ReadWorkbook {
  book: Book;
  /** All that the library found, including what the playground does not show. */
  found: Workbook;
}

export async function readWorkbook(bytes: Uint8Array): Promise<ReadWorkbook> {
  const file = Package.unpack(bytes);
  const paths = file.sheets().map(({ path }) => path);
  checkCells(paths.reduce((cells, path) => cells + count(path ? file.text(path) : "", /<(\w+:)?c[ >]/g), 0));
  try {
    const options = { cellFormulas: true, skipMerged: false, resolveMdw: () => PIXELS_PER_DIGIT };
    const found = await convertBinary(forLibrary(file).pack(0).buffer, "workbook.xlsx", options);
    found.sheets = found.sheets.filter((_, place) => paths[place]);
    if (found.sheets.length === 0) throw new Error("no sheets");
    return { book: bookOf(found, file), found };
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
}

function count(text: string, pattern: RegExp): number {
  let matches = 0;
  while (pattern.test(text)) matches++;
  return matches;
}

/** The library takes only 1 for true, where LibreOffice writes "true", and loses its place after a gradient fill. */
function forLibrary(file: Package): Package {
  const parts = { ...file.parts };
  const read = file.relations(file.main).filter(({ kind }) => kind === "worksheet" || kind === "styles");
  for (const path of [file.main, ...read.map((relation) => relation.path)]) {
    const mended = file
      .text(path)
      .replace(/ (date1904|hidden|wrapText)="true"(?=[^<>]*>)/g, ' $1="1"')
      .replace(/<((\w+:)?)gradientFill\b.*?<\/\1gradientFill>/gs, "<$1patternFill/>");
    parts[path] = strToU8(mended);
  }
  return new Package(parts);
}

function bookOf(found: Workbook, file: Package): Book {
  const looks = new Looks(found, file);
  const memoryPart = file.related(file.main, "memory");
  const memories = childrenOf(memoryPart ? file.xml(memoryPart) : undefined, "sheet");
  const sheets = found.sheets.map((sheet) => {
    const memory = memories.find((element) => element.getAttribute("name") === sheet.name)?.textContent;
    return { ...sheetOf(sheet, found), defaultStyle: looks.defaultFont ?? DEFAULT_FONT, custom: { [MEMORY]: memory } };
  });
  return {
    sheets,
    styles: looks.cellStyles(),
    rules: Object.fromEntries(found.sheets.map((sheet) => [sheet.name, readRules(sheet, looks)])),
    names: (found.names ?? [])
      .filter(({ name }) => !name.startsWith("_xl"))
      .map(({ name, value, scope, hidden }) => ({
        id: `${scope ?? ""}!${name}`,
        name,
        formulaOrRefString: withoutTableNames(value, found.tables),
        localSheetId: scope ?? "AllDefaultWorkbook",
        hidden,
      })),
    date1904: found.calculationProperties?.epoch === 1904,
  };
}

/** A sheet's id is the name that it has in the file. */
function sheetOf(sheet: Worksheet, { tables }: Workbook): Sheet {
  const cellData: Cells = {};
  const arrays: string[] = [];
  for (const address in sheet.cells) {
    const { v = null, s, f, F } = sheet.cells[address] ?? {};
    const at = parseArea(address).first;
    const value = v === null ? {} : cellOf(v);
    const formula = typeof f === "string" && { f: `=${withoutTableNames(f, tables, { sheet: sheet.name, ...at })}` };
    const array = formula && F && { ft: ARRAY_FORMULA, ref: F };
    if (array) arrays.push(array.ref);
    setCell(cellData, at.row, at.column, { ...value, ...formula, ...array, ...(s && { s: String(s) }) });
  }
  const { showGridLines = true, panes } = sheet.views?.[0] ?? {};
  const { rows = 0, columns = 0 } = panes ?? {};
  return {
    id: sheet.name,
    name: sheet.name,
    cellData,
    arrays,
    hidden: sheet.hidden ?? 0,
    showGridlines: showGridLines ? 1 : 0,
    mergeData: (sheet.merges ?? []).map((merged) => rangeOf(parseArea(merged))),
    freeze: { xSplit: columns, ySplit: rows, startColumn: columns || -1, startRow: rows || -1 },
    defaultColumnWidth: Math.max(sheet.defaults?.colWidth ?? 0, 72),
    columnData: sizes(sheet.columns, (width) => ({ w: width })),
    rowData: sizes(sheet.rows, (height) => ({ h: Math.max(height * PIXELS_PER_POINT, 1), ia: 0 })),
  };
}

/** The library gives a hidden row or column the size 0. */
function sizes<T>(spans: Worksheet["rows"], sized: (size: number) => T): Record<number, T | { hd: 1 }> {
  const lines: Record<number, T | { hd: 1 }> = {};
  for (const { start, end, size } of spans ?? []) {
    if (size === undefined) continue;
    for (let line = start; line <= Math.min(end, 1_048_576); line++) lines[line - 1] = size ? sized(size) : { hd: 1 };
  }
  return lines;
}
