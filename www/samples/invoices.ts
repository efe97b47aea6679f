// Made-up invoices as people keep them: painted by hand, with pasted rules, values for formulas and one typo.

import type { HostRule } from "../../addin/workbook.ts";
import type { Value } from "../../pkg/smart_format.js";
import { seeded } from "./random.ts";

const CUSTOMERS = ["Alder & Finch", "Birchwood", "Copperline", "Dunmore Foods", "Eastgate", "Fernhill"];
const PRICES = { Desk: 240, Chair: 85, Lamp: 32.5, Shelf: 64, Cabinet: 150 };
const FIRST_DAY = 45_663;
const ROW_WITH_TYPO = 11;

export function invoices(): Value[][] {
  const { between, pick } = seeded(7_300_451);
  const invoice = (_: unknown, index: number) => {
    const [item, price] = pick(Object.entries(PRICES));
    const quantity = between(1, 24);
    const amount = quantity * price + (index + 1 === ROW_WITH_TYPO ? 90 : 0);
    const status = pick(["Paid", "Paid", "Paid", "Sent", "Overdue"]);
    return [`INV-${1041 + index}`, FIRST_DAY + 2 * index, pick(CUSTOMERS), item, quantity, price, amount, status];
  };
  const header = ["Invoice", "Date", "Customer", "Item", "Quantity", "Price", "Amount", "Status"];
  return [header, ...Array.from({ length: 40 }, invoice)];
}

/** One rule that pasting has broken into pieces, and one that says too much. */
export const INVOICE_RULES: HostRule[] = [
  { range: "E2:E14", formula: "=E2>=20", format: { fill: "#DDEBF7" } },
  { range: "E15:E27", formula: "=E15>=20", format: { fill: "#DDEBF7" } },
  { range: "E28:E41", formula: "=NOT(E28<20)", format: { fill: "#DDEBF7" } },
  { range: "G2:G41", formula: "=IF(AND(G2>1000,G2>2500),TRUE,FALSE)", format: { bold: true } },
];
