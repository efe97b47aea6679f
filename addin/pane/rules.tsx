// The learned rules: for Detect Formatting, after Learn and Apply, and for AutoFormat.

import type { Lesson, Offer, Question } from "../../pkg/smart_format.js";
import { cellArea } from "../areas.ts";
import { run } from "../commands/index.ts";
import { choose, judge } from "../commands/rules.ts";
import { type RuleQuery, SURE, type ViewOf } from "../state.ts";
import { capitalised, CUT_SHORT } from "../words.ts";
import { OfferCard } from "./offer-card.tsx";
import { Action, Button, GoTo, List, Sample, useSession } from "./parts.tsx";

export function RulesView({ view }: { view: ViewOf<"rules"> }) {
  const session = useSession();
  const { query, lessons } = view;
  const painted = lessons.flatMap((lesson) =>
    lesson.offers.filter(() => lesson.handMade > 0).map((offer): [Lesson, Offer] => [lesson, offer]),
  );
  return (
    <>
      {query.painted && painted.length > 0 && (
        <p>This was coloured by hand. A rule gives the same look, and stays right when the data changes.</p>
      )}
      {query.painted && painted.length > 1 && (
        <Action look="primary" run={(job) => choose(job, query, painted)}>
          Replace all {painted.length} with rules
        </Action>
      )}
      <List items={lessons} page={4}>
        {(lesson) => (
          <LessonSection key={`${lesson.title} ${JSON.stringify(lesson.area)}`} view={view} lesson={lesson} />
        )}
      </List>
      {!query.painted && (
        <div class="sf-foot">
          <span class="sf-note">Is a cell coloured that should not be? Select it first.</span>
          <Button onClick={() => run(session, "notThisCell")}>Not this cell</Button>
        </div>
      )}
    </>
  );
}

function LessonSection({ view, lesson }: { view: ViewOf<"rules">; lesson: Lesson }) {
  const { title, area, offers, question, cutShort } = lesson;
  const isUnsure = (offers[0]?.confidence ?? 0) < SURE;
  return (
    <li class="sf-section">
      <div class="sf-heading">
        <h2>{capitalised(title)}</h2>
        <GoTo sheet={view.query.sheet} area={area} />
      </div>
      {offers.length === 0 && <p>No rule fits these examples. Check them for a slip, or colour a few more.</p>}
      {cutShort && <p class="sf-note">{CUT_SHORT}</p>}
      {isUnsure && question && <QuestionCard query={view.query} question={question} />}
      {offers.map((offer, rank) => (
        <OfferCard
          key={`${offer.sentence} ${offer.confidence}`}
          view={view}
          lesson={lesson}
          learned={offer}
          isBest={rank === 0}
        />
      ))}
    </li>
  );
}

function QuestionCard({ query, question: { cell, label, format } }: { query: RuleQuery; question: Question }) {
  const area = cellArea(cell);
  return (
    <div class="sf-card sf-question" role="group" aria-label="A question that would settle it">
      <p>
        Should <GoTo sheet={query.sheet} area={area} /> look like this?
      </p>
      <div class="sf-actions">
        <span role="img" aria-label={label || "An empty cell"}>
          <Sample format={format} text={label} />
        </span>
        <Action run={(job) => judge(job, query, { area, format })}>Yes</Action>
        <Action run={(job) => judge(job, query, { area })}>No</Action>
      </div>
    </div>
  );
}
