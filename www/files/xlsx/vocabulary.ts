// The format's words, for reading and writing alike: the order of its elements, and its names for what Univer numbers.

const words = (text: string) => text.split(/\s+/);
export const WORKBOOK_ORDER = words(`workbookPr bookViews sheets functionGroups externalReferences definedNames calcPr
  oleSize customWorkbookViews pivotCaches smartTagPr smartTagTypes webPublishing fileRecoveryPr webPublishObjects extLst`);
export const SHEET_ORDER = words(`sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection
  protectedRanges scenarios autoFilter sortState dataConsolidate customSheetViews mergeCells phoneticPr
  conditionalFormatting dataValidations hyperlinks printOptions pageMargins pageSetup headerFooter rowBreaks colBreaks
  customProperties cellWatches ignoredErrors smartTags drawing legacyDrawing legacyDrawingHF drawingHF picture
  AlternateContent oleObjects controls webPublishItems tableParts extLst`);
export const STYLES_ORDER = words(`numFmts fonts fills borders cellStyleXfs cellXfs cellStyles dxfs tableStyles colors
  extLst`);
export const FONT_ORDER = words(`b i strike condense extend outline shadow u vertAlign sz color name family charset
  scheme`);

/** In the order of Univer's `BorderStyleTypes`. */
export const BORDERS = [
  ...["none", "thin", "hair", "dotted", "dashed", "dashDot", "dashDotDot", "double", "medium", "mediumDashed"],
  ...["mediumDashDot", "mediumDashDotDot", "slantDashDot", "thick"],
];
/** In the order of `HorizontalAlign`. */
export const ACROSS = ["general", "left", "center", "right", "justify"];
/** In the order of `VerticalAlign`. */
export const DOWN = [undefined, "top", "center", "bottom"];
/** `WrapStrategy.WRAP` */
export const WRAP = 3;
/** `FormulaType.ARRAY` */
export const ARRAY_FORMULA = 2;

export const PIXELS_PER_POINT = 4 / 3;
/** The unit of column widths. */
export const PIXELS_PER_DIGIT = 7;

/** Univer lists an icon set from its highest icon down, except for the ratings. */
export const listsLowestFirst = (iconSet: string) => iconSet.endsWith("Rating");

/** How the workbook is related to the part that holds the commands' memory. */
export const MEMORY_RELATION = "urn:smart-format/memory";

/** A rule's id in the playground. It tells, on the way out, which of the file's rules it was. */
export function fileRuleId(priority: number, ranges: string[], taken: { has(id: string): boolean }): string {
  let id = `file ${priority} ${ranges.join(" ")}`;
  while (taken.has(id)) id += "'";
  return id;
}
