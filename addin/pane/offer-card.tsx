// One suggested rule: its sentence, its picture, and its constants for editing.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Amendment, Lesson, Offer } from "../../pkg/smart_format.js";
import { cellArea } from "../areas.ts";
import { choose } from "../commands/rules.ts";
import type { ViewOf } from "../state.ts";
import { capitalised, count } from "../words.ts";
import { Action, Button, Confidence, GoTo, List, Sample, useSession } from "./parts.tsx";

const TYPING_PAUSE_MS = 150;

interface Props {
  view: ViewOf<"rules">;
  lesson: Lesson;
  learned: Offer;
  isBest: boolean;
}

export function OfferCard({ view, lesson, learned, isBest }: Props) {
  const [showsFormula, setShowsFormula] = useState(false);
  const [isEditing, setIsEditing] = useState(isBest && Boolean(view.editing));
  const [constants, setConstants] = useState<string[][]>();
  const { offer, amendment, problem, isStale } = useAmended(view, lesson, learned, constants);
  const values = constants ?? learned.rules.map((rule) => rule.constants.map(({ value }) => value));
  const isApplied = offer.isCurrent && !amendment;
  const verb = view.query.painted ? "Replace with a rule" : isApplied ? "Keep" : "Apply";
  const apply = (
    <Action
      look={isBest ? "primary" : undefined}
      label={`${verb}: ${offer.sentence}`}
      disabled={Boolean(problem) || isStale}
      run={(job) => choose(job, view.query, [[lesson, offer]], amendment)}
    >
      {verb}
    </Action>
  );

  return (
    <div class={`sf-card ${isApplied ? "applied" : ""}`} role="group" aria-label={learned.sentence}>
      <Summary lesson={lesson} offer={offer}>
        {isApplied && <span class="sf-badge applied">Applied</span>}
        {!amendment && !learned.isAmended && <Confidence probability={offer.confidence} />}
      </Summary>
      {isEditing &&
        learned.rules.map((rule, index) =>
          rule.constants.map(({ label, kind }, place) => (
            <label class="sf-field">
              {capitalised(label)}
              <input
                value={values[index]?.[place]}
                inputMode={kind === "number" ? "decimal" : "text"}
                aria-invalid={Boolean(problem)}
                onInput={({ currentTarget }) =>
                  setConstants(values.with(index, values[index]?.with(place, currentTarget.value) ?? []))
                }
              />
            </label>
          )),
        )}
      {problem && (
        <p class="sf-problem" role="alert">
          {problem}
        </p>
      )}
      {showsFormula && offer.rules.map(({ formula }) => <code class="sf-formula">{formula}</code>)}
      <Slips sheet={view.query.sheet} offer={offer} />
      <div class="sf-actions">
        {!(isApplied && lesson.handMade === 0) && apply}
        {!learned.isAmended && learned.rules.some((rule) => rule.constants.length > 0) && (
          <Button look="subtle" expanded={isEditing} onClick={() => setIsEditing(!isEditing)}>
            Edit
          </Button>
        )}
        <Button look="subtle" expanded={showsFormula} onClick={() => setShowsFormula(!showsFormula)}>
          Formula
        </Button>
      </div>
    </div>
  );
}

/** The offer with the typed constants, worked out from the sheet as it was read. */
function useAmended({ scene, query }: ViewOf<"rules">, lesson: Lesson, learned: Offer, constants?: string[][]) {
  const { engine } = useSession();
  const [result, setResult] = useState<{ offer?: Offer; amendment?: Amendment; problem?: string }>({});
  useEffect(() => {
    if (!constants) return;
    let isLatest = true;
    const amendment = { area: lesson.area, sentence: learned.sentence, constants };
    const options = { painted: query.painted, verdicts: query.verdicts, amendment };
    const preview = async () => {
      const { lessons } = await engine.call("findLessons", scene, new AbortController().signal, options);
      const offer = lessons.flatMap(({ offers }) => offers).find(({ isAmended }) => isAmended);
      if (isLatest) setResult({ offer, amendment });
    };
    const refuse = ({ message }: Error) => isLatest && setResult((last) => ({ ...last, amendment, problem: message }));
    const timer = setTimeout(() => preview().catch(refuse), TYPING_PAUSE_MS);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [constants]);
  return { ...result, offer: result.offer ?? learned, isStale: result.amendment?.constants !== constants };
}

/** The rules in words and as a picture. The children are badges. */
export function Summary({ lesson, offer, children }: { lesson: Lesson; offer: Offer; children: ComponentChildren }) {
  const { rules, coloured, records } = offer;
  return (
    <div class="sf-offer">
      <div>
        {rules.map(({ sentence, format }) => (
          <p class="sf-sentence">
            {rules.length > 1 && <Sample format={format} text="A" />}
            {capitalised(sentence)}
          </p>
        ))}
        <div class="sf-facts">
          {children}
          <span class="sf-note">{`${coloured.toLocaleString("en")} of ${count(records, lesson.wholeRows ? "row" : "cell")}`}</span>
        </div>
      </div>
      <Picture offer={offer} />
    </div>
  );
}

/** A few of the column's cells, and beside them all of it in miniature. */
function Picture({ offer: { picture, strip, rules } }: { offer: Offer }) {
  const formatOf = (rule?: number | null) => rules[rule ?? -1]?.format;
  const names = (isColoured: boolean) =>
    picture
      .filter(({ rule }) => Boolean(formatOf(rule)) === isColoured)
      .map(({ label }) => label || "empty")
      .join(", ") || "none";
  return (
    <div class="sf-picture" role="img" aria-label={`Coloured: ${names(true)}. Plain: ${names(false)}.`}>
      <div class="sf-column">
        {picture.map(({ label, rule }) => (
          <Sample text={label} format={formatOf(rule)} />
        ))}
      </div>
      <div class="sf-strip">
        {strip.map(formatOf).map((format) => (
          <span style={{ background: format && (format.fill ?? format.font ?? "#616161") }} />
        ))}
      </div>
    </div>
  );
}

function Slips({ sheet, offer: { slips } }: { sheet: string; offer: Offer }) {
  if (slips.length === 0) return null;
  return (
    <div class="sf-warning">
      <b>The rule would change {count(slips.length, "cell")}</b>
      <List items={slips} page={5}>
        {({ cell, label, missed }) => (
          <li>
            <GoTo sheet={sheet} area={cellArea(cell)} /> {label || "(empty)"}: probably{" "}
            {missed ? "missed" : "miscoloured"}
          </li>
        )}
      </List>
    </div>
  );
}
