// The fake Excel's state: the file, the window around it, and a record of what the add-in asked for.

import { randomUUID } from "node:crypto";
import { parseRange } from "../../../../addin/areas.ts";
import { type FakeEvent, FakeSheet } from "./sheet.ts";

/** Becomes a real `OfficeExtension.Error` in the page. */
export class Refusal extends Error {
  constructor(readonly code: string) {
    super(`The fake workbook refused with ${code}.`);
  }
}

export class FakeWorkbook {
  sheets: FakeSheet[] = [];
  active = this.addSheet("Sheet1");
  selection = parseRange("A1");
  settings = new Map<string, unknown>();
  date1904 = false;
  readOnly = false;
  editing = false;
  /** A German desktop wants a semicolon. */
  listSeparator = ",";

  paneIsOpen = false;
  startsWithWorkbook = false;
  enabledButtons = new Set<string>();
  createdTabs: string[] = [];
  visibleTabs = new Set<string>();

  roundTrips = 0;
  /** Syncs that changed the file. Each is one step of Excel's own undo. */
  undoSteps = 0;
  /** Syncs that were refused for their size. */
  oversized = 0;
  /** Set by the object model whenever it changes the file. */
  changed = false;
  listener?: (event: FakeEvent) => void;
  onPaneChange?: () => void;

  addSheet(name: string): FakeSheet {
    const sheet = new FakeSheet(name, (event) => this.listener?.(event));
    this.sheets.push(sheet);
    return sheet;
  }

  select(range: string): void {
    this.selection = parseRange(range);
  }

  showPane(open: boolean): void {
    this.paneIsOpen = open;
    this.onPaneChange?.();
  }

  /** Closing the file loses the window's state and, in some versions of Excel, the sheets' ids. */
  close(): void {
    for (const sheet of this.sheets) sheet.id = `{${randomUUID()}}`;
    this.paneIsOpen = false;
    this.enabledButtons.clear();
    this.visibleTabs.clear();
    this.createdTabs = [];
  }

  /** Checks that a change is allowed, and notes it. */
  change(isProtected = false): void {
    if (this.readOnly || isProtected) throw new Refusal("AccessDenied");
    this.changed = true;
  }

  snapshot() {
    return { sheets: this.sheets.map((sheet) => sheet.snapshot()), settings: structuredClone([...this.settings]) };
  }
}
