// What the pane shows.

import type { Area, Cell, Completions, Finding, Gap, Lesson, Scene, Tidying, Verdict } from "../pkg/smart_format.js";
import type { Preferences } from "./preferences.ts";
import type { HostRule } from "./workbook.ts";

/** From here up, a rule or a value counts as sure. */
export const SURE = 0.9;
/** Above this, a rule is more likely right than not, and may be offered unasked. */
export const LIKELY = 0.5;

/** The cells that a view is about, so that they can be read again before anything is written. */
export interface Place {
  sheet: string;
  selection: Area[];
}

export interface RuleQuery extends Place {
  /** AutoFormat's question: the columns that were painted throughout. */
  painted?: boolean;
  verdicts?: Verdict[];
}

export type View =
  | { kind: "home" }
  | { kind: "settings"; autoStart?: boolean }
  | { kind: "rules"; query: RuleQuery; scene: Scene; lessons: Lesson[]; editing?: boolean }
  | { kind: "simplify"; place: Place; rules: HostRule[]; tidying: Tidying }
  | { kind: "clear"; place: Place; rules: HostRule[]; theirs: number[]; paintedCells: number }
  | { kind: "gaps"; place: Place; completions: Completions }
  | { kind: "findings"; place: Place; findings: Finding[]; cutShort: boolean };

export type ViewOf<Kind extends View["kind"]> = Extract<View, { kind: Kind }>;

/** A suggestion that nobody asked for. */
export type Raised =
  | { kind: "rule"; query: RuleQuery; lesson: Lesson }
  | { kind: "row"; place: Place; gaps: Gap[] }
  | { kind: "marks"; place: Place; cells: Cell[] };

export interface Notice {
  tone: "success" | "info" | "error";
  text: string;
}

export interface State {
  view: View;
  preferences: Preferences;
  notice?: Notice;
  /** `cancel` is absent while writing, which must not stop half way. */
  busy?: { label: string; share?: number; cancel?: () => void };
  raised?: Raised;
  /** The pane has something that the user has not asked to see. */
  wantsAttention?: boolean;
  offersAutoStart?: boolean;
  /** What Undo would take back. */
  undoable?: string;
}
