// Watches the user's own edits, and offers a rule, the rest of a row, or to take a stale mark off an estimate's cell.
// It only reads, and never opens the pane. Accepting a suggestion checks it against the sheet again.

import type { Area, Cell, Lesson } from "../../pkg/smart_format.js";
import { cellArea, formatCell, height } from "../areas.ts";
import { near, read, UNASKED_CELLS } from "../reading.ts";
import type { Job, Session } from "../session.ts";
import { LIKELY, type Place, type Raised, type State } from "../state.ts";
import type { Edit } from "../workbook.ts";
import { isSure } from "./gaps.ts";
import { findStaleMarks } from "./marks.ts";

/** How long the user must pause before we look. */
const PAUSE_MS = 500;
const MOST_EDITS = 50;

export function watch(session: Session): void {
  let edits: Edit[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const afterPause = (work: (job: Job) => Promise<void>) => {
    clearTimeout(timer);
    if (session.state.preferences.suggestions) timer = setTimeout(() => void session.whenIdle(work), PAUSE_MS);
  };
  session.workbook.onEdit((edit) => {
    if (edit.remote || session.history.isOwn(edit)) return;
    edits = [...edits.filter(({ sheet }) => sheet === edit.sheet), edit].slice(-MOST_EDITS);
    afterPause((job) => look(job, edit, edits.splice(0)));
  });
  // A command deals with the edits before it, so that they need no suggestion afterwards.
  session.beforeCommand = () => {
    clearTimeout(timer);
    edits = [];
  };
  // Estimates may have been typed over while the add-in was not running.
  session.afterCommand = () => {
    const place = session.withEstimates;
    if (place && edits.length === 0)
      afterPause(async (job) => raise(job, { raised: await suggestUnmarking(job, place) }));
  };
}

async function look(job: Job, { sheet, area }: Edit, edits: Edit[]): Promise<void> {
  const areasOf = (kind: Edit["kind"]) => edits.filter((edit) => edit.kind === kind).map(({ area }) => area);
  const [formatted, entered] = [areasOf("format"), areasOf("value")];
  const typed = entered.findLast((area) => height(area) === 1);
  let raised = formatted.length > 0 ? await suggestRule(job, { sheet, selection: formatted }, area) : undefined;
  if (typed) raised ??= await suggestRow(job, { sheet, selection: [typed] }, typed);
  if (entered.length > 0) raised ??= await suggestUnmarking(job, { sheet, selection: entered.slice(-1) });
  // Typing goes on while a rule is on offer, and need not take the offer away.
  const stays = job.session.state.raised?.kind === "rule" && formatted.length === 0 && !raised;
  if (!stays) raise(job, { raised, ...(raised && { notice: undefined }) });
}

function raise({ session, signal }: Job, change: Partial<State>): void {
  if (!signal.aborted && session.state.preferences.suggestions) session.update(change);
}

const ruleKey = ({ offers: [top] }: Lesson) => `${top?.record.header ?? ""}:${top?.record.rules.join()}`;

async function suggestRule(job: Job, place: Place, edit: Area): Promise<Raised | undefined> {
  const { engine, state } = job.session;
  const { examples, dismissed } = state.preferences;
  const plan = (used: Area) => ({ cells: near(used, edit), paint: near(used, edit), rules: "brief" as const });
  const { scene } = await read(job, plan, place);
  const { lessons } = await engine.call("findLessons", scene, job.signal, { fewestExamples: examples });
  const lesson = lessons.find((one) => {
    const [top] = one.offers;
    return top && top.confidence > LIKELY && !top.isCurrent && one.handMade > 0 && !dismissed.includes(ruleKey(one));
  });
  return lesson && { kind: "rule", query: place, lesson };
}

const rowKey = ({ sheet, selection }: Place) => `${sheet}:${selection[0]?.first.row}`;

async function suggestRow(job: Job, place: Place, typed: Area): Promise<Raised | undefined> {
  if (job.session.dismissed.has(rowKey(place))) return;
  const { scene } = await read(job, (used) => ({ cells: near(used, typed), otherSheets: UNASKED_CELLS }), place);
  const { gaps } = await job.session.engine.call("fillGaps", scene, job.signal, { typing: true });
  const sure = gaps.filter(({ candidates }) => isSure(candidates[0]));
  const selection = gaps.map(({ cell }) => cellArea(cell));
  return sure.length > 0 ? { kind: "row", place: { ...place, selection }, gaps: sure } : undefined;
}

const markKey = ({ sheet }: Place, cell: Cell) => `${sheet}!${formatCell(cell)}`;

async function suggestUnmarking(job: Job, place: Place): Promise<Raised | undefined> {
  const { stale } = await findStaleMarks(job, place);
  const cells = stale.map(({ cell }) => cell).filter((cell) => !job.session.dismissed.has(markKey(place, cell)));
  return cells.length > 0 ? { kind: "marks", place, cells } : undefined;
}

export function dismiss(session: Session, raised: Raised): void {
  if (raised.kind === "row") session.dismissed.add(rowKey(raised.place));
  else if (raised.kind === "marks") raised.cells.forEach((cell) => session.dismissed.add(markKey(raised.place, cell)));
  else session.prefer({ dismissed: [...session.state.preferences.dismissed, ruleKey(raised.lesson)] });
  session.update({ raised: undefined });
}
