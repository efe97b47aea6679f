// Watches the user's own edits, and offers a rule or the rest of a row. It only reads, and never opens the pane.

import type { Area, Lesson } from "../../pkg/smart_format.js";
import { cellArea, height, width, withRows } from "../areas.ts";
import { read } from "../reading.ts";
import type { Job, Session } from "../session.ts";
import { LIKELY, type Place, type Raised } from "../state.ts";
import type { Edit } from "../workbook.ts";
import { isSure } from "./gaps.ts";

/** How long the user must pause before we look. */
const PAUSE_MS = 500;
/** Unasked work reads no more than this. Accepting a suggestion checks it against the whole sheet. */
const MOST_CELLS = 23_000;
const MOST_EDITS = 50;

export function watch(session: Session): void {
  let edits: Edit[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  session.workbook.onEdit((edit) => {
    if (edit.remote || !session.state.preferences.suggestions || session.history.isOwn(edit)) return;
    edits = [...edits.filter(({ sheet }) => sheet === edit.sheet), edit].slice(-MOST_EDITS);
    clearTimeout(timer);
    timer = setTimeout(() => void session.whenIdle((job) => look(job, edit, edits.splice(0))), PAUSE_MS);
  });
  // A command deals with the edits before it, so that they need no suggestion afterwards.
  session.onCommand = () => {
    clearTimeout(timer);
    edits = [];
  };
}

async function look(job: Job, { sheet, area }: Edit, edits: Edit[]): Promise<void> {
  const { session } = job;
  const formatted = edits.filter(({ kind }) => kind === "format").map(({ area }) => area);
  const typed = edits.findLast(({ kind, area }) => kind === "value" && height(area) === 1)?.area;
  const rule = formatted.length > 0 ? await suggestRule(job, { sheet, selection: formatted }, area) : undefined;
  const raised = rule ?? (typed && (await suggestRow(job, { sheet, selection: [typed] }, typed)));
  // Typing goes on while a rule is on offer, and need not take the offer away.
  const stays = session.state.raised?.kind === "rule" && formatted.length === 0 && !raised;
  if (!job.signal.aborted && !stays && session.state.preferences.suggestions)
    session.update({ raised, ...(raised && { notice: undefined }) });
}

/** The top of a long sheet, or else the rows up to the edit. */
function near(used: Area, edit: Area): Area {
  const rows = Math.max(50, Math.floor(MOST_CELLS / width(used)));
  const top = Math.max(used.first.row, Math.min(edit.first.row + 10, used.last.row) - rows + 1);
  return withRows(used, top, Math.min(used.last.row, top + rows - 1));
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

const dismissedRows = new WeakMap<Session, string>();
const rowKey = ({ sheet, selection }: Place) => `${sheet}:${selection[0]?.first.row}`;

async function suggestRow(job: Job, place: Place, typed: Area): Promise<Raised | undefined> {
  if (dismissedRows.get(job.session) === rowKey(place)) return;
  const { scene } = await read(job, (used) => ({ cells: near(used, typed), otherSheets: MOST_CELLS }), place);
  const { gaps } = await job.session.engine.call("fillGaps", scene, job.signal, { typing: true });
  const sure = gaps.filter(({ candidates }) => isSure(candidates[0]));
  const selection = gaps.map(({ cell }) => cellArea(cell));
  return sure.length > 0 ? { kind: "row", place: { ...place, selection }, gaps: sure } : undefined;
}

export function dismiss(session: Session, raised: Raised): void {
  if (raised.kind === "row") dismissedRows.set(session, rowKey(raised.place));
  else session.prefer({ dismissed: [...session.state.preferences.dismissed, ruleKey(raised.lesson)] });
  session.update({ raised: undefined });
}
