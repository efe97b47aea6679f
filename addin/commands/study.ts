// Reads a sheet's examples, learns from them, and turns the chosen offers into a change.

import type { Amendment, Lesson, Lessons, Offer } from "../../pkg/smart_format.js";
import { amended } from "../memory.ts";
import { read, type Reading } from "../reading.ts";
import type { Job } from "../session.ts";
import { LIKELY, type RuleQuery } from "../state.ts";
import type { Change } from "../workbook.ts";

export interface Study extends Lessons {
  reading: Reading;
  query: RuleQuery;
}

export interface Choice {
  lesson: Lesson;
  offer: Offer;
  /** Take the examples' hand-made formats off, so that the rule alone colours. */
  lifts: boolean;
}

export const readForRules = (job: Job, earlier?: RuleQuery) =>
  read(job, (used) => ({ cells: used, paint: used, rules: "brief" }), earlier);

export async function study(
  job: Job,
  reading: Reading,
  asked: Partial<RuleQuery> = {},
  amendment?: Amendment,
): Promise<Study> {
  const query = { ...reading.place, painted: asked.painted ?? false, verdicts: asked.verdicts ?? [] };
  const options = { painted: query.painted, verdicts: query.verdicts, amendment };
  const learn = () => job.session.engine.call("findLessons", reading.scene, job.signal, options);
  let answer = await learn();
  // Listing merged cells costs a round trip, and has wiped Excel's undo, so it is done only where it matters.
  if (answer.maybeMerged) {
    const { merged } = await reading.sheet.read({ layout: answer.maybeMerged }, job);
    reading.scene = { ...reading.scene, merged };
    if (merged.length > 0) answer = await learn();
  }
  if (query.painted) {
    const best = answer.lessons.map((lesson) => ({
      ...lesson,
      offers: lesson.offers.slice(0, 1),
      question: undefined,
    }));
    answer.lessons = best.filter(({ offers }) => (offers[0]?.confidence ?? 0) >= LIKELY);
  }
  return { ...answer, reading, query };
}

/** Our rules go below the user's own, so that they never hide one. */
export function changeFor({ reading, records, rowRules }: Study, choices: Choice[]): Change {
  const removeRules = choices.flatMap(({ lesson }) => lesson.replaces).sort((a, b) => a - b);
  const kept = [...reading.rules.keys()].filter((index) => !removeRules.includes(index));
  const rulesOf = (forRows: boolean) =>
    choices
      .filter(({ lesson }) => lesson.wholeRows === forRows)
      .flatMap(({ offer }) => offer.rules.map(({ formula, format }) => ({ range: offer.range, formula, format })));
  const [forColumns, forRows] = [rulesOf(false), rulesOf(true)];
  const aboveRows = kept.findLastIndex((index) => !rowRules.includes(index)) + 1;
  const replaced = choices.flatMap(({ lesson }) => lesson.earlier);
  return {
    removeRules,
    addRules: [
      ...forColumns.map((rule, index) => ({ rule, at: aboveRows + index })),
      ...forRows.map((rule, index) => ({ rule, at: kept.length + forColumns.length + index })),
    ],
    restyle: choices.flatMap(({ lesson, lifts }) => lesson.lifts.filter(({ rejected }) => lifts || rejected)),
    memory: amended(reading.memory, {
      records: [
        ...records.filter((_, index) => !replaced.includes(index)),
        ...choices.map(({ offer, lifts }) => (lifts ? offer.record : offer.recordIfLeft)),
      ],
    }),
  };
}
