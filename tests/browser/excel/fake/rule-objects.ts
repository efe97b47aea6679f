// Conditional formats in the Office.js object model.

import { randomUUID } from "node:crypto";
import { formatArea, intersect } from "../../../../addin/areas.ts";
import type { Area } from "../../../../pkg/smart_format.js";
import type { FakeRule, FakeSheet } from "./sheet.ts";
import { type FakeWorkbook, Refusal } from "./workbook.ts";

const ACCESSORS: Record<string, string> = {
  Custom: "custom",
  CellValue: "cellValue",
  ContainsText: "textComparison",
  PresetCriteria: "preset",
  TopBottom: "topBottom",
  ColorScale: "colorScale",
  IconSet: "iconSet",
  DataBar: "dataBar",
};
const EDGES = { top: "EdgeTop", bottom: "EdgeBottom", left: "EdgeLeft", right: "EdgeRight" };
const BRANCH = /^(format(\/(fill|font|borders(\/(top|bottom|left|right))?))?|(positive|negative)Format)$/;

/** The rules that touch these areas. */
export function ruleCollection(book: FakeWorkbook, sheet: FakeSheet, areas: Area[]) {
  const touches = (rule: FakeRule) => rule.areas.some((one) => areas.some((other) => intersect(one, other)));
  const members = () => sheet.rules.filter(touches);
  const change = (rule: FakeRule) => {
    book.change(sheet.protection?.allowFormatCells === false);
    // Whether Excel raises this for a rule is unknown, so assume the worse.
    sheet.raise({ kind: "format", sheet, address: formatArea(rule.areas[0]!) });
  };

  const branch = (rule: FakeRule, path: string): object =>
    new Proxy(
      {},
      {
        has: (_, key) =>
          !String(key).startsWith("_") && key !== "id" && (key !== "items" || path === "format/borders/"),
        get(_, key: string) {
          if (key === "items") {
            const border = (edge: string, part: string) => rule.properties[`${path}${edge}/${part}`] ?? null;
            const item = ([edge, sideIndex]: [string, string]) => ({
              sideIndex,
              style: border(edge, "style") ?? "None",
              color: border(edge, "color"),
            });
            return Object.entries(EDGES).map(item);
          }
          const isBranch = BRANCH.test(path + key) || (rule.type === "Custom" && path + key === "rule");
          return isBranch ? branch(rule, `${path}${key}/`) : (rule.properties[path + key] ?? null);
        },
        set(_, key: string, value) {
          change(rule);
          rule.properties[path + key] = value;
          return true;
        },
      },
    );

  const wrap = (rule: FakeRule) => ({
    id: rule.id,
    get type() {
      if (rule.fault === "read") throw new Refusal("GeneralException");
      return rule.type;
    },
    get stopIfTrue() {
      return rule.stopIfTrue;
    },
    set stopIfTrue(on: boolean) {
      change(rule);
      rule.stopIfTrue = on;
    },
    /** Counts among the rules of this collection alone. */
    set priority(place: number) {
      change(rule);
      sheet.rules.splice(sheet.rules.indexOf(rule), 1);
      const next = members()[place];
      sheet.rules.splice(next ? sheet.rules.indexOf(next) : sheet.rules.length, 0, rule);
    },
    [ACCESSORS[rule.type]!]: branch(rule, ""),
    customOrNullObject: rule.type === "Custom" ? branch(rule, "") : null,
    getRanges: () => ({
      address: rule.areas.map((one) => `'${sheet.name}'!${formatArea(one)}`).join(book.listSeparator),
    }),
    delete() {
      if (rule.fault) throw new Refusal("ItemNotFound");
      change(rule);
      sheet.rules.splice(sheet.rules.indexOf(rule), 1);
    },
  });

  return {
    getCount: () => members().length,
    getItemAt(index: number) {
      const rule = members()[index];
      if (!rule) throw new Refusal("ItemNotFound");
      return wrap(rule);
    },
    add(type: string) {
      const rule = { id: randomUUID(), type, areas, stopIfTrue: false, properties: {}, fault: undefined };
      change(rule);
      sheet.rules.unshift(rule);
      return wrap(rule);
    },
  };
}
