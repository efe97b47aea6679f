// What each of the ribbon's commands does.

import { command, type CommandId } from "../ribbon.ts";
import type { Session } from "../session.ts";
import { clearFormatting } from "./clear.ts";
import { findFormulas } from "./findings.ts";
import { completeCells } from "./gaps.ts";
import { autoFormat, detectFormatting, learnAndApply, notThisCell } from "./rules.ts";
import { settings } from "./settings.ts";
import { simplifyRule } from "./simplify.ts";

const ACTIONS = {
  learnAndApply,
  detectFormatting,
  notThisCell,
  autoFormat,
  simplifyRule,
  clearFormatting,
  completeCells,
  findFormulas,
  settings,
};

/** These work on the sheet itself, and need the pane only when they have more to say than "done". */
const QUIET: CommandId[] = ["learnAndApply", "notThisCell", "clearFormatting"];

export async function run(session: Session, id: CommandId, source: "click" | "key" = "click"): Promise<void> {
  if (!QUIET.includes(id)) session.shell.showPane();
  if (id === "showSuggestion") return session.update({ wantsAttention: false });
  await session.perform(command(id).label, ACTIONS[id]);
  const { notice, view } = session.state;
  if (!QUIET.includes(id) || (notice?.tone === "success" && view.kind !== "clear")) return;
  // On the web, opening the pane can stop the keys from working.
  if (source === "key") session.update({ wantsAttention: true });
  else session.shell.showPane();
}
