// Made-up sheets for the tests.

import type { Page } from "@playwright/test";
import type { Value } from "../../../pkg/smart_format.js";
import { seeded } from "../../../www/samples/random.ts";
import { workOrders } from "../../../www/samples/work-orders.ts";
import type { FakeSheet } from "./fake/sheet.ts";

export const [YELLOW, GREEN, RED] = ["#FFFF00", "#92D050", "#FF7C80"];

const OPENING: Value[][] = [
  ["Service", "WO", "Hours", "District", "Rush"],
  ["Assess", "BD51207", 0.5, "North", "_"],
  ["Replace", "AN38816-F", 1, "South", "_"],
  ["Deliver", "GW44190-T", 0.25, "Central", "_"],
  ["Deliver", "GW25973", 0.75, "South", "_"],
  ["Deliver", "AN20458", 0.25, "Northwest", "Yes"],
];

/** Work orders under a header, with columns of noise beyond the fifth. */
export function orders(rows = 60, columns = 5): Value[][] {
  const rest = workOrders().slice(OPENING.length);
  return Array.from({ length: rows + 1 }, (_, row) => [
    ...(OPENING[row] ?? rest[row % rest.length]!),
    ...Array.from({ length: columns - 5 }, (_, extra) =>
      row === 0 ? `Cost ${extra + 1}` : (row * (extra + 7) ** 2) % 997,
    ),
  ]);
}

/** Amount is Quantity times Price, in values. */
export function bills(rows = 30): Value[][] {
  const items = Object.entries({ Desk: 240, Chair: 85, Lamp: 32.5, Shelf: 64 });
  const { pick, between } = seeded(90_210_733);
  const bill = (_: unknown, index: number) => {
    const [[item, price], quantity] = [index === 0 ? items[0]! : pick(items), between(1, 23)];
    return [item, quantity, price, quantity * price];
  };
  return [["Item", "Quantity", "Price", "Amount"], ...Array.from({ length: rows }, bill)];
}

/** The addresses of a column's records that pass a test. */
export function where(sheet: FakeSheet, letter: string, test: (text: string) => boolean): string[] {
  const texts = sheet.rows.map((row) => row[letter.charCodeAt(0) - 65]?.value);
  return texts.flatMap((value, row) =>
    row > 0 && value != null && test(String(value)) ? [`${letter}${row + 1}`] : [],
  );
}

export const isDeliver = (text: string) => text === "Deliver";
export const isPlainGw = (text: string) => text.startsWith("GW") && !text.includes("-");
export const customRule = (formula: string, fill: string) => ({ "rule/formula": formula, "format/fill/color": fill });

/** Clicks a button of the pane, and waits for the command that it starts. */
export async function act(page: Page, name: string | RegExp): Promise<void> {
  await page.getByRole("button", { name }).first().click();
  await page.locator('.sf[aria-busy="false"]').waitFor();
}
