// 1,000 made-up work orders, for learning rules.

import type { Value } from "../../pkg/smart_format.js";
import { seeded } from "./random.ts";

const SERVICES = ["Deliver", "Deliver", "Assess", "Assess", "Replace", "Repair", "Install"];
const DISTRICTS = ["North", "South", "Central", "West", "East", "Northwest"];
const HOURS = [0.25, 0.25, 0.25, 0.5, 0.5, 0.75, 1, 1.5, 2.25, 4.5];

/** Above GW25973 lie a GW code with a dash and a code of another kind without one, so one example says much. */
const OPENING: Value[][] = [
  ["Service", "WO", "Hours", "District", "Rush"],
  ["Deliver", "GW41870-T", 0.5, "North", "_"],
  ["Repair", "AN30264", 1.5, "Central", "Yes"],
  ["Assess", "GW17358-F", 0.25, "South", "_"],
  ["Deliver", "GW25973", 0.75, "North", "_"],
];

export function workOrders(): Value[][] {
  const { between, pick } = seeded(20_240_667);
  const order = () => [
    pick(SERVICES),
    pick(["GW", "GW", "GW", "AN", "AN", "BD"]) + between(10_000, 59_999) + pick(["", "", "", "-T", "-F"]),
    pick(HOURS),
    pick(DISTRICTS),
    pick(["_", "_", "Yes"]),
  ];
  return [...OPENING, ...Array.from({ length: 1001 - OPENING.length }, order)];
}
