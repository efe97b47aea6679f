// The sheet's hidden formulas, and the cells that break them.

import type { Finding } from "../../pkg/smart_format.js";
import { cellArea, join, parseRange } from "../areas.ts";
import { highlightBreaks, restoreFormulas } from "../commands/findings.ts";
import type { ViewOf } from "../state.ts";
import { capitalised, count, CUT_SHORT } from "../words.ts";
import { Action, GoTo, List } from "./parts.tsx";

export function FindingsView({ view }: { view: ViewOf<"findings"> }) {
  return (
    <>
      {view.cutShort && <p class="sf-note">{CUT_SHORT}</p>}
      <List items={view.findings} page={15} class="sf-stack">
        {(finding) => <FindingCard view={view} finding={finding} />}
      </List>
    </>
  );
}

function FindingCard({ view, finding }: { view: ViewOf<"findings">; finding: Finding }) {
  const { text, range, formula, breaks, restorable, highlight, isHighlighted } = finding;
  const { sheet } = view.place;
  return (
    <li class="sf-card">
      <h2>{capitalised(text)}</h2>
      <div class="sf-facts">
        <GoTo sheet={sheet} area={parseRange(range).reduce(join)} />
        {formula && <code>{formula}</code>}
        {isHighlighted && <span class="sf-badge applied">Breaks are highlighted</span>}
      </div>
      {breaks.length > 0 && (
        <div class="sf-warning">
          <b>
            {count(breaks.length, "cell")} {breaks.length === 1 ? "breaks" : "break"} it
          </b>
          <List items={breaks} page={5}>
            {({ cell, found, expected }) => (
              <li>
                <GoTo sheet={sheet} area={cellArea(cell)} /> is {found || "empty"}
                {expected && `, where ${expected} was expected`}
              </li>
            )}
          </List>
        </div>
      )}
      <div class="sf-actions">
        {restorable > 0 && (
          <Action label={`Restore formulas in ${range}`} run={(job) => restoreFormulas(job, view, finding)}>
            Restore formulas
          </Action>
        )}
        {highlight && !isHighlighted && (
          <Action label={`Highlight breaks in ${range}`} run={(job) => highlightBreaks(job, view, finding)}>
            Highlight breaks
          </Action>
        )}
      </div>
    </li>
  );
}
