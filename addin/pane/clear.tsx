// Asks before clearing what is not ours.

import { clearOthers } from "../commands/clear.ts";
import type { ViewOf } from "../state.ts";
import { count } from "../words.ts";
import { Action, Button, List, RuleLine, useSession } from "./parts.tsx";

export function ClearView({ view }: { view: ViewOf<"clear"> }) {
  const session = useSession();
  const rules = view.theirs.flatMap((index) => view.rules[index] ?? []);
  return (
    <>
      <p>The selection has formatting that Smart Format did not make. It stays unless you say so.</p>
      {rules.length > 0 && (
        <div class="sf-card">
          <h2>{count(rules.length, "other rule")}</h2>
          <List items={rules} page={5} class="sf-stack">
            {(rule) => <RuleLine rule={rule} />}
          </List>
          <p class="sf-note">A rule is removed from all its cells, selected or not.</p>
          <Action run={(job) => clearOthers(job, view, "rules")}>Remove {count(rules.length, "rule")}</Action>
        </div>
      )}
      {view.paintedCells > 0 && (
        <div class="sf-card">
          <h2>{count(view.paintedCells, "cell")} formatted by hand</h2>
          <p class="sf-note">Fills, font colours, bold, italic, underline and strikethrough.</p>
          <Action run={(job) => clearOthers(job, view, "paint")}>Clear {count(view.paintedCells, "cell")}</Action>
        </div>
      )}
      <Button look="primary" onClick={() => session.update({ view: { kind: "home" }, notice: undefined })}>
        Keep the rest
      </Button>
    </>
  );
}
