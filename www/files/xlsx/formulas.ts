// The differences between a formula in a file and the same formula on the sheet.

import { isFunction, parseStructRef, stringifyA1Ref, tokenize, tokenTypes } from "@borgar/fx";
import type { Table } from "@jsfkit/types";

import { parseArea } from "../../../addin/areas.ts";
import type { Cell } from "../../../pkg/smart_format.js";

/** Functions newer than the format, which a file marks with a prefix. So are those with a point, bar a few. */
const NEWER = new Set(
  `ACOT ACOTH ARABIC ARRAYTOTEXT BASE BITAND BITLSHIFT BITOR BITRSHIFT BITXOR BYCOL BYROW CHOOSECOLS CHOOSEROWS COMBINA
  CONCAT COT COTH CSC CSCH DAYS DECIMAL DROP ENCODEURL EXPAND FORMULATEXT GAMMA GAUSS HSTACK IFNA IFS ISFORMULA
  ISOWEEKNUM LAMBDA LET MAKEARRAY MAP MAXIFS MINIFS MUNIT NUMBERVALUE PDURATION PERMUTATIONA PHI RANDARRAY REDUCE
  REGEXEXTRACT REGEXREPLACE REGEXTEST RRI SCAN SEC SECH SEQUENCE SHEET SHEETS SORTBY SWITCH TAKE TEXTAFTER TEXTBEFORE
  TEXTJOIN TEXTSPLIT TOCOL TOROW UNICHAR UNICODE UNIQUE VALUETOTEXT VSTACK WRAPCOLS WRAPROWS XLOOKUP XMATCH XOR`.split(
    /\s+/,
  ),
);
const OLDER = new Set(["ERROR.TYPE", "ISO.CEILING", "NETWORKDAYS.INTL", "WORKDAY.INTL"]);

/** A formula as a file holds it: without its `=`, and with those prefixes. */
export function forFile(formula: string): string {
  const tokens = tokenize(formula.replace(/^=/, ""));
  const declares = tokens.some((token) => isFunction(token) && /^(LET|LAMBDA)$/i.test(token.value));
  const spelled = tokens.map((token, index) => {
    const name = token.value.toUpperCase();
    if (declares && token.type === tokenTypes.REF_NAMED && isParameter(token.value, index))
      return `_xlpm.${token.value}`;
    if (!isFunction(token)) return token.value;
    if (name === "FILTER" || name === "SORT") return `_xlfn._xlws.${name}`;
    return NEWER.has(name) || (/^[^_].*\./.test(name) && !OLDER.has(name)) ? `_xlfn.${name}` : token.value;
  });
  return spelled.join("");

  /** A name that stands alone as an argument, here or earlier, in a formula that declares some. */
  function isParameter(name: string, upTo: number) {
    const words = tokens
      .slice(0, upTo + 3)
      .map(({ value }) => value.trim())
      .filter(Boolean);
    return words.some((word, at) => word === name && /^[(,]$/.test(words[at - 1] ?? "") && words[at + 1] === ",");
  }
}

/** `Sales[@Price]` as `Data!$C5`. The playground has no Excel tables, and the engine reads A1 references. */
export function withoutTableNames(formula: string, tables: Table[] = [], at?: Cell & { sheet: string }): string {
  const named = (name?: string) => tables.find((table) => table.name.toLowerCase() === name?.toLowerCase());
  if (!tables.some((table) => formula.includes("[") || formula.includes(table.name))) return formula;
  const holds = ({ sheet, ref }: Table) => {
    const { first, last } = parseArea(ref);
    return (
      at?.sheet === sheet &&
      first.row <= at.row &&
      at.row <= last.row &&
      first.column <= at.column &&
      at.column <= last.column
    );
  };
  const spelled = tokenize(formula).map(({ type, value }) => {
    const reference =
      type === tokenTypes.REF_STRUCT
        ? parseStructRef(value)
        : type === tokenTypes.REF_NAMED
          ? { table: value }
          : undefined;
    const table = reference && (reference.table ? named(reference.table) : tables.find(holds));
    return (table && inTable(table, reference, at)) ?? value;
  });
  return spelled.join("");
}

function inTable(
  table: Table,
  { columns = [], sections = [] }: { table?: string; columns?: string[]; sections?: string[] },
  at?: Cell & { sheet: string },
): string | undefined {
  const { first, last } = parseArea(table.ref);
  const [top, bottom] = [first.row + (table.headerRowCount ?? 1), last.row - (table.totalsRowCount ?? 0)];
  const spans: Record<string, number[]> = {
    all: [first.row, last.row],
    headers: [first.row],
    data: [top, bottom],
    totals: [last.row],
    "this row": [at?.row ?? top],
  };
  const rows = (sections.length > 0 ? sections : ["data"]).flatMap((section) => spans[section] ?? []);
  const places = columns.map((name) => table.columns.findIndex((own) => own.name.toLowerCase() === name.toLowerCase()));
  if (places.includes(-1)) return undefined;
  const across = places.length > 0 ? places.map((place) => first.column + place) : [first.column, last.column];
  const fixedRows = !sections.includes("this row");
  return stringifyA1Ref({
    context: table.sheet === at?.sheet ? [] : [table.sheet],
    range: {
      ...{ top: Math.min(...rows), bottom: Math.max(...rows), left: Math.min(...across), right: Math.max(...across) },
      ...{ $top: fixedRows, $bottom: fixedRows, $left: true, $right: true },
    },
  });
}
