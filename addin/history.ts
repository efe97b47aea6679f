// Every change to a workbook goes through here, so that each can be taken back exactly.

import type { Area, Cell, Format, Grid } from "../pkg/smart_format.js";
import { cellArea, cellsOf, hull, intersect, join, parseRange } from "./areas.ts";
import { formulaFinder, paintFinder, valueAt } from "./lookups.ts";
import { paced } from "./pace.ts";
import type { Reading } from "./reading.ts";
import { same } from "./same.ts";
import type { Job, Session } from "./session.ts";
import type { Change, Contents, Edit, Entry, HostRule, Sheet } from "./workbook.ts";

const MOST_STEPS = 50;
/** Excel's format events do not say who caused them, so for this long those on cells that we wrote count as ours. */
export const ECHO_MS = 2_000;
/** Each of many writes may echo, and looking each up among all of them would be slow. */
const MOST_ECHO_AREAS = 100;
const PARTS = ["fill", "font", "bold", "italic", "underline", "strikethrough"] as const;

interface Step {
  label: string;
  sheet: string;
  change: Change;
  removed: { rule: HostRule; at: number }[];
  memoryBefore: string;
  /** The cells as they were, by which a sort or an inserted row is noticed. Filled cells tell that themselves. */
  grid?: Grid;
}

export class History {
  private steps: Step[] = [];
  private echo?: { sheet: string; areas: Area[]; ranges: Area[]; until: number };

  constructor(private readonly session: Session) {}

  /** Makes a change to a sheet that has just been read. One that fails part way is taken back. */
  async commit(job: Job, { sheet, rules, grid }: Reading, label: string, change: Change): Promise<void> {
    const removed = (change.removeRules ?? []).flatMap((at) => (rules[at] ? [{ rule: rules[at], at }] : []));
    const step: Step = { label, sheet: sheet.id, change, removed, memoryBefore: sheet.memory ?? "" };
    if (change.restyle?.length && !change.cells) step.grid = grid;
    this.beginWriting(job);
    try {
      await this.write(sheet, change, removed);
    } catch (error) {
      await this.takeBack(job, step, rules).catch(() => {});
      throw error;
    }
    this.steps = [...this.steps, step].slice(-MOST_STEPS);
    this.publish();
  }

  async undo(job: Job): Promise<void> {
    const step = this.steps.at(-1);
    if (!step) return;
    this.beginWriting(job);
    const isUndone = await this.takeBack(job, step);
    this.steps.pop();
    this.publish();
    this.session.update({ view: { kind: "home" }, offersAutoStart: false });
    if (isUndone) return this.session.say("success", `Undone: ${step.label}.`);
    const advice = "Nothing was changed. Excel's own Undo (Ctrl+Z) may still reach it.";
    this.session.say("error", `“${step.label}” cannot be undone exactly, as those cells have changed since. ${advice}`);
  }

  clear(): void {
    this.steps = [];
    this.publish();
  }

  isOwn({ sheet, area }: Edit): boolean {
    if (this.echo?.sheet !== sheet || performance.now() > this.echo.until) return false;
    // A rule's range is most of a column, where the user's next example may well be.
    const isRange = (range: Area) => same(range, area);
    return this.echo.ranges.some(isRange) || this.echo.areas.some((written) => intersect(written, area));
  }

  private publish(): void {
    this.session.update({ undoable: this.steps.at(-1)?.label });
  }

  private beginWriting(job: Job): void {
    job.signal.throwIfAborted();
    this.session.update({ busy: { label: "Writing to the sheet" } });
  }

  private async write(sheet: Sheet, change: Change, removed: Step["removed"]): Promise<void> {
    const ranges = [...(change.addRules ?? []), ...removed].flatMap(({ rule }) => parseRange(rule.range));
    const echo = { sheet: sheet.id, areas: await touched(change), ranges, until: Infinity };
    this.echo = echo;
    await sheet.write(change).finally(() => (echo.until = performance.now() + ECHO_MS));
  }

  /** Given the rules from before a failed write, takes back whatever part of it was made. Otherwise all or nothing. */
  private async takeBack(job: Job, step: Step, rulesBefore?: HostRule[]): Promise<boolean> {
    const sheet = await this.session.workbook.sheet(step.sheet);
    const { change } = step;
    const bounds = hull(await touched(change));
    const rules = change.addRules || change.removeRules ? "full" : undefined;
    const now = await sheet.read({ cells: bounds, paint: change.restyle?.length ? bounds : undefined, rules }, job);
    const back = await reversal(step, now, rulesBefore);
    const parts = ["cells", "restyle"] as const;
    const isWhole = parts.every((part) => back[part]?.length === (change[part]?.length ?? 0));
    if (!rulesBefore && !(isWhole && back.removeRules?.length === (change.addRules?.length ?? 0))) return false;
    const memory = change.memory === (sheet.memory ?? "") ? step.memoryBefore : undefined;
    await this.write(sheet, { ...back, memory }, change.addRules ?? []);
    return true;
  }
}

/** A few areas that hold every cell of a change. */
async function touched({ restyle = [], cells = [] }: Change): Promise<Area[]> {
  let areas: Area[] = [];
  const add = (area: Area) => {
    if (areas.push(area) > MOST_ECHO_AREAS) areas = [areas.reduce(join)];
  };
  await paced(restyle, ({ area }) => add(area));
  await paced(cells, ({ cell }) => add(cellArea(cell)));
  return areas;
}

const turned = <Part extends { from: unknown; to: unknown }>(part: Part): Part => ({
  ...part,
  from: part.to,
  to: part.from,
});

/** The change that takes back those parts of a step which still stand as it left them. */
async function reversal({ change, removed, grid }: Step, now: Contents, rulesBefore?: HostRule[]): Promise<Change> {
  const [formulaAt, paintAt] = [await formulaFinder(now.grid), await paintFinder(now.paint)];
  const holds = (cell: Cell, { formula, value }: Entry) =>
    formula ? spelling(formulaAt(cell)) === spelling(formula) : !formulaAt(cell) && valueAt(now.grid, cell) === value;
  const shows = (cell: Cell, from: Format, to: Format) =>
    (!grid || valueAt(now.grid, cell) === valueAt(grid, cell)) &&
    PARTS.every((part) => from[part] === to[part] || paintAt(cell)[part] === to[part]);
  return {
    cells: await paced(change.cells ?? [], (part) => (holds(part.cell, part.to) ? turned(part) : undefined)),
    restyle: await paced(change.restyle ?? [], (part) =>
      [...cellsOf(part.area)].every((cell) => shows(cell, part.from, part.to)) ? turned(part) : undefined,
    ),
    ...(rulesBefore
      ? restoring(rulesBefore, removed, change, now.rules)
      : { removeRules: find(change.addRules, now.rules), addRules: removed }),
  };
}

/** After a failed write: our new rules go, and rules that are missing come back. */
function restoring(before: HostRule[], removed: Step["removed"], change: Change, now: HostRule[]): Change {
  const surplus = new Map<string, number>();
  for (const rule of now) surplus.set(identity(rule), (surplus.get(identity(rule)) ?? 0) + 1);
  for (const rule of before) surplus.set(identity(rule), (surplus.get(identity(rule)) ?? 0) - 1);
  const settles =
    (sign: number) =>
    ({ rule }: { rule: HostRule }) => {
      const extra = surplus.get(identity(rule)) ?? 0;
      if (Math.sign(extra) !== sign) return false;
      surplus.set(identity(rule), extra - sign);
      return true;
    };
  // A new rule comes after an equal one that it was to replace.
  const added = change.addRules?.filter(settles(1)).map(({ rule }) => ({ rule, at: now.length }));
  return { removeRules: find(added, now), addRules: removed.filter(settles(-1)) };
}

/** Where these rules are now. Of equal rules, the one nearest to its old place is taken. */
function find(added: Change["addRules"] = [], rules: HostRule[]): number[] {
  const places = new Map<string, number[]>();
  rules.forEach((rule, index) => places.set(identity(rule), [...(places.get(identity(rule)) ?? []), index]));
  const found = added.flatMap(({ rule, at }) => {
    const equal = places.get(identity(rule))?.sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
    return equal?.splice(0, 1) ?? [];
  });
  return found.sort((a, b) => a - b);
}

/** A host may respell a formula, and a table that grows stretches its rules. */
function identity({ range, formula, format }: HostRule): string {
  return JSON.stringify([parseRange(range)[0]?.first, spelling(formula), PARTS.map((part) => format[part] || null)]);
}

const spelling = (formula = "") => formula.replace(/[\s']/g, "").toUpperCase();
