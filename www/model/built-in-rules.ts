// Univer's built-in kinds of rule as formulas. Those that depend on their whole range (top ten, say) have none.

import type { IConditionalFormattingRuleConfig } from "@univerjs/preset-sheets-conditional-formatting";

import { nativeFormula } from "../../addin/native-rules.ts";

/** Office's names for the operators of Univer and of files, where they differ by more than a capital. */
const OFFICE_NAMES: Record<string, string> = {
  equal: "EqualTo",
  notEqual: "NotEqualTo",
  containsText: "Contains",
  notContainsText: "NotContains",
  containsBlanks: "Blanks",
  notContainsBlanks: "NonBlanks",
  containsErrors: "Errors",
  notContainsErrors: "NonErrors",
};

const week = (offset: number) => [1, 8].map((day) => `TODAY()-WEEKDAY(TODAY())+(${7 * offset + day})`);
const month = (offset: number) => [-1, 0].map((months) => `EOMONTH(TODAY(),${offset + months})+1`);

/** Each period's first day, and the day after its last. */
const PERIODS = {
  yesterday: ["TODAY()-1", "TODAY()"],
  today: ["TODAY()", "TODAY()+1"],
  tomorrow: ["TODAY()+1", "TODAY()+2"],
  last7Days: ["TODAY()-6", "TODAY()+1"],
  lastWeek: week(-1),
  thisWeek: week(0),
  nextWeek: week(1),
  lastMonth: month(-1),
  thisMonth: month(0),
  nextMonth: month(1),
};

/** The formula for `cell`, given by its address. */
export function builtInFormula(rule: IConditionalFormattingRuleConfig, cell: string): string | undefined {
  if (!("subType" in rule)) return undefined;
  switch (rule.subType) {
    case "number":
      return comparisonFormula(cell, rule.operator, [rule.value ?? 0].flat().map(String));
    case "text": {
      const [operator, text] = [officeName(rule.operator), rule.value ?? ""];
      return (
        nativeFormula({ kind: "text", operator, text }, cell) ??
        nativeFormula({ kind: "preset", criterion: operator }, cell) ??
        comparisonFormula(cell, rule.operator, [`"${text.replaceAll('"', '""')}"`])
      );
    }
    case "timePeriod":
      return `=AND(${cell}>=${PERIODS[rule.operator][0]},${cell}<${PERIODS[rule.operator][1]})`;
    default:
      return undefined;
  }
}

export function comparisonFormula(cell: string, operator: string, [formula1 = "", formula2]: string[]) {
  return nativeFormula({ kind: "cellValue", operator: officeName(operator), formula1, formula2 }, cell);
}

function officeName(operator: string): string {
  return OFFICE_NAMES[operator] ?? operator.replace(/^./, (first) => first.toUpperCase());
}
