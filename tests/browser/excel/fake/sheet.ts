// One sheet of the fake workbook: what it holds, and what a user can do to it. It knows nothing of Office.js.

import { randomUUID } from "node:crypto";
import { area, cellsOf, formatArea, formatCell, intersect, cellArea, parseArea } from "../../../../addin/areas.ts";
import type { Area, Cell, Format, Value } from "../../../../pkg/smart_format.js";
import { evaluate, moveReferences } from "./evaluate.ts";

export interface FakeCell {
  value: Value;
  formula?: string;
  numberFormat?: string;
  format?: Format;
  unlocked?: boolean;
}

export interface FakeRule {
  id: string;
  type: string;
  areas: Area[];
  stopIfTrue: boolean;
  /** By path from the rule's accessor: `rule/formula`, `format/fill/color`. */
  properties: Record<string, unknown>;
  /** Excel throws on reading some rules, and on deleting others. */
  fault?: "read" | "delete";
}

export interface FakeEvent {
  kind: "format" | "value";
  sheet: FakeSheet;
  address: string;
  remote?: boolean;
}

const EMPTY: FakeCell = Object.freeze({ value: null });

export class FakeSheet {
  id = `{${randomUUID()}}`;
  rows: FakeCell[][] = [];
  rules: FakeRule[] = [];
  hiddenRows = new Set<number>();
  merged: Area[] = [];
  protection?: { allowFormatCells: boolean };

  constructor(
    public name: string,
    readonly raise: (event: FakeEvent) => void,
  ) {}

  /** Puts rows in at A1 without an event, as opening a file would. */
  load(rows: Value[][]): this {
    this.rows = rows.map((row) => row.map((value) => ({ value })));
    return this;
  }

  peek({ row, column }: Cell): FakeCell {
    return this.rows[row]?.[column] ?? EMPTY;
  }

  cell(at: Cell | string): FakeCell {
    const { row, column } = typeof at === "string" ? parseArea(at).first : at;
    return ((this.rows[row] ??= [])[column] ??= { value: null });
  }

  value(at: Cell): Value {
    const { formula, value } = this.peek(at);
    return formula ? (evaluate(formula, (cell) => this.value(cell)) ?? 0) : value;
  }

  used(): Area | undefined {
    let [top, left, bottom, right] = [Infinity, Infinity, -1, -1];
    this.rows.forEach((cells, row) =>
      cells.forEach(({ value, formula }, column) => {
        if (value === null && !formula) return;
        [top, left, bottom, right] = [Math.min(top, row), Math.min(left, column), row, Math.max(right, column)];
      }),
    );
    return bottom < 0 ? undefined : area(top, left, bottom, right);
  }

  /** Reads an entry as Excel reads typing. */
  enter(at: Cell | string, entry: Value): void {
    const cell = this.cell(at);
    const text = typeof entry === "string" ? entry : undefined;
    delete cell.formula;
    if (text === undefined) cell.value = entry;
    else if (text.startsWith("'")) cell.value = text.slice(1);
    else if (text === "" || cell.numberFormat === "@") cell.value = text || null;
    else if (/^(true|false)$/i.test(text)) cell.value = /^t/i.test(text);
    else if (text.trim() && Number.isFinite(Number(text))) cell.value = Number(text);
    else if (/^[=+-]./.test(text)) Object.assign(cell, { value: null, formula: text.replace(/^=?/, "=") });
    else cell.value = text;
  }

  type(address: string, entry: Value, remote = false): void {
    this.enter(address, entry);
    this.raise({ kind: "value", sheet: this, address, remote });
  }

  /** Formats one or more areas by hand. An empty format clears them. */
  paint(addresses: string, format: Format, remote = false): void {
    for (const address of addresses.split(",")) {
      for (const cell of cellsOf(parseArea(address))) this.cell(cell).format = { ...format };
      this.raise({ kind: "format", sheet: this, address, remote });
    }
  }

  /** Adds a rule of the user's own, below the others. */
  addRule(range: string, type: string, properties: FakeRule["properties"], fault?: FakeRule["fault"]): FakeRule {
    const rule = {
      id: randomUUID(),
      type,
      areas: range.split(",").map(parseArea),
      stopIfTrue: false,
      properties,
      fault,
    };
    this.rules.push(rule);
    return rule;
  }

  /** Sorts the rows below the first by a column's text. */
  sort(column: number): void {
    const key = (row: FakeCell[]) => String(row[column]?.value);
    this.rows = [...this.rows.slice(0, 1), ...this.rows.slice(1).sort((a, b) => key(a).localeCompare(key(b)))];
  }

  insert(axis: keyof Cell, before: number): void {
    if (axis === "row") this.rows.splice(before, 0, []);
    else this.rows.forEach((row) => row.splice(before, 0, { value: null }));
    const move = (along: keyof Cell, index: number) => (along === axis && index >= before ? index + 1 : index);
    for (const rule of this.rules) {
      rule.areas = rule.areas.map((one) => parseArea(moveReferences(formatArea(one), move)));
      const formula = rule.properties["rule/formula"];
      if (typeof formula === "string") rule.properties["rule/formula"] = moveReferences(formula, move);
    }
  }

  /** The fill that a formula rule gives a cell, or else its own. */
  shownFill(cell: Cell): string | undefined {
    for (const { areas, properties, stopIfTrue } of this.rules) {
      const [formula, anchor] = [properties["rule/formula"], areas[0]!.first];
      if (typeof formula !== "string" || !areas.some((one) => intersect(one, cellArea(cell)))) continue;
      const moved = moveReferences(formula, (axis, index, fixed) =>
        fixed ? index : index + cell[axis] - anchor[axis],
      );
      const result = evaluate(moved, (at) => this.value(at));
      if (!result || typeof result === "string") continue;
      if (properties["format/fill/color"]) return properties["format/fill/color"] as string;
      if (stopIfTrue) break;
    }
    return this.peek(cell).format?.fill;
  }

  /** The addresses in an area that show this fill. */
  showing(address: string, fill: string): string[] {
    return [...cellsOf(parseArea(address))].filter((cell) => this.shownFill(cell) === fill).map(formatCell);
  }

  /** The addresses that have a hand-made format. */
  painted(): string[] {
    const isPainted = ({ format = {} }: FakeCell) => Object.keys(format).length > 0;
    return this.rows.flatMap((cells, row) =>
      cells.flatMap((cell, column) => (isPainted(cell) ? [formatCell({ row, column })] : [])),
    );
  }

  /** All that a file would keep of the sheet, in a form that is equal for equal sheets. */
  snapshot() {
    const cells = this.rows.flatMap((cells, row) =>
      cells.flatMap(({ value, formula, numberFormat = "General", format = {} }, column) => {
        const isBare = value === null && !formula && numberFormat === "General" && Object.keys(format).length === 0;
        return isBare ? [] : [{ at: formatCell({ row, column }), value, formula, numberFormat, format: { ...format } }];
      }),
    );
    return { cells, rules: this.rules.map(({ id, ...rule }) => structuredClone(rule)) };
  }
}
