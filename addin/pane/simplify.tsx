// Simpler and repaired rules, before and after.

import { applyRepair, applySimpler } from "../commands/simplify.ts";
import type { ViewOf } from "../state.ts";
import type { HostRule } from "../workbook.ts";
import { count, CUT_SHORT } from "../words.ts";
import { Action, List, RuleLine } from "./parts.tsx";

function BeforeAndAfter({ before, after }: { before: HostRule[]; after: HostRule[] }) {
  return Object.entries({ Before: before, After: after }).map(([name, rules]) => (
    <>
      <h3>{name}</h3>
      {rules.length === 0 && <p>None is needed: other rules already hide these.</p>}
      <List items={rules} page={3} class="sf-stack">
        {(rule) => <RuleLine rule={rule} />}
      </List>
    </>
  ));
}

export function SimplifyView({ view }: { view: ViewOf<"simplify"> }) {
  const { remove, add, repairs, cutShort } = view.tidying;
  const rulesAt = (indexes: number[]) => indexes.flatMap((index) => view.rules[index] ?? []);
  return (
    <>
      {remove.length > 0 && (
        <div class="sf-card">
          <h2>
            {remove.length > add.length
              ? `${count(remove.length, "rule")} can be ${add.length}`
              : "A shorter way to say it"}
          </h2>
          <p class="sf-note">The colours stay the same, whatever the data. {cutShort && CUT_SHORT}</p>
          <BeforeAndAfter before={rulesAt(remove)} after={add.map(({ rule }) => rule)} />
          <Action look="primary" run={(job) => applySimpler(job, view)}>
            Simplify
          </Action>
        </div>
      )}
      <List items={repairs} page={5} class="sf-stack">
        {(repair) => (
          <li class="sf-card">
            <h2>This rule looks mistaken</h2>
            <p class="sf-warning">{repair.reason}</p>
            <BeforeAndAfter
              before={rulesAt([repair.rule])}
              after={rulesAt([repair.rule]).map((rule) => ({ ...rule, formula: repair.formula }))}
            />
            <Action
              look={remove.length > 0 ? undefined : "primary"}
              label={`Repair to ${repair.formula}`}
              run={(job) => applyRepair(job, view, repair)}
            >
              Repair
            </Action>
          </li>
        )}
      </List>
    </>
  );
}
