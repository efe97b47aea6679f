// Writes a copy of the workbook, as the original file with the differences put in. So all that the playground
// does not show (charts, pivot tables, comments, validation) stays. Without an original, it starts from an empty one.

import type { Element } from "@borgar/simple-xml";

import { type Book, MEMORY, type Sheet } from "../../model/book.ts";
import { valueOf } from "../../model/cells.ts";
import { parseArea } from "../../../addin/areas.ts";
import { same } from "../../../addin/same.ts";
import { addSheet, addStyles, CONTENT_TYPES, emptyPackage } from "./empty.ts";
import { forFile } from "./formulas.ts";
import { codeIn, extrasIn } from "./losses.ts";
import { MEMORY_RELATION, WORKBOOK_ORDER } from "./vocabulary.ts";
import { Package } from "./package.ts";
import { type ReadWorkbook, readWorkbook } from "./read.ts";
import { writeCells } from "./write-cells.ts";
import { writeLayout } from "./write-layout.ts";
import { writeRules } from "./write-rules.ts";
import { StyleSheet } from "./write-styles.ts";
import { add, ensure, parseSheet, remove, set } from "./xml.ts";

const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
/** In the order of Univer's `WorksheetHiddenState`. */
const STATES = [undefined, "hidden", "veryHidden"];
const NOTHING: Book = { sheets: [], styles: {}, rules: {}, names: [] };

export interface Copy {
  copy: Blob;
  /** What the original has and the copy has not. */
  lacks: string[];
  /** Why. */
  reason: string;
}

/** `reshaped` says that rows, columns or sheets have moved, so that the original's positions no longer hold. */
export async function writeCopy(book: Book, original: Blob | undefined, reshaped: boolean): Promise<Copy> {
  if (!original) return { copy: written(emptyPackage(book.date1904), NOTHING, book), lacks: [], reason: "" };
  const bytes = new Uint8Array(await original.arrayBuffer());
  const [read, file] = [await readWorkbook(bytes), Package.unpack(bytes)];
  if (reshaped || renamesTableColumn(read, book)) {
    const reason = `${reshaped ? "Rows, columns or sheets were moved" : "A table's heading was changed"}, so the copy is written afresh from the cells.`;
    const lacks = [...codeIn(file), ...extrasIn(file, read.found)];
    return { copy: written(emptyPackage(book.date1904), NOTHING, book), lacks, reason };
  }
  const lacks = codeIn(file);
  file.remove(file.main, "vbaProject");
  file.remove("", "origin");
  file.typeOf(file.main)?.setAttribute("ContentType", CONTENT_TYPES.workbook);
  return {
    copy: written(file, read.book, book),
    lacks,
    reason: "An edited .xlsx file cannot keep all that the original has.",
  };
}

/** An Excel table keeps its headings in a part of its own, and Excel calls a file damaged where the two differ. */
function renamesTableColumn({ book: before, found }: ReadWorkbook, after: Book): boolean {
  return (found.tables ?? []).some(({ sheet, ref, columns, headerRowCount = 1 }) => {
    const { row, column } = parseArea(ref).first;
    const heading = ({ sheets }: Book, place: number) =>
      valueOf(sheets.find(({ id }) => id === sheet)?.cellData[row]?.[column + place]);
    return headerRowCount > 0 && columns.some((_, place) => heading(before, place) !== heading(after, place));
  });
}

function written(file: Package, before: Book, after: Book): Blob {
  const workbook = file.xml(file.main);
  const styles = new StyleSheet(file.xml(file.related(file.main, "styles") ?? addStyles(file)));
  const listed = file.sheets().filter(({ path }) => path);
  const entries = new Map<string, Element>();
  for (const sheet of after.sheets) {
    const index = before.sheets.findIndex(({ id }) => id === sheet.id);
    const old: Sheet = before.sheets[index] ?? { id: sheet.id, name: sheet.name, cellData: {} };
    const { entry, path = "" } = listed[index] ?? addSheet(file, sheet.name);
    entries.set(sheet.id, entry);
    if ((sheet.hidden ?? 0) !== (old.hidden ?? 0)) set(entry, { state: STATES[sheet.hidden ?? 0] });
    const edit = {
      xml: () => file.xml(path, parseSheet),
      styles,
      before: { book: before, sheet: old },
      after: { book: after, sheet },
    };
    writeCells(edit);
    writeLayout(edit);
    writeRules(edit);
  }

  const places = file.sheets();
  writeNames(workbook, before, after, (id) => places.findIndex(({ entry }) => entry === entries.get(id)));
  writeMemory(file, after);
  // Results that depend on our changes are worked out again on opening, and Excel rebuilds its list of formulas.
  set(ensure(workbook, WORKBOOK_ORDER, "calcPr"), { fullCalcOnLoad: 1 });
  file.remove(file.main, "calcChain");
  return new Blob([file.pack(6)], { type: XLSX });
}

function writeNames(workbook: Element, before: Book, after: Book, placeOf: (sheet: string) => number) {
  const attributes = ({ name, localSheetId = "" }: Book["names"][number]) => {
    const place = placeOf(localSheetId);
    return { name, localSheetId: place < 0 ? null : String(place) };
  };
  const meaning = (name: Book["names"][number]) => ({ ...attributes(name), formula: name.formulaOrRefString });
  const onlyIn = (one: Book, other: Book) => {
    const known = new Set(other.names.map((name) => JSON.stringify(meaning(name))));
    return one.names.filter((name) => !known.has(JSON.stringify(meaning(name))));
  };
  const list = ensure(workbook, WORKBOOK_ORDER, "definedNames");
  for (const gone of onlyIn(before, after)) {
    const own = (element: Element) => ({
      name: element.getAttribute("name"),
      localSheetId: element.getAttribute("localSheetId"),
    });
    remove(list.children.find((element) => same(own(element), attributes(gone))));
  }
  for (const name of onlyIn(after, before))
    add(list, "definedName", attributes(name), forFile(name.formulaOrRefString));
  if (list.children.length === 0) remove(list);
}

/** Which rules are ours, and from which examples, so that they can be refined after the copy is opened here again. */
function writeMemory(file: Package, { sheets }: Book) {
  file.remove(file.main, "memory");
  const remembered = sheets.filter((sheet) => sheet.custom?.[MEMORY]);
  if (remembered.length === 0) return;
  const root = file.xml(file.add("smartFormat", MEMORY_RELATION, "application/xml", '<memory version="1"/>').path);
  for (const { name, custom } of remembered) add(root, "sheet", { name }, custom?.[MEMORY]);
}
