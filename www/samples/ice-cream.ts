// Made-up ice-cream sales with nine cells to complete. Total is Jun + Jul + Aug, but no cell says so.

import type { Value } from "../../pkg/smart_format.js";

export const ICE_CREAM: Value[][] = [
  ["Flavour", "Country", "Jun", "Jul", "Aug", "Total", "Profit"],
  ["Vanilla", "UK", 540, 620, 660, 1820, "YES"],
  ["Mango", "UK", 210, 280, 290, 780, "NO"],
  ["Chocolate", "DE", 480, 530, 590, 1600, "YES"],
  ["Pistachio", "DE", 160, 240, 230, 630, "NO"],
  ["Vanilla", "FR", 430, 510, 520, 1460, "YES"],
  ["Mango", "BE", 250, 300, 340, 890, "NO"],
  ["Chocolate", "UK", 590, 640, 710, 1940, "YES"],
  ["Pistachio", "FR", 190, 220, 270, 680, "NO"],
  ["Mango", "DE", 380, 470, 480, 1330, "YES"],
  ["Chocolate", "FR", 460, 550, null, null, null],
  ["Pistachio", "BE", 170, 250, null, null, null],
  ["Vanilla", "BE", 510, 570, null, null, null],
  [],
  ["Flavour", "Minutes"],
  ["Vanilla", 35],
  ["Mango", 50],
  ["Chocolate", 45],
  ["Pistachio", 75],
];
