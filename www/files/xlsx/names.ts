// The format's words for what Univer numbers, for reading and writing alike.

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
export const fileRuleId = (priority: number | string, ranges: string) => `file ${priority} ${ranges}`;
