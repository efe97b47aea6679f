// Wording that several commands and views share.

/** `1 cell`, `1,000 cells`. */
export const count = (n: number, noun: string): string => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** Rounded down, and never 100%: nothing learned from examples is certain. */
export function percent(probability: number): string {
  return probability < 0.01 ? "under 1%" : `${Math.min(99, Math.floor(probability * 100))}%`;
}

/** Only our own opening words: a header keeps the case that the user gave it. */
export const capitalised = (text: string): string =>
  text.replace(/^(column|row) /, (word) => word.replace(/./, (c) => c.toUpperCase()));

export const SHEET_CHANGED =
  "The sheet has changed since that was suggested, so nothing was written. This is how it stands now.";
export const CUT_SHORT = "The search was cut short on this large sheet, so there may be a better answer.";
