// Adds styles to a workbook's own. Those that it has stay as they are, and keep their numbers.

import type { Element } from "@borgar/simple-xml";
import type { IBorderData, IColorStyle, IStyleData, Nullable } from "@univerjs/presets";

import { same } from "../../../addin/same.ts";
import { hexOf } from "../../model/styles.ts";
import { ACROSS, BORDERS, DOWN, WRAP, FONT_ORDER, STYLES_ORDER } from "./vocabulary.ts";
import { add, addCopy, addInOrder, childOf, ensure, remove, set } from "./xml.ts";

type Part = keyof IStyleData;

/** Lower numbers are Excel's built-in formats. */
const FIRST_OWN_FORMAT = 164;
const FONT_PARTS: Part[] = ["bl", "it", "st", "ul", "fs", "cl", "ff"];

export function colourAttribute(colour: Nullable<IColorStyle>) {
  const hex = hexOf(colour);
  return hex ? { rgb: `FF${hex.slice(1)}` } : undefined;
}

export class StyleSheet {
  readonly #known = new Map<string, number>();

  constructor(private readonly root: Element) {}

  /** The number of a cell style that is style `base` but for the parts in which `to` differs from `from`. */
  restyled(base: number, from: IStyleData, to: IStyleData): number {
    const changed = (Object.keys({ ...from, ...to }) as Part[]).filter((part) => !same(from[part], to[part]));
    if (changed.length === 0) return base;
    return this.#entry("cellXfs", [base, changed.map((part) => [part, to[part]])], (list) => {
      const original = list.children[base];
      const style = original ? addCopy(list, original) : add(list, "xf");
      const has = (...parts: Part[]) => parts.some((part) => changed.includes(part));
      if (has(...FONT_PARTS)) {
        const fontId = this.#font(Number(style.getAttribute("fontId")), changed, to);
        set(style, { fontId, applyFont: 1 });
      }
      if (has("bg")) set(style, { fillId: this.#fill(to.bg), applyFill: 1 });
      if (has("bd"))
        set(style, { borderId: this.#entry("borders", to.bd, (all) => addBorder(all, to.bd)), applyBorder: 1 });
      if (has("n")) set(style, { numFmtId: this.#numberFormat(to.n?.pattern), applyNumberFormat: 1 });
      if (has("ht", "vt", "tb", "tr")) {
        set(style, { applyAlignment: 1 });
        set(ensure(style, ["alignment", "protection", "extLst"], "alignment"), alignment(to));
      }
    });
  }

  /** The number of the style that a rule lays over a cell's own. */
  forRule(style: IStyleData): number {
    return this.#entry("dxfs", style, (list) => {
      const overlay = add(list, "dxf");
      const fontParts = FONT_PARTS.filter((part) => style[part] && part !== "fs" && part !== "ff");
      if (fontParts.length > 0) setFont(add(overlay, "font"), fontParts, style);
      if (style.n)
        add(overlay, "numFmt", { numFmtId: this.#numberFormat(style.n.pattern), formatCode: style.n.pattern });
      // Unlike a cell's, a rule's solid fill is its background colour.
      const colour = colourAttribute(style.bg);
      if (colour) add(add(add(overlay, "fill"), "patternFill", { patternType: "solid" }), "bgColor", colour);
      if (style.bd) addBorder(overlay, style.bd);
    });
  }

  #font(base: number, changed: Part[], style: IStyleData): number {
    const parts = FONT_PARTS.filter((part) => changed.includes(part));
    return this.#entry("fonts", [base, parts.map((part) => [part, style[part]])], (list) => {
      const original = list.children[base];
      setFont(original ? addCopy(list, original) : add(list, "font"), parts, style);
    });
  }

  #fill(colour: IStyleData["bg"]): number {
    const attribute = colourAttribute(colour);
    if (!attribute) return 0;
    return this.#entry("fills", attribute, (list) => {
      add(add(add(list, "fill"), "patternFill", { patternType: "solid" }), "fgColor", attribute);
    });
  }

  #numberFormat(formatCode: string | undefined): number {
    if (!formatCode || formatCode === "General") return 0;
    const index = this.#entry("numFmts", formatCode, (list) => {
      const taken = this.root.getElementsByTagName("numFmt").map((format) => Number(format.getAttribute("numFmtId")));
      add(list, "numFmt", { numFmtId: Math.max(FIRST_OWN_FORMAT - 1, ...taken) + 1, formatCode });
    });
    return Number(childOf(this.root, "numFmts")?.children[index]?.getAttribute("numFmtId"));
  }

  /** The index of an entry in one of the lists. `append` adds it, once for each key. */
  #entry(name: string, key: unknown, append: (list: Element) => void): number {
    const id = JSON.stringify([name, key]);
    const known = this.#known.get(id);
    if (known !== undefined) return known;
    const list = ensure(this.root, STYLES_ORDER, name);
    append(list);
    const count = list.children.length;
    set(list, { count });
    this.#known.set(id, count - 1);
    return count - 1;
  }
}

function setFont(font: Element, parts: Part[], { bl, it, st, ul, fs, cl, ff }: IStyleData) {
  const elements = {
    bl: ["b", bl && {}],
    it: ["i", it && {}],
    st: ["strike", st?.s && {}],
    ul: ["u", ul?.s && {}],
    fs: ["sz", fs && { val: fs }],
    cl: ["color", colourAttribute(cl)],
    ff: ["name", ff && { val: ff }],
  } as const;
  for (const [part, [name, attributes]] of Object.entries(elements)) {
    if (!parts.includes(part as Part)) continue;
    // A theme's font would override the name.
    remove(childOf(font, name), name === "name" ? childOf(font, "scheme") : undefined);
    if (attributes) addInOrder(font, FONT_ORDER, name, attributes);
  }
}

function addBorder(parent: Element, sides: Nullable<IBorderData>) {
  const border = add(parent, "border");
  for (const [name, side] of Object.entries({ left: sides?.l, right: sides?.r, top: sides?.t, bottom: sides?.b })) {
    const line = add(border, name, { style: side?.s ? BORDERS[side.s] : undefined });
    if (side?.s) add(line, "color", colourAttribute(side.cl) ?? { auto: 1 });
  }
}

function alignment({ ht, vt, tb, tr }: IStyleData) {
  return {
    horizontal: ht ? ACROSS[ht] : undefined,
    vertical: DOWN[vt || 0],
    wrapText: tb === WRAP ? 1 : undefined,
    textRotation: tr?.v ? 255 : tr?.a ? (tr.a > 0 ? 90 + tr.a : -tr.a) : undefined,
  };
}
