// Excel's built-in kinds of rule as formulas, so that Simplify Rule can merge and repair them.
// Kinds that depend on their whole range (top ten, duplicates) have none: merging them would change their colours.

import { formatCell, parseRange } from "./areas.ts";

/** Operators and criteria are spelled as in Office.js. Operands are formulas, with or without their `=`. */
export type NativeTest =
  | { kind: "cellValue"; operator: string; formula1: string; formula2?: string }
  | { kind: "text"; operator: string; text: string }
  | { kind: "preset"; criterion: string };

const SIGNS: Record<string, string> = {
  EqualTo: "=",
  NotEqualTo: "<>",
  GreaterThan: ">",
  LessThan: "<",
  GreaterThanOrEqual: ">=",
  LessThanOrEqual: "<=",
};

/** The formula for the first cell of `range`, if the test has one. */
export function nativeFormula(test: NativeTest, range: string): string | undefined {
  const first = parseRange(range)[0]?.first;
  const body = first && condition(test, formatCell(first));
  return body && `=${body}`;
}

function condition(test: NativeTest, cell: string): string | undefined {
  switch (test.kind) {
    case "cellValue": {
      const sign = SIGNS[test.operator];
      if (sign) return `${cell}${sign}${operand(test.formula1)}`;
      const inside = between(cell, operand(test.formula1), operand(test.formula2 ?? ""));
      return { Between: inside, NotBetween: `NOT(${inside})` }[test.operator];
    }
    case "text": {
      const text = `"${test.text.replaceAll('"', '""')}"`;
      return {
        Contains: `ISNUMBER(SEARCH(${text},${cell}))`,
        NotContains: `ISERROR(SEARCH(${text},${cell}))`,
        BeginsWith: `LEFT(${cell},${test.text.length})=${text}`,
        EndsWith: `RIGHT(${cell},${test.text.length})=${text}`,
      }[test.operator];
    }
    case "preset":
      return {
        Blanks: `LEN(TRIM(${cell}))=0`,
        NonBlanks: `LEN(TRIM(${cell}))>0`,
        Errors: `ISERROR(${cell})`,
        NonErrors: `NOT(ISERROR(${cell}))`,
      }[test.criterion];
  }
}

function operand(formula: string): string {
  const bare = formula.replace(/^=/, "");
  return /^(-?[\w.$]+|"[^"]*")$/.test(bare) ? bare : `(${bare})`;
}

/** Excel takes the bounds in either order. */
function between(cell: string, one: string, other: string): string {
  const within = (low: string, high: string) => `AND(${cell}>=${low},${cell}<=${high})`;
  if (Number(one) <= Number(other)) return within(one, other);
  if (Number(one) > Number(other)) return within(other, one);
  return `OR(${within(one, other)},${within(other, one)})`;
}
