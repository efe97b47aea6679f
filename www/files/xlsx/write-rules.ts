// Writes a sheet's conditional formats. A rule that has not changed keeps its own XML, and gets only a new priority.

import type { Element } from "@borgar/simple-xml";
import type { IColorScale, IDataBar, IIconSet, IValueConfig } from "@univerjs/preset-sheets-conditional-formatting";

import { formatArea, join } from "../../../addin/areas.ts";
import { same } from "../../../addin/same.ts";
import type { Area } from "../../../pkg/smart_format.js";
import { anchorOf, areasOf, formulaOf, restated, type UniverRule } from "../../model/rules.ts";
import { forFile } from "./formulas.ts";
import { fileRuleId, listsLowestFirst, SHEET_ORDER } from "./vocabulary.ts";
import type { SheetEdit } from "./sheet-edit.ts";
import { colourAttribute } from "./write-styles.ts";
import { add, addInOrder, childOf, escapeText, remove, set } from "./xml.ts";

/** The nearest sets that the first version of the format has. */
const OLDER_ICONS: Record<string, string> = { 3: "3TrafficLights1", 4: "4TrafficLights", 5: "5Quarters" };
const NEWER_ICONS = /Triangles|Stars|Boxes|Felling|EMPTY/;

export function writeRules(edit: SheetEdit): void {
  const [old = [], now = []] = [edit.before, edit.after].map(({ book, sheet }) => book.rules[sheet.id] ?? []);
  const meaning = (rule?: UniverRule) => rule && [rule.cfId, rule.rule, areasOf(rule), Boolean(rule.stopIfTrue)];
  if (same(old.map(meaning), now.map(meaning))) return;

  const sheet = edit.xml();
  const originals = new Map(old.map((rule) => [rule.cfId, rule]));
  const unplaced = elementsById(sheet);
  let priority = 0;
  for (const rule of now) {
    const element = unplaced.get(rule.cfId);
    if (element && same(meaning(rule), meaning(originals.get(rule.cfId)))) {
      set(element, { priority: ++priority });
      unplaced.delete(rule.cfId);
      continue;
    }
    for (const areas of formulaOf(rule) ? groupsOf(areasOf(rule)) : [areasOf(rule)]) {
      const block = addInOrder(sheet, SHEET_ORDER, "conditionalFormatting", { sqref: areas.map(formatArea).join(" ") });
      const attributes = { priority: ++priority, stopIfTrue: rule.stopIfTrue ? 1 : undefined };
      describe(add(block, "cfRule", attributes), rule, areas, edit);
    }
  }
  // A rule that the playground could not read is not one that the user removed.
  for (const [id, element] of unplaced) {
    if (originals.has(id)) removeRule(sheet, element);
    else set(element, { priority: ++priority });
  }
}

/** The rules of both versions of the format, by the ids that reading gave them. */
function elementsById(sheet: Element): Map<string, Element> {
  const elements = new Map<string, Element>();
  for (const element of sheet.getElementsByTagName("cfRule").filter((rule) => rule.hasAttribute("priority"))) {
    const block = element.parentNode as Element;
    const ranges = block.getAttribute("sqref") ?? childOf(block, "sqref")?.textContent ?? "";
    const id = fileRuleId(Number(element.getAttribute("priority")), ranges.trim().split(/\s+/), elements);
    elements.set(id, element);
  }
  return elements;
}

/** Removes a rule, the extension that a data bar has, and whatever held nothing else. */
function removeRule(sheet: Element, rule: Element) {
  const id = rule.getElementsByTagName("id")[0]?.textContent;
  const extension = id && sheet.getElementsByTagName("cfRule").find((other) => other.getAttribute("id") === id);
  if (extension) removeRule(sheet, extension);
  let outermost = rule;
  const isAlone = ({ parentNode }: Element) => parentNode?.children.filter((c) => c.localName !== "sqref").length === 1;
  while (outermost.parentNode && outermost.parentNode !== sheet && isAlone(outermost)) outermost = outermost.parentNode;
  remove(outermost);
}

/** Programs disagree on which cell a formula is stated for unless one area starts at the corner of them all. */
function groupsOf(areas: Area[]): Area[][] {
  return same(areas.reduce(join).first, areas[0]?.first) ? [areas] : areas.map((area) => [area]);
}

function describe(element: Element, whole: UniverRule, areas: Area[], { styles }: SheetEdit) {
  const { rule } = whole;
  if ("style" in rule) {
    const formula = formulaOf(whole);
    set(element, { ...(formula ? { type: "expression" } : ranking(rule)), dxfId: styles.forRule(rule.style) });
    if (!formula) return;
    const local = restated(formula, anchorOf(whole.ranges), areas.reduce(join).first);
    add(element, "formula", {}, escapeText(forFile(local)));
    return;
  }
  set(element, { type: rule.type });
  const graphic = add(element, rule.type);
  if ("isShowValue" in rule && !rule.isShowValue) set(graphic, { showValue: 0 });
  if (rule.type === "colorScale") describeScale(graphic, rule as IColorScale);
  else if (rule.type === "dataBar") describeBar(graphic, rule as IDataBar);
  else describeIcons(graphic, rule as IIconSet);
}

/** The attributes of a rule that compares each cell with the rest of its range. */
function ranking(rule: Extract<UniverRule["rule"], { style: unknown }>) {
  if (rule.subType === "rank") {
    return { type: "top10", rank: rule.value, bottom: Number(rule.isBottom), percent: Number(rule.isPercent) };
  }
  if (rule.subType !== "average") return { type: rule.subType };
  const [above, equal] = [!rule.operator.startsWith("less"), rule.operator.endsWith("OrEqual")];
  return { type: "aboveAverage", aboveAverage: Number(above), equalAverage: Number(equal) };
}

function describeScale(element: Element, { config }: IColorScale) {
  for (const { value } of config) addThreshold(element, value);
  for (const { color } of config) add(element, "color", colourAttribute({ rgb: color }));
}

function describeBar(element: Element, { config }: IDataBar) {
  for (const value of [config.min, config.max]) addThreshold(element, value);
  add(element, "color", colourAttribute({ rgb: config.positiveColor }));
}

function describeIcons(element: Element, { config }: IIconSet) {
  const { iconType = "", iconId } = config[0] ?? {};
  const iconSet = NEWER_ICONS.test(iconType) ? OLDER_ICONS[config.length] : iconType;
  set(element, { iconSet, reverse: (iconId === "0") === listsLowestFirst(iconType) ? 1 : undefined });
  add(element, "cfvo", { type: "percent", val: 0 });
  for (const { value, operator } of config.slice(0, -1).reverse()) {
    set(addThreshold(element, value), { gte: operator === "greaterThan" ? 0 : undefined });
  }
}

function addThreshold(element: Element, { type, value }: IValueConfig): Element {
  const val = type === "min" || type === "max" ? undefined : forFile(String(value ?? 0));
  return add(element, "cfvo", { type, val });
}
