// Learn and Apply, Detect Formatting, Not This Cell and AutoFormat: the commands that learn rules.

import type { Amendment, Area, Lesson, Offer, Verdict } from "../../pkg/smart_format.js";
import { intersect, join } from "../areas.ts";
import type { Job } from "../session.ts";
import { type RuleQuery, SURE } from "../state.ts";
import { count, SHEET_CHANGED } from "../words.ts";
import { changeFor, type Choice, readForRules, type Study, study } from "./study.ts";

const NO_EXAMPLES =
  "There are no examples in the selected columns. Colour a cell or two below the header, then try again.";

function show({ session }: Job, { query, reading, lessons }: Study, editing?: boolean): void {
  session.update({
    view: lessons.length > 0 ? { kind: "rules", query, scene: reading.scene, lessons, editing } : { kind: "home" },
  });
}

export async function detectFormatting(job: Job, query?: RuleQuery, editing?: boolean): Promise<void> {
  const found = await study(job, await readForRules(job, query), query);
  show(job, found, editing);
  if (found.lessons.length === 0) job.session.say("info", NO_EXAMPLES);
}

export async function autoFormat(job: Job): Promise<void> {
  const found = await study(job, await readForRules(job), { painted: true });
  show(job, found);
  if (found.lessons.length > 0) return;
  job.session.say("info", "No column here is coloured by hand all the way down in a way that a rule explains.");
}

export async function learnAndApply(job: Job): Promise<void> {
  await applyBest(job, await study(job, await readForRules(job)));
}

/** Adds what the user said about some cells. A rule that we have there is replaced, and otherwise new ones are listed. */
export async function judge(job: Job, query: RuleQuery, verdict: Verdict): Promise<void> {
  const verdicts = [...(query.verdicts ?? []), verdict];
  await refine(job, await study(job, await readForRules(job, query), { ...query, verdicts }), [verdict.area]);
}

export async function notThisCell(job: Job): Promise<void> {
  const { view } = job.session.state;
  const reading = await readForRules(job);
  const { selection, sheet } = reading.place;
  // A selection that spans filtered rows means the cells that are seen.
  const spanned = selection.flatMap((area) => (reading.sheet.used && intersect(area, reading.sheet.used)) ?? []);
  if (spanned.some(({ first, last }) => last.row > first.row + 1)) {
    const { hiddenRows } = await reading.sheet.read({ layout: spanned.reduce(join) }, job);
    reading.scene = { ...reading.scene, hiddenRows };
  }
  const pending = view.kind === "rules" && view.query.sheet === sheet ? (view.query.verdicts ?? []) : [];
  const found = await study(job, reading, { verdicts: [...pending, ...selection.map((area) => ({ area }))] });
  await refine(job, found, selection);
}

async function refine(job: Job, found: Study, judged: Area[]): Promise<void> {
  const isJudged = (lesson: Lesson) => judged.some((area) => intersect(area, lesson.area));
  const lessons = found.lessons.filter(isJudged);
  if (lessons.length === 0)
    return job.session.say("info", "Select a cell that one of Smart Format's rules colours, then try again.");
  if (!lessons.some(({ earlier }) => earlier.length > 0)) return show(job, found);
  await applyBest(job, found, isJudged);
}

/** Without new examples, a rule that the user chose must not give way to our favourite. */
async function applyBest(job: Job, found: Study, isDue = ({ handMade }: Lesson) => handMade > 0): Promise<void> {
  const { session } = job;
  const due = found.lessons.filter(isDue);
  const choices = due.flatMap((lesson) =>
    lesson.offers
      .slice(0, 1)
      .map((offer) => ({ lesson, offer, lifts: offer.confidence >= SURE && offer.slips.length === 0 })),
  );
  if (choices.length === 0) {
    show(job, found);
    if (found.lessons.length === 0) return session.say("info", NO_EXAMPLES);
    if (due.length > 0) return session.say("info", "No rule fits these examples, so nothing was changed.");
    return session.say(
      "info",
      "The rule here is already applied. To change it, colour another cell or use Not This Cell.",
    );
  }
  await apply(job, found, choices);
  if (choices.some(({ lifts }) => !lifts) || choices.length < due.length) session.update({ wantsAttention: true });
}

/** Applies offers that the pane showed, if the sheet as it is now still gives them. */
export async function choose(
  job: Job,
  query: RuleQuery,
  shown: [Lesson, Offer][],
  amendment?: Amendment,
): Promise<void> {
  const found = await study(job, await readForRules(job, query), query, amendment);
  const looks = ({ rules }: Offer) => JSON.stringify(rules.map(({ format }) => format));
  const choices = shown.flatMap(([{ title, area }, wanted]) => {
    const lesson = found.lessons.find((now) => now.title === title && intersect(now.area, area));
    const offer = lesson?.offers.find((now) => now.sentence === wanted.sentence && looks(now) === looks(wanted));
    return lesson && offer ? [{ lesson, offer, lifts: true }] : [];
  });
  if (choices.length < shown.length) {
    show(job, amendment ? await study(job, found.reading, query) : found);
    return job.session.say("info", SHEET_CHANGED);
  }
  await apply(job, found, choices);
  // The pane is open, so the offer to start with the workbook has been seen.
  job.session.prefer({ askedAutoStart: true });
}

async function apply(job: Job, found: Study, choices: Choice[]): Promise<void> {
  const { session } = job;
  const [only] = choices.length === 1 ? choices : [];
  const label = only ? `rule for ${only.lesson.title}` : `rules for ${count(choices.length, "column")}`;
  await session.history.commit(job, found.reading, label, changeFor(found, choices));

  const lessons = found.lessons.map((lesson) => {
    const choice = choices.find((one) => one.lesson === lesson);
    if (!choice) return lesson;
    const offers = lesson.offers.map((offer) => ({ ...offer, isCurrent: offer === choice.offer }));
    return choice.lifts ? { ...lesson, offers, handMade: 0, question: undefined } : { ...lesson, offers };
  });
  // Verdicts on the lessons that were applied are in the workbook now.
  const verdicts = found.query.verdicts?.filter(
    ({ area }) => !choices.some(({ lesson }) => intersect(lesson.area, area)),
  );
  show(job, { ...found, lessons, query: { ...found.query, verdicts } });
  const reach = only && count(only.offer.coloured, only.lesson.wholeRows ? "row" : "cell");
  session.say("success", reach ? `The rule is applied, and colours ${reach}.` : `Applied ${label}.`);
  if (session.shell.autoStart && !session.state.preferences.askedAutoStart && choices.some(({ lifts }) => lifts)) {
    session.update({ offersAutoStart: true });
  }
}
