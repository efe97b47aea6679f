// A workbook's colours and styles, as Univer's.

import type { Element } from "@borgar/simple-xml";
import type { Workbook } from "@borgar/xlsx-convert";
import type { Color, Style } from "@jsfkit/types";
import { INDEXED_COLORS, rgbToString, THEMES, toRGBA } from "@jsfkit/utils";
import type { IBorderData, IStyleData } from "@univerjs/presets";

import { ACROSS, BORDERS, DOWN, WRAP } from "./vocabulary.ts";
import type { Package } from "./package.ts";
import { childOf, childrenOf } from "./xml.ts";

const SIDES = { t: "Top", b: "Bottom", l: "Left", r: "Right" } as const;
/** The palette's entries from here on stand for the system's text and window colours. */
const PALETTE_SIZE = 64;

/** The library leaves out strikethrough and a workbook's own palette, so those come from the styles' XML. */
export class Looks {
  readonly #xml?: Element;
  readonly #theme: Workbook["theme"];
  readonly #palette: string[];

  constructor(
    private readonly found: Workbook,
    file: Package,
  ) {
    const path = file.related(file.main, "styles");
    this.#xml = path ? file.xml(path) : undefined;
    this.#theme = found.theme ?? THEMES[found.themeId ?? ""];
    const own = childrenOf(childOf(childOf(this.#xml, "colors"), "indexedColors"), "rgbColor");
    this.#palette = INDEXED_COLORS.map((standard, index) => own[index]?.getAttribute("rgb")?.slice(-6) ?? standard);
  }

  /** By the index that cells give. */
  cellStyles(): Record<string, IStyleData> {
    const [fonts, formats] = [this.#list("fonts"), this.#list("cellXfs")];
    const font = (index: number) => fonts[Number(formats[index]?.getAttribute("fontId"))];
    return { ...(this.found.styles ?? []).map((style, index) => this.#styleOf(style, font(index))) } as never;
  }

  get defaultFont(): IStyleData | undefined {
    const { ff, fs } = this.#styleOf(this.found.styles?.[0] ?? {});
    return ff && fs ? { ff, fs } : undefined;
  }

  ruleStyle(index: number | undefined): IStyleData {
    if (index === undefined) return {};
    return this.#styleOf(this.found.diffStyles?.[index] ?? {}, childOf(this.#list("dxfs")[index], "font"));
  }

  hex(colour: Color): string {
    return `#${rgbToString(toRGBA(colour, this.#theme?.colorScheme, this.#palette))}`;
  }

  #list(name: string): Element[] {
    return childOf(this.#xml, name)?.children ?? [];
  }

  #colour(colour: Color | undefined) {
    const automatic = !colour || colour.type === "auto" || (colour.type === "indexed" && colour.value >= PALETTE_SIZE);
    return automatic ? undefined : { rgb: this.hex(colour) };
  }

  #styleOf(style: Style, font?: Element): IStyleData {
    const strike = childOf(font, "strike");
    const borders = Object.entries(SIDES).flatMap(([key, side]) => {
      const s = BORDERS.indexOf(style[`border${side}Style`] ?? "none");
      return s > 0 ? [[key, { s, cl: this.#colour(style[`border${side}Color`]) ?? { rgb: "#000000" } }]] : [];
    });
    const place = (words: unknown[], word: unknown) => (words.indexOf(word) > 0 ? words.indexOf(word) : undefined);
    const turn = style.textRotation;
    const parts = {
      ff: style.fontScheme ? (this.#theme?.fontScheme[style.fontScheme].latin.typeface ?? "Calibri") : style.fontFamily,
      fs: style.fontSize,
      bl: style.bold ? 1 : undefined,
      it: style.italic ? 1 : undefined,
      ul: style.underline && style.underline !== "none" ? { s: 1 } : undefined,
      st: strike && !["0", "false"].includes(strike.getAttribute("val") ?? "") ? { s: 1 } : undefined,
      cl: this.#colour(style.color),
      bg: this.#colour(style.fillColor),
      bd: borders.length > 0 ? (Object.fromEntries(borders) as IBorderData) : undefined,
      n: style.numberFormat ? { pattern: style.numberFormat } : undefined,
      ht: place(ACROSS, style.horizontalAlignment),
      vt: place(DOWN, style.verticalAlignment),
      tb: style.wrapText ? WRAP : undefined,
      tr: turn ? (turn === 255 ? { a: 0, v: 1 } : { a: turn > 90 ? turn - 90 : -turn }) : undefined,
    };
    return Object.fromEntries(Object.entries(parts).filter(([, part]) => part !== undefined));
  }
}
