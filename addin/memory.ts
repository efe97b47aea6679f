// What we keep in a workbook about each sheet. Every later release must still read it.

import type { Estimate, Format, RuleRecord } from "../pkg/smart_format.js";

const VERSION = 1;

export interface Memory {
  /** Which rules are ours, and what they were learned from. */
  records: RuleRecord[];
  /** `under` is what the mark hid of the cell's own format. */
  estimates: (Estimate & { under?: Format })[];
}

export function recall(text?: string): Memory {
  if (!text) return { records: [], estimates: [] };
  const { version, records, estimates = [] } = JSON.parse(text);
  if (version === VERSION) return { records, estimates };
  throw new Error("This sheet's rules were made by a newer Smart Format. Update the add-in to work with them.");
}

/** The text to store, with these parts replaced. An empty memory leaves nothing in the file. */
export function amended(memory: Memory, parts: Partial<Memory>): string {
  const { records, estimates } = { ...memory, ...parts };
  if (records.length + estimates.length === 0) return "";
  return JSON.stringify({ version: VERSION, records, estimates: estimates.length > 0 ? estimates : undefined });
}
