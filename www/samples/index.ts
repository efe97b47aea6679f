// The workbook that the playground opens on.

import { type Book, sheetOfRows } from "../model/book.ts";
import { univerRuleOf } from "../model/rules.ts";
import { ICE_CREAM } from "./ice-cream.ts";
import { INVOICE_RULES, invoices } from "./invoices.ts";
import { workOrders } from "./work-orders.ts";

export interface Hint {
  text: string;
  /** Its first step: cells to select, and perhaps a fill to give them. */
  step?: { label: string; cells: string; fill?: string };
}

/** What to try on each sheet. */
export const SAMPLE_HINTS: Record<string, Hint> = {
  "Work orders": {
    text: "Give B5 (GW25973) a fill colour with the paint bucket below, then click Detect Formatting.",
    step: { label: "Colour it for me", cells: "B5", fill: "#FFE066" },
  },
  "Ice cream": {
    text: "Select the nine empty cells, E11:G13, then click Complete Cells.",
    step: { label: "Select them for me", cells: "E11:G13" },
  },
  Invoices: {
    text: "Click AutoFormat for the hand-painted column, Find Formulas for a typo, or Simplify Rule in column E.",
  },
};

export function sampleBook(): Book {
  const bills = invoices();
  const billStyle = (row: number, column: number) =>
    bills[row]?.[column] === "Overdue" ? "red" : { 1: "date", 5: "decimals", 6: "decimals" }[column];
  return {
    sheets: [
      sheetOfRows("Work orders", workOrders(), (row, column) => (row === 0 ? "header" : { 2: "decimals" }[column])),
      sheetOfRows("Ice cream", ICE_CREAM, (row) => (ICE_CREAM[row]?.[0] === "Flavour" ? "header" : undefined)),
      sheetOfRows("Invoices", bills, (row, column) => (row === 0 ? "header" : billStyle(row, column))),
    ],
    styles: {
      header: { bl: 1, bg: { rgb: "#E8EFEA" }, bd: { b: { s: 1, cl: { rgb: "#107C41" } } } },
      decimals: { n: { pattern: "#,##0.00" } },
      date: { n: { pattern: "yyyy-mm-dd" } },
      red: { bg: { rgb: "#FFC7CE" } },
    },
    rules: { Invoices: INVOICE_RULES.map((rule, index) => ({ ...univerRuleOf(rule), cfId: `sample-${index}` })) },
    names: [],
  };
}
