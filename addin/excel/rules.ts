// Conditional formats, to and from Excel.

import type { Format } from "../../pkg/smart_format.js";
import { formatArea, formatCell, join, parseRange } from "../areas.ts";
import { nativeFormula, type NativeTest } from "../native-rules.ts";
import type { HostRule } from "../workbook.ts";
import type { Load } from "./batches.ts";

const LOOK = ["numberFormat", "fill/color"]
  .concat(["color", "bold", "italic", "underline", "strikethrough"].map((part) => `font/${part}`))
  .map((part) => `format/${part}`);
const BORDERS = ["sideIndex", "style", "color"].map((part) => `format/borders/${part}`);
const BAR = "axisColor,axisFormat,barDirection,lowerBoundRule,showDataBarOnly,upperBoundRule";
const NEGATIVE_BAR = ["borderColor", "fillColor", "matchPositiveBorderColor", "matchPositiveFillColor"];

/** For each type of rule, its accessor and the properties that describe it whole. */
const TYPES = {
  Custom: ["custom", ["rule/formula", ...LOOK]],
  CellValue: ["cellValue", ["rule", ...LOOK]],
  ContainsText: ["textComparison", ["rule", ...LOOK]],
  PresetCriteria: ["preset", ["rule", ...LOOK]],
  TopBottom: ["topBottom", ["rule", ...LOOK]],
  ColorScale: ["colorScale", ["criteria"]],
  IconSet: ["iconSet", ["style", "criteria", "reverseIconOrder", "showIconOnly"]],
  DataBar: [
    "dataBar",
    [
      ...BAR.split(","),
      ...["borderColor", "fillColor", "gradientFill"].map((part) => `positiveFormat/${part}`),
      ...NEGATIVE_BAR.map((part) => `negativeFormat/${part}`),
    ],
  ],
} as const;

/** A rule as Excel describes it: each property that is set, by its path from the accessor. */
interface Native {
  type: keyof typeof TYPES;
  properties: Record<string, unknown>;
}

type Node = Record<string, unknown>;
const follow = (root: object, path: string[]): unknown =>
  path.reduce((node: unknown, key) => (node as Node)[key], root);

/** Ids are not stable, so a rule is always reached by its place among all the sheet's rules. */
export const ruleAt = (sheet: Excel.Worksheet, index: number): Excel.ConditionalFormat =>
  sheet.getRange().conditionalFormats.getItemAt(index);

/** Excel throws on reading some rules. Those keep their place in the list, with no range. */
export function readRules(count: number, depth: "brief" | "full", into: HostRule[]): Load[] {
  const details = (index: number, known: HostRule, type: Native["type"]): Load => ({
    bytes: 3_000,
    failed() {},
    queue(sheet) {
      const collect = loadNative(ruleAt(sheet, index)[TYPES[type][0]], type);
      return () => void (into[index] = describe(known, collect()));
    },
  });
  return Array.from({ length: count }, (_, index) => ({
    bytes: 4_000,
    failed: () => void (into[index] = { range: "", format: {} }),
    queue(sheet) {
      const rule = ruleAt(sheet, index).load("type,stopIfTrue");
      const ranges = rule.getRanges().load("address");
      const collect = loadNative(rule.customOrNullObject, "Custom");
      return () => {
        const range = parseRange(ranges.address).map(formatArea).join(",");
        const known = { range, format: {}, ...(rule.stopIfTrue && { stopIfTrue: true }) };
        into[index] = rule.type === "Custom" ? describe(known, collect()) : known;
        if (rule.type !== "Custom" && depth === "full") return [details(index, known, rule.type)];
      };
    },
  }));
}

function loadNative(body: OfficeExtension.ClientObject, type: Native["type"]): () => Native {
  const paths: readonly string[] = TYPES[type][1];
  const hasLook = paths.includes(PARTS.fill);
  body.context.load(body, [...paths, ...(hasLook ? BORDERS : [])]);
  return () => {
    const entries = paths.map((path) => [path, follow(body, path.split("/"))] as const);
    const properties = Object.fromEntries(entries.filter(([, value]) => value != null && value !== ""));
    const borders = hasLook ? (body as Excel.CustomConditionalFormat).format.borders.items : [];
    for (const { sideIndex, style, color } of borders.filter(({ style }) => style && style !== "None")) {
      const edge = `format/borders/${sideIndex.replace("Edge", "").toLowerCase()}`;
      Object.assign(properties, { [`${edge}/style`]: style }, color && { [`${edge}/color`]: color });
    }
    return { type, properties };
  };
}

const PARTS = {
  fill: "format/fill/color",
  font: "format/font/color",
  bold: "format/font/bold",
  italic: "format/font/italic",
  underline: "format/font/underline",
  strikethrough: "format/font/strikethrough",
} as const;

function describe(known: HostRule, native: Native): HostRule {
  const { properties } = native;
  const format: Record<string, unknown> = {};
  for (const [part, path] of Object.entries(PARTS)) {
    const value = properties[path];
    if (typeof value !== "string") Object.assign(format, value !== undefined && { [part]: value });
    else format[part] = part === "underline" ? value !== "None" : value.toUpperCase();
  }
  const isBeyondFormat = (path: string) =>
    path.startsWith("format/borders") ||
    (path === "format/numberFormat" && properties[path] !== "General") ||
    (path === PARTS.underline && properties[path] === "Double");
  // Accounts differ on which cell a formula is stated for when its first area is not in the corner of them all.
  const areas = parseRange(known.range);
  const isAnchored = formatCell(areas.reduce(join).first) === known.range.split(/[:,]/)[0];
  const formula = isAnchored && !Object.keys(properties).some(isBeyondFormat) && formulaOf(native, known.range);
  return { ...known, format, native, ...(formula && { formula }) };
}

function formulaOf({ type, properties }: Native, range: string): string | undefined {
  if (type === "Custom") return String(properties["rule/formula"]).replace(/^=?/, "=");
  const kind = ({ CellValue: "cellValue", ContainsText: "text", PresetCriteria: "preset" } as Node)[type];
  return kind ? nativeFormula({ kind, ...(properties.rule as object) } as NativeTest, range) : undefined;
}

function nativeOf({ formula, format }: HostRule): Native {
  const look = Object.entries(PARTS).flatMap(([part, path]) => {
    const value = format[part as keyof Format];
    return value === undefined ? [] : [[path, part === "underline" ? (value ? "Single" : "None") : value]];
  });
  return { type: "Custom", properties: { "rule/formula": formula, ...Object.fromEntries(look) } };
}

/** Adds a rule at the top of the order. A formula is set through the rule's own range, which anchors it. */
export function addRule(range: Excel.Range | Excel.RangeAreas, rule: HostRule): Excel.ConditionalFormat {
  const { type, properties } = (rule.native as Native | undefined) ?? nativeOf(rule);
  const added = range.conditionalFormats.add(type);
  for (const [path, value] of Object.entries(properties)) {
    const keys = path.split("/");
    (follow(added[TYPES[type][0]], keys.slice(0, -1)) as Node)[keys.at(-1) ?? ""] = value;
  }
  // Scales, bars and icons have no such switch.
  if (!["ColorScale", "DataBar", "IconSet"].includes(type)) added.stopIfTrue = rule.stopIfTrue ?? false;
  return added;
}
