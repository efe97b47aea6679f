// A small formula evaluator that shares nothing with the engine, so the fake workbook can say what Excel would show.

import { parse, tokenize } from "@borgar/fx";
import { cellsOf, parseArea } from "../../../../addin/areas.ts";
import type { Cell, Value } from "../../../../pkg/smart_format.js";

class CellError extends Error {}
type Operand = Value | Value[];
interface Node {
  type: string;
  value: Value;
  operator: string;
  callee: { name: string };
  arguments: Node[];
}

function number(value: Operand): number {
  if (value === "" || Number.isNaN(Number(value))) throw new CellError("#VALUE!");
  return Number(value);
}
const text = (value: Operand) => (typeof value === "boolean" ? String(value).toUpperCase() : String(value ?? ""));
const numbers = (values: Operand[]) => values.flat().filter((value) => typeof value === "number");
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

function compare(a: Operand, b: Operand): number {
  const blankAs = (other: Operand) => (typeof other === "string" ? "" : typeof other === "boolean" ? false : 0);
  const key = (value: Operand) => (typeof value === "string" ? value.toLowerCase() : +Number(value).toPrecision(15));
  const rank = (value: Operand) => ["number", "string", "boolean"].indexOf(typeof value);
  const [x, y] = [a ?? blankAs(b), b ?? blankAs(a)];
  return rank(x) - rank(y) || (key(x) < key(y) ? -1 : key(x) > key(y) ? 1 : 0);
}

function position(within: string, part: string): number {
  if (!within.includes(part)) throw new CellError("#VALUE!");
  return within.indexOf(part) + 1;
}

const FUNCTIONS: Record<string, (a: Operand, b: Operand, ...rest: Operand[]) => Value> = {
  "=": (a, b) => compare(a, b) === 0,
  "<>": (a, b) => compare(a, b) !== 0,
  "<": (a, b) => compare(a, b) < 0,
  "<=": (a, b) => compare(a, b) <= 0,
  ">": (a, b) => compare(a, b) > 0,
  ">=": (a, b) => compare(a, b) >= 0,
  "+": (a, b) => number(a) + number(b),
  "-": (a, b) => (b === undefined ? -number(a) : number(a) - number(b)),
  "*": (a, b) => number(a) * number(b),
  "/": (a, b) => number(a) / number(b),
  "&": (a, b) => text(a) + text(b),
  ABS: (a) => Math.abs(number(a)),
  AND: (...all) => all.every(Boolean),
  AVERAGE: (...all) => sum(numbers(all)) / numbers(all).length,
  COUNT: (...all) => numbers(all).length,
  COUNTA: (...all) => all.flat().filter((value) => value !== null).length,
  INT: (a) => Math.floor(number(a)),
  ISBLANK: (a) => a === null,
  ISTEXT: (a) => typeof a === "string",
  LEFT: (a, b) => text(a).slice(0, number(b ?? 1)),
  LEN: (a) => text(a).length,
  MAX: (...all) => Math.max(...numbers(all)),
  MIN: (...all) => Math.min(...numbers(all)),
  N: (a) => (typeof a === "number" ? a : 0),
  NOT: (a) => !a,
  OR: (...all) => all.some(Boolean),
  PRODUCT: (...all) => numbers(all).reduce((a, b) => a * b),
  RIGHT: (a, b) => text(a).slice(-number(b ?? 1)),
  ROUND: (a, b) => Math.round(number(a) * 10 ** number(b)) / 10 ** number(b),
  SEARCH: (a, b) => position(text(b).toLowerCase(), text(a).toLowerCase()),
  SUM: (...all) => sum(numbers(all)),
  TRIM: (a) => text(a).trim().replace(/ +/g, " "),
};

/** Moves each reference's row and column. `move` is told whether the part has a dollar sign. */
export function moveReferences(formula: string, move: (axis: keyof Cell, index: number, fixed: boolean) => number) {
  return formula.replace(/"[^"]*"|(\$?)\b([A-Z])(\$?)(\d+)\b/g, (whole, fixColumn, letter, fixRow, digits) => {
    if (!letter) return whole;
    const column = String.fromCharCode(65 + move("column", letter.charCodeAt(0) - 65, Boolean(fixColumn)));
    return `${fixColumn}${column}${fixRow}${move("row", digits - 1, Boolean(fixRow)) + 1}`;
  });
}

/** The formula's result, with errors as their text. A function that is not listed here fails the test. */
export function evaluate(formula: string, valueAt: (cell: Cell) => Value, today = 0): Value {
  const attempt = (node?: Node) => {
    try {
      return node ? visit(node) : false;
    } catch (error) {
      if (error instanceof CellError) return error;
      throw error;
    }
  };
  const visit = (node: Node): Operand => {
    if (node.type === "Literal") return node.value;
    if (node.type === "ReferenceIdentifier") {
      const values = [...cellsOf(parseArea(String(node.value)))].map(valueAt);
      return values.length === 1 ? (values[0] ?? null) : values;
    }
    const name = node.operator ?? node.callee.name;
    const [first, second, third] = node.arguments;
    if (name === "TODAY") return today;
    if (name === "ISNUMBER") return typeof attempt(first) === "number";
    if (name === "ISERROR") return attempt(first) instanceof CellError;
    if (name === "IFERROR") return visit((attempt(first) instanceof CellError ? second : first)!);
    if (name === "IF") return visit(first!) ? visit(second!) : third ? visit(third) : false;
    const call = FUNCTIONS[name] as ((...operands: Operand[]) => Value) | undefined;
    if (!call) throw new Error(`The fake workbook cannot evaluate ${name} in ${formula}`);
    return call(...node.arguments.map(visit));
  };
  const result = attempt(parse(tokenize(formula)) as unknown as Node);
  return result instanceof CellError ? result.message : (result as Value);
}
