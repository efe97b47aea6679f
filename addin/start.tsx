// The entry point by which a host starts the commands and the pane.

import { render } from "preact";
import { watch } from "./commands/hand-raise.ts";
import { run } from "./commands/index.ts";
import { Engine, unsupported } from "./engine/client.ts";
import { Pane } from "./pane/pane.tsx";
import type { CommandId } from "./ribbon.ts";
import { Session } from "./session.ts";
import type { Shell, Workbook } from "./workbook.ts";

export interface SmartFormat {
  /** Runs a command, and never rejects: the pane says what went wrong. A key press does not open the pane. */
  run(id: CommandId, source?: "click" | "key"): Promise<void>;
  /** Forgets the workbook, for a host that has opened another. */
  reset(): void;
}

/** Draws the pane in `root`, which should be about 320 px wide and have a height. */
export function startSmartFormat(
  workbook: Workbook,
  shell: Shell,
  root: HTMLElement,
  engine = new Engine(),
): SmartFormat {
  const session = new Session(workbook, shell, engine);
  const problem = unsupported();
  if (problem) session.say("error", problem);
  watch(session);
  render(<Pane session={session} />, root);
  return { run: (id, source) => run(session, id, source), reset: () => session.reset() };
}
