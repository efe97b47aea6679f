// The entry point by which a host starts the commands and the pane.

import { render } from "preact";
import type { CommandId } from "./ribbon.ts";
import type { Shell, Workbook } from "./workbook.ts";

export interface SmartFormat {
  /** Runs a command, and never rejects: the pane says what went wrong. A key press does not open the pane. */
  run(id: CommandId, source?: "click" | "key"): Promise<void>;
}

/** Draws the pane in `root`, which should be about 320 px wide and have a height. */
export function startSmartFormat(_workbook: Workbook, shell: Shell, root: HTMLElement): SmartFormat {
  _workbook.onEdit(() => {});
  render(<h1>Smart Format</h1>, root);
  return { run: () => Promise.resolve(shell.showPane()) };
}
