// Names what a copy will lack, in the words that Excel uses.

import type { Workbook } from "@borgar/xlsx-convert";

import type { Package } from "./package.ts";

/** By the names of their parts. No edited .xlsx file can keep these. */
const CODE = { macros: /vbaProject/i, "digital signatures": /^_xmlsignatures\// };

/** By the names of their parts. */
const PARTS = {
  charts: /\/charts\//,
  "pivot tables": /\/pivotTables\//,
  pictures: /\/media\//,
  "comments and notes": /comments?\d*\.xml$/i,
  "table definitions (their cells and formulas stay)": /\/tables\//,
  "slicers and timelines": /\/(slicers|timelines)\//,
  "links to other workbooks": /\/externalLinks\//,
  "data connections and queries": /\/connections\.xml$/,
  "form controls and embedded objects": /\/(ctrlProps|activeX|embeddings)\//,
  "other add-ins' data": /^customXml\/|\/webextensions\//,
  "document properties": /^docProps\/custom/,
};

/** By the elements of sheets, drawings and strings. */
const ELEMENTS = {
  "shapes and text boxes": "sp",
  "data validation": "dataValidation",
  hyperlinks: "hyperlink",
  filters: "autoFilter",
  sparklines: "sparkline",
  protection: "sheetProtection",
  "print settings": "pageSetup|oddHeader|oddFooter|brk",
  "mixed formats within a cell": "rPr",
  "tab colours": "tabColor",
  "formats of whole rows and columns": '(row|col) [^>]*(customFormat="(1|true)"|style="[1-9]\\d*")',
};

/** By the library's tags. */
const TAGS = {
  "grouped rows and columns": /-group$/,
  indents: /^cell-indent$/,
  "check boxes": /^cell-checkbox$/,
  "diagonal borders": /^border-diagonal$/,
  scenarios: /^scenario$/,
};

export function codeIn(file: Package): string[] {
  return present(CODE, Object.keys(file.parts));
}

/** What the playground does not hold, and so cannot write afresh. */
export function extrasIn(file: Package, found: Workbook): string[] {
  const paths = Object.keys(file.parts);
  const texts = paths.filter((path) => /(sheet|drawing|Strings)\d*\.xml$/.test(path)).map((path) => file.text(path));
  const elements = Object.entries(ELEMENTS).map(([name, tags]) => [name, new RegExp(`<(\\w+:)?(${tags})[ />]`)]);
  return [
    ...present(PARTS, paths),
    ...present(Object.fromEntries(elements), texts),
    ...present(TAGS, found.unsupported ?? []),
  ];
}

function present(patterns: Record<string, RegExp>, texts: string[]): string[] {
  return Object.entries(patterns).flatMap(([name, pattern]) =>
    texts.some((text) => pattern.test(text)) ? [name] : [],
  );
}
