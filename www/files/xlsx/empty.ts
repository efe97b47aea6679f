// The least that a workbook, its styles and a sheet must hold.

import type { Element } from "@borgar/simple-xml";
import { strToU8 } from "fflate";

import { DEFAULT_FONT } from "../../model/book.ts";
import { OFFICE_RELATIONS, Package } from "./package.ts";
import { WORKBOOK_ORDER } from "./vocabulary.ts";
import { add, ensure, escapeText } from "./xml.ts";

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
const TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";

export const CONTENT_TYPES = {
  workbook: `${TYPE}.sheet.main+xml`,
  worksheet: `${TYPE}.worksheet+xml`,
  styles: `${TYPE}.styles+xml`,
};

export function emptyPackage(date1904 = false): Package {
  return new Package({
    "[Content_Types].xml": strToU8(`<Types xmlns="${PACKAGE}/content-types">
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
      <Override PartName="/xl/workbook.xml" ContentType="${CONTENT_TYPES.workbook}"/></Types>`),
    "_rels/.rels": strToU8(`<Relationships xmlns="${PACKAGE}/relationships">
      <Relationship Id="rId1" Type="${OFFICE_RELATIONS}/officeDocument" Target="xl/workbook.xml"/></Relationships>`),
    "xl/_rels/workbook.xml.rels": strToU8(`<Relationships xmlns="${PACKAGE}/relationships"/>`),
    "xl/workbook.xml": strToU8(`<workbook xmlns="${MAIN}">
      <workbookPr date1904="${Number(date1904)}"/><bookViews><workbookView/></bookViews></workbook>`),
  });
}

/** Gives the path of the new part. */
export function addStyles(file: Package): string {
  const xml = `<styleSheet xmlns="${MAIN}">
    <fonts count="1"><font><sz val="${DEFAULT_FONT.fs}"/><name val="${DEFAULT_FONT.ff}"/></font></fonts>
    <fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
    <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
    <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
    <cellXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/></cellXfs>
    <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;
  return file.add("styles", `${OFFICE_RELATIONS}/styles`, CONTENT_TYPES.styles, xml).path;
}

/** Gives the new sheet's entry in the workbook's list, and its part. */
export function addSheet(file: Package, name: string): { entry: Element; path: string } {
  const xml = `<worksheet xmlns="${MAIN}"><sheetData/></worksheet>`;
  const { id, path } = file.add("worksheets/sheet", `${OFFICE_RELATIONS}/worksheet`, CONTENT_TYPES.worksheet, xml);
  const list = ensure(file.xml(file.main), WORKBOOK_ORDER, "sheets");
  const sheetId = 1 + Math.max(0, ...list.children.map((sheet) => Number(sheet.getAttribute("sheetId"))));
  const entry = add(list, "sheet", { name: escapeText(name), sheetId, "xmlns:r": OFFICE_RELATIONS, "r:id": id });
  return { entry, path };
}
