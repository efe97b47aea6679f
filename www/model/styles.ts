// Univer's styles in the engine's terms.

import type { IColorStyle, IStyleData, Nullable } from "@univerjs/presets";

import { same } from "../../addin/same.ts";
import type { Format } from "../../pkg/smart_format.js";

/** `#RRGGBB`, from any of the spellings that Univer keeps: `#rgb`, `#rrggbb` and `rgb(r, g, b)`. */
export function hexOf(colour: Nullable<IColorStyle>): string | undefined {
  const text = colour?.rgb?.trim() ?? "";
  const [red, green, blue, opacity] = text.startsWith("rgb") ? (text.match(/[\d.]+/g) ?? []).map(Number) : [];
  const digits = /^#[\da-f]{3}$/i.test(text)
    ? text.slice(1).replace(/./g, "$&$&")
    : blue === undefined
      ? text.slice(1, 7)
      : [red, green, blue].map((part = 0) => Math.round(part).toString(16).padStart(2, "0")).join("");
  return /^[\da-f]{6}$/i.test(digits) && opacity !== 0 ? `#${digits.toUpperCase()}` : undefined;
}

/** The parts of a style that a `Format` can say. Those that are switched off are left out. */
export function formatOf(style: IStyleData): Format {
  const [fill, font] = [hexOf(style.bg), hexOf(style.cl)];
  return {
    ...(fill && { fill }),
    ...(font && { font }),
    ...(style.bl && { bold: true }),
    ...(style.it && { italic: true }),
    ...(style.ul?.s && { underline: true }),
    ...(style.st?.s && { strikethrough: true }),
  };
}

/** A cell's hand-made format: a white fill and black text are plain. */
export function paintOf(style: IStyleData): Format {
  const format = formatOf(style);
  if (format.fill === "#FFFFFF") delete format.fill;
  if (format.font === "#000000") delete format.font;
  return format;
}

export function styleOf({ fill, font, bold, italic, underline, strikethrough }: Format): IStyleData {
  return {
    ...(fill && { bg: { rgb: fill } }),
    ...(font && { cl: { rgb: font } }),
    ...(bold && { bl: 1 }),
    ...(italic && { it: 1 }),
    ...(underline && { ul: { s: 1 } }),
    ...(strikethrough && { st: { s: 1 } }),
  };
}

/** What to merge into a style to take it from one format to another. Univer drops the parts that are null. */
export function styleChange(from: Format, to: Format): IStyleData {
  const [before, after] = [styleOf(from), styleOf(to)];
  const parts = Object.keys({ ...before, ...after }) as (keyof IStyleData)[];
  const changed = parts.filter((part) => !same(before[part], after[part]));
  return Object.fromEntries(changed.map((part) => [part, after[part] ?? null]));
}
