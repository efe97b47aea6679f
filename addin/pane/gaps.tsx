// Candidates for the selected empty cells.

import { useMemo, useState } from "preact/hooks";
import type { Candidate, Gap } from "../../pkg/smart_format.js";
import { cellArea, formatCell } from "../areas.ts";
import { accept, type Fill, isSure } from "../commands/gaps.ts";
import type { Place, ViewOf } from "../state.ts";
import { count, CUT_SHORT, percent } from "../words.ts";
import { Action, Button, Confidence, GoTo, List } from "./parts.tsx";

export function firstCandidates(gaps: Gap[]): Fill[] {
  return gaps.map((gap) => [gap, gap.candidates[0]]).filter((fill): fill is Fill => fill[1] !== undefined);
}

export function GapsView({ view: { place, completions } }: { view: ViewOf<"gaps"> }) {
  // The view is drawn again at each step of a command's progress.
  const all = useMemo(() => firstCandidates(completions.gaps), [completions]);
  const sure = useMemo(() => all.filter(([, candidate]) => isSure(candidate)), [all]);
  const unknown = completions.gaps.length - all.length;
  return (
    <>
      <div class="sf-actions">
        {sure.length > 0 && sure.length < all.length && (
          <Action look="primary" run={(job) => accept(job, place, sure)}>
            Accept {sure.length.toLocaleString("en")} sure
          </Action>
        )}
        <Action look={sure.length === all.length ? "primary" : undefined} run={(job) => accept(job, place, all)}>
          Accept all{all.length > 1 && ` ${all.length.toLocaleString("en")}`}
        </Action>
      </div>
      {sure.length < all.length && <p class="sf-note">Estimates go on the sheet in purple italics.</p>}
      {unknown > 0 && <p class="sf-note">There is no basis for a guess about {count(unknown, "other cell")}.</p>}
      {completions.cutShort && <p class="sf-note">{CUT_SHORT}</p>}
      <List items={all} page={20} class="sf-stack">
        {([gap]) => <GapCard key={formatCell(gap.cell)} place={place} gap={gap} />}
      </List>
    </>
  );
}

function GapCard({ place, gap }: { place: Place; gap: Gap }) {
  const [showsAll, setShowsAll] = useState(false);
  const { cell, title, candidates, intervals } = gap;
  return (
    <li class="sf-card">
      <div class="sf-heading">
        <h2>{title || "Cell"}</h2>
        <GoTo sheet={place.sheet} area={cellArea(cell)} />
      </div>
      {candidates.slice(0, showsAll ? undefined : 1).map((candidate, rank) => (
        <div class="sf-candidate">
          <div class="sf-heading">
            <div class="sf-facts">
              <span class={`sf-value ${isSure(candidate) ? "" : "estimate"}`}>{candidate.display}</span>
              {isSure(candidate) ? (
                <Confidence probability={candidate.probability} />
              ) : (
                <span class="sf-badge estimate">Estimate</span>
              )}
            </div>
            <Action
              label={`Accept ${candidate.display} for ${formatCell(cell)}`}
              run={(job) => accept(job, place, [[gap, candidate]])}
            >
              Accept
            </Action>
          </div>
          {!isSure(candidate) && <div>{odds(candidate, intervals[rank])}</div>}
          <div class="sf-note">{candidate.reason}</div>
          {candidate.formula && <code>{candidate.formula}</code>}
        </div>
      ))}
      {candidates.length > 1 && (
        <Button look="link" expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show ${count(candidates.length - 1, "other candidate")}`}
        </Button>
      )}
    </li>
  );
}

const odds = ({ probability }: Candidate, interval?: string | null) =>
  interval ? `${percent(probability)} likely to be ${interval}` : `${percent(probability)} likely to be right`;
