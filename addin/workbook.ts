// All that the commands and the pane know about a spreadsheet. Excel and the playground each implement it.
// Cells and areas are positions on the sheet, counted from zero at A1.

import type { Area, Cell, Format, Grid, SheetRule, Value } from "../pkg/smart_format.js";

export interface Workbook {
  /** A sheet as it is now: the active one, or the one with this id. */
  sheet(id?: string): Promise<Sheet>;
  /** Reports changes to values and hand-made formats, whoever makes them. */
  onEdit(listener: (edit: Edit) => void): void;
}

export interface Sheet {
  /** Stays the same while the file is open. */
  id: string;
  /** The smallest area that holds every value and formula. An empty sheet has none. */
  used?: Area;
  /** The selected areas, which may be whole columns. Empty unless this is the active sheet. */
  selection: Area[];
  /** What the last change's `memory` stored for this sheet. */
  memory?: string;
  read(request: ReadRequest, task?: Task): Promise<Contents>;
  /** Makes the change, as one step of the host's own undo where it can. A refusal is an Error in plain words. */
  write(change: Change): Promise<void>;
  /** Activates the sheet, selects the area and scrolls to it. */
  select(area: Area): Promise<void>;
}

export interface ReadRequest {
  /** Where to read values, number formats and formulas. */
  cells?: Area;
  /** Where to read hand-made formats. */
  paint?: Area;
  /** Read the conditional formats. "brief" may leave out `formula` and `native` unless the rule is a plain formula. */
  rules?: "brief" | "full";
  /** Where to look for hidden rows and merged cells. */
  layout?: Area;
  /** Give `grid.otherSheets` too, skipping sheets that would take them past this many cells in all. */
  otherSheets?: number;
}

/** What was not asked for is empty. */
export interface Contents {
  /** Exactly the area asked for, with `origin`, `numberFormats`, `formulas` and `date1904`. */
  grid: Grid;
  /** Areas do not overlap. No fill, a white fill and black text are plain, and plain cells are left out. */
  paint: Paint[];
  /** Every rule of the sheet, in priority order. */
  rules: HostRule[];
  /** Rows hidden by hand or by a filter. */
  hiddenRows: number[];
  merged: Area[];
}

/** Cells that share a hand-made format. Colours are `#RRGGBB` in capitals. What rules show is no part of it. */
export interface Paint {
  area: Area;
  format: Format;
}

/**
 * `range` has no sheet name or dollar signs, and is empty where the host cannot read the rule.
 * A rule whose look `Format` cannot express has no `formula`.
 */
export interface HostRule extends SheetRule {
  /** The host's own description, from which `write` restores the rule exactly. Rules that we make have none. */
  native?: unknown;
}

/** Each part names what it replaces, so a change can be turned round. */
export interface Change {
  /** Indexes into the sheet's rules before the change, ascending. */
  removeRules?: number[];
  /** `at` is the rule's index after the change, ascending. */
  addRules?: { rule: HostRule; at: number }[];
  /** Sets the parts of a hand-made format in which `to` differs from `from`, and no others. */
  restyle?: { area: Area; from: Format; to: Format }[];
  cells?: { cell: Cell; from: Entry; to: Entry }[];
  /** Text to keep in the file for this sheet. An empty string removes it. */
  memory?: string;
}

/** What a cell holds. A `null` value without a formula empties it, and a string stays text even if it reads `=1+1`. */
export interface Entry {
  value: Value;
  formula?: string;
  /** Left alone if absent. */
  numberFormat?: string;
}

export interface Edit {
  sheet: string;
  area: Area;
  kind: "format" | "value";
  /** Made by a co-author. */
  remote: boolean;
}

/** Work that the user can watch and cancel. */
export interface Task {
  signal: AbortSignal;
  /** The share that is done, from 0 to 1. */
  progress(share: number): void;
}

/** The program around the pane. */
export interface Shell {
  showPane(): void;
  /** Lights the suggestion button, or puts it out. */
  raiseHand(raised: boolean): void;
  /** Whether the add-in starts when this workbook opens. Absent where the host has no such thing. */
  autoStart?: { get(): Promise<boolean>; set(on: boolean): Promise<void> };
  /** The host's theme. If absent, the pane follows the browser's. */
  dark?: boolean;
  /** Keeps this user's settings apart in a shared browser store. */
  storageKey?: string;
}
