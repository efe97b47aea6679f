// Univer's conditional formats in the commands' terms.

import { translateFormulaToA1, translateFormulaToR1C1 } from "@borgar/fx";
import type { IConditionFormattingRule } from "@univerjs/preset-sheets-conditional-formatting";
import type { IRange, IStyleData } from "@univerjs/presets";

import { formatArea, formatCell, parseRange } from "../../addin/areas.ts";
import type { HostRule } from "../../addin/workbook.ts";
import type { Area, Cell } from "../../pkg/smart_format.js";
import { areaOf, rangeOf } from "./cells.ts";
import { builtInFormula } from "./built-in-rules.ts";
import { formatOf, styleOf } from "./styles.ts";

export type UniverRule = IConditionFormattingRule;

/** Excel takes any number but 0 for true and Univer only 1, so a formula that may give a number is wrapped. */
const WRAPPED = /^=AND\(TRUE,\((.*)\)\)$/s;
const GIVES_TRUTH = /[<>=]|^(AND|OR|NOT|IS[A-Z]+)\(/i;

export function hostRuleOf(native: UniverRule): HostRule {
  const { rule, stopIfTrue } = native;
  const style: IStyleData = "style" in rule ? rule.style : {};
  // A border, a number format or "not bold" is more than a Format can say.
  const expressible = !style.bd && !style.n && style.bl !== 0 && style.it !== 0;
  const formula = expressible && formulaOf(native);
  return {
    range: areasOf(native).map(formatArea).join(","),
    ...(formula && { formula }),
    format: formatOf(style),
    ...(stopIfTrue && { stopIfTrue }),
    native: structuredClone(native),
  };
}

/** Without `native`, the rule still needs an id. */
export function univerRuleOf({ range, formula, format, stopIfTrue = false, native }: HostRule): UniverRule {
  if (native) return structuredClone(native as UniverRule);
  const areas = parseRange(range);
  if (!formula || !areas[0]) throw new Error("A rule needs a formula and a range.");
  const ranges = areas.map(rangeOf);
  return { cfId: "", ranges, stopIfTrue, rule: formulaRule(formula, areas[0].first, ranges, styleOf(format)) };
}

/** The rule that shows a style where a formula, stated for `anchor`, holds. */
export function formulaRule(formula: string, anchor: Cell, ranges: IRange[], style: IStyleData): UniverRule["rule"] {
  const body = restated(formula, anchor, anchorOf(ranges)).slice(1);
  const value = GIVES_TRUTH.test(body) ? `=${body}` : `=AND(TRUE,(${body}))`;
  return { type: "highlightCell", subType: "formula", value, style } as UniverRule["rule"];
}

/** The rule's test, for its first cell. Scales, bars, icons and rankings have none. */
export function formulaOf({ rule, ranges }: UniverRule): string | undefined {
  if ("subType" in rule && rule.subType === "formula") return rule.value.replace(WRAPPED, "=$1");
  return builtInFormula(rule, formatCell(anchorOf(ranges)));
}

/** The cell that Univer states a rule's formula for. */
export function anchorOf(ranges: IRange[]): Cell {
  return areasOf({ ranges })[0]?.first ?? { row: 0, column: 0 };
}

/** A rule's areas from the top left. */
export function areasOf({ ranges }: { ranges: IRange[] }): Area[] {
  return ranges.map(areaOf).sort((a, b) => a.first.row - b.first.row || a.first.column - b.first.column);
}

/** A formula stated for one cell, as it reads in another. */
export function restated(formula: string, from: Cell, to: Cell): string {
  const [source, target] = [formatCell(from), formatCell(to)];
  return source === target ? formula : translateFormulaToA1(translateFormulaToR1C1(formula, source), target);
}
