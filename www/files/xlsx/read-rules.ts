// A sheet's conditional formats, as Univer's. Univer evaluates them, so each becomes a kind that it knows.

import type { CFDataBarThreshold, CFIconSet, Worksheet } from "@jsfkit/types";

import { formatArea, formatCell, join, parseArea } from "../../../addin/areas.ts";
import type { Area } from "../../../pkg/smart_format.js";
import { comparisonFormula } from "../../model/built-in-rules.ts";
import { rangeOf } from "../../model/cells.ts";
import { formulaRule, type UniverRule } from "../../model/rules.ts";
import { fileRuleId, listsLowestFirst } from "./vocabulary.ts";
import type { Looks } from "./read-styles.ts";

type FileRule = NonNullable<Worksheet["conditionalFormatting"]>[number];

const TEXT_OPERATORS = {
  contains: "containsText",
  notContains: "notContainsText",
  beginsWith: "beginsWith",
  endsWith: "endsWith",
} as const;

export function readRules(sheet: Worksheet, looks: Looks): UniverRule[] {
  const ids = new Set<string>();
  return (sheet.conditionalFormatting ?? []).map((rule) => {
    const areas = rule.ref.map(parseArea);
    const cfId = fileRuleId(rule.priority, rule.ref, ids);
    ids.add(cfId);
    const stopIfTrue = "stopIfTrue" in rule && Boolean(rule.stopIfTrue);
    return { cfId, ranges: areas.map(rangeOf), stopIfTrue, rule: configOf(rule, areas, looks) as UniverRule["rule"] };
  });
}

function configOf(rule: FileRule, areas: Area[], looks: Looks): object {
  // A file states a rule's formulas for the corner of the box around its areas.
  const anchor = areas.reduce(join).first;
  const cell = formatCell(anchor);
  const style = looks.ruleStyle("dxf" in rule ? rule.dxf : undefined);
  const formula = (text: string) => formulaRule(`=${text}`, anchor, areas.map(rangeOf), style);
  const builtIn = (subType: string, settings = {}) => ({ type: "highlightCell", subType, style, ...settings });
  switch (rule.type) {
    case "formula":
      return formula(rule.formula);
    case "compare":
      return formula(comparisonFormula(cell, rule.operator, rule.formulas)?.slice(1) ?? "FALSE");
    case "text":
      return rule.matchIsFormula
        ? formula(textFormula(cell, rule.operator, rule.match))
        : builtIn("text", { operator: TEXT_OPERATORS[rule.operator], value: rule.match });
    case "blank":
      return builtIn("text", { operator: rule.negate ? "notContainsBlanks" : "containsBlanks" });
    case "error":
      return builtIn("text", { operator: rule.negate ? "notContainsErrors" : "containsErrors" });
    case "date":
      return builtIn("timePeriod", { operator: rule.period });
    case "duplicate":
      return builtIn(rule.negate ? "uniqueValues" : "duplicateValues");
    case "rank":
      return builtIn("rank", {
        isBottom: rule.direction === "bottom",
        isPercent: rule.unit === "percent",
        value: rule.count,
      });
    case "average": {
      const [operator, beyond, sign] = rule.direction === "below" ? ["lessThan", "<", "-"] : ["greaterThan", ">", "+"];
      if (!rule.standardDeviations)
        return builtIn("average", { operator: operator + (rule.inclusive ? "OrEqual" : "") });
      const all = areas.map((area) => formatArea(area).replace(/[A-Z]+|\d+/g, "$$$&")).join(",");
      return formula(
        `AND(ISNUMBER(${cell}),${cell}${beyond}AVERAGE(${all})${sign}${rule.standardDeviations}*STDEVP(${all}))`,
      );
    }
    case "colorScale": {
      const config = rule.colorScale.map((stop, index) => ({
        index,
        color: looks.hex(stop.color),
        value: threshold(stop),
      }));
      return { type: rule.type, config };
    }
    case "dataBar": {
      const { min, max, gradient = true, showValue = true, fillColor, negativeFillColor = fillColor } = rule.dataBar;
      const colours = { positiveColor: looks.hex(fillColor), nativeColor: looks.hex(negativeFillColor) };
      const config = { min: threshold(min), max: threshold(max), isGradient: gradient, ...colours };
      return { type: rule.type, isShowValue: showValue, config };
    }
    case "iconSet":
      return { type: rule.type, isShowValue: rule.iconSet.showValue ?? true, config: icons(rule.iconSet) };
  }
}

/** A test for text that another cell or a formula gives. */
function textFormula(cell: string, operator: keyof typeof TEXT_OPERATORS, text: string): string {
  if (operator === "contains") return `ISNUMBER(SEARCH(${text},${cell}))`;
  if (operator === "notContains") return `ISERROR(SEARCH(${text},${cell}))`;
  return `${operator === "beginsWith" ? "LEFT" : "RIGHT"}(${cell},LEN(${text}))=(${text})`;
}

function threshold(limit: CFDataBarThreshold) {
  if (!("value" in limit)) return { type: /min/i.test(limit.type) ? "min" : "max" };
  if (limit.type === "formula") return { type: "formula", value: `=${limit.value}` };
  return { type: limit.type === "number" ? "num" : limit.type, value: limit.value };
}

/** A file lists its icons from the lowest up, and Univer from the highest down. */
function icons({ set, thresholds, reverse }: CFIconSet) {
  const icon = (limit: (typeof thresholds)[number], step: number) => {
    const place = reverse ? thresholds.length - 1 - step : step;
    const { setName, index } = typeof set === "string" ? { setName: set, index: place } : (set[place] ?? set[0]!);
    const iconId = listsLowestFirst(setName) ? index : Number.parseInt(setName) - 1 - index;
    return {
      operator: limit.inclusive === false ? "greaterThan" : "greaterThanOrEqual",
      value: threshold(limit),
      ...(setName === "NoIcons"
        ? { iconType: "EMPTY_ICON_TYPE", iconId: "" }
        : { iconType: setName, iconId: `${iconId}` }),
    };
  };
  return thresholds.map(icon).reverse();
}
