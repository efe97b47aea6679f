// What the writers of a sheet's cells, layout and rules have in common.

import type { Element } from "@borgar/simple-xml";

import type { Book, Sheet } from "../../model/book.ts";
import { SHEET_ORDER } from "./vocabulary.ts";
import type { StyleSheet } from "./write-styles.ts";
import { add, childrenOf, ensure, set } from "./xml.ts";

export interface SheetEdit {
  /** Parses the sheet's part. A sheet that never asks for it is copied untouched. */
  xml(): Element;
  styles: StyleSheet;
  /** As the file has it. */
  before: { book: Book; sheet: Sheet };
  /** As it should be. */
  after: { book: Book; sheet: Sheet };
}

/** Children that are numbered by their `r` attribute, and must be in that order: rows, or a row's cells. */
export class Numbered {
  readonly #byIndex = new Map<number, Element>();

  constructor(
    private readonly parent: Element,
    private readonly name: string,
    private readonly spell: (index: number) => string,
    read: (r: string) => number,
  ) {
    let index = -1;
    for (const child of childrenOf(parent, name)) {
      const r = child.getAttribute("r");
      index = r ? read(r) : index + 1;
      set(child, { r: spell(index) });
      this.#byIndex.set(index, child);
    }
  }

  has(index: number): boolean {
    return this.#byIndex.has(index);
  }

  /** The child, which is added if there is none. Call `sort` after the last. */
  at(index: number): Element {
    const child = this.#byIndex.get(index) ?? add(this.parent, this.name, { r: this.spell(index) });
    this.#byIndex.set(index, child);
    return child;
  }

  sort(): void {
    this.parent.childNodes = [...this.#byIndex].sort(([a], [b]) => a - b).map(([, child]) => child);
  }
}

export function rowsIn(sheet: Element): Numbered {
  const data = ensure(sheet, SHEET_ORDER, "sheetData");
  return new Numbered(
    data,
    "row",
    (index) => String(index + 1),
    (r) => Number(r) - 1,
  );
}

/** The `col` element that covers a column. */
export function spanOf(spans: Element[], column: number): Element | undefined {
  return spans.find(
    (span) => Number(span.getAttribute("min")) <= column + 1 && column < Number(span.getAttribute("max")),
  );
}

/** The keys of two sparse lists together, in order. */
export function indexesIn(one: object | undefined, other: object | undefined): number[] {
  return Object.keys({ ...one, ...other }).map(Number);
}
