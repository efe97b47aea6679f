// The `measure` fixture: one row of a table for each command that is run in the fake Excel.
// The fake answers from another process, so its time is in `ms` but never in the pane's tasks.

import { expect, test as base } from "../../tests/browser/excel/excel.ts";
import { longest, time } from "./stopwatch.ts";

type Measure = (name: string, step: () => Promise<unknown>, outcome: RegExp) => Promise<void>;

export const test = base.extend<{ measure: Measure }>({
  async measure({ excel, page }, use, { title }) {
    page.setDefaultTimeout(900_000);
    const results: Record<string, object> = {};
    await use(async (name, step, outcome) => {
      excel.roundTrips = excel.undoSteps = 0;
      const { ms, tasks } = await time(page, step, { settle: () => excel.settle() });
      await expect(page.locator(".sf")).toContainText(outcome);
      results[name] = {
        trips: excel.roundTrips,
        "undo steps": excel.undoSteps,
        ms,
        "longest task, ms": longest(tasks),
      };
    });
    console.log(title);
    console.table(results);
  },
});
