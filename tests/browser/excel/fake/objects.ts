// The workbook, its sheets and the add-in's services in the Office.js object model.

import { area, parseArea } from "../../../../addin/areas.ts";
import { rangeObject } from "./range-objects.ts";
import { ruleCollection } from "./rule-objects.ts";
import type { FakeSheet } from "./sheet.ts";
import { type FakeWorkbook, Refusal } from "./workbook.ts";

function sheetObject(book: FakeWorkbook, sheet: FakeSheet) {
  return {
    id: sheet.id,
    name: sheet.name,
    protection: { protected: Boolean(sheet.protection), options: sheet.protection ?? {} },
    activate: () => void (book.active = sheet),
    getRange: (address?: string) => rangeObject(book, sheet, parseArea(address ?? "A:XFD")),
    getRangeByIndexes: (row: number, column: number, rows: number, columns: number) =>
      rangeObject(book, sheet, area(row, column, row + rows - 1, column + columns - 1)),
    getRanges(addresses: string) {
      const list = addresses.split(book.listSeparator);
      if (list.some((address) => /[,;]/.test(address))) throw new Refusal("InvalidArgument");
      return { areaCount: list.length, conditionalFormats: ruleCollection(book, sheet, list.map(parseArea)) };
    },
    getUsedRangeOrNullObject() {
      const used = sheet.used();
      return used ? rangeObject(book, sheet, used) : null;
    },
  };
}

export function workbookObject(book: FakeWorkbook) {
  const setting = (key: string) => ({
    key,
    value: book.settings.get(key),
    delete() {
      book.change();
      book.settings.delete(key);
    },
  });
  return {
    readOnly: book.readOnly,
    worksheets: {
      items: book.sheets.map((sheet) => sheetObject(book, sheet)),
      getActiveWorksheet: () => sheetObject(book, book.active),
      getItem(key: string) {
        const sheet = book.sheets.find(({ id, name }) => id === key || name === key);
        if (!sheet) throw new Refusal("ItemNotFound");
        return sheetObject(book, sheet);
      },
      _RegisterFormatChangedEvent() {},
      _RegisterDataChangedEvent() {},
    },
    getSelectedRanges: () => ({ areas: { items: book.selection.map((one) => rangeObject(book, book.active, one)) } }),
    settings: {
      items: [...book.settings.keys()].map(setting),
      getItemOrNullObject: (key: string) => (book.settings.has(key) ? setting(key) : null),
      add(key: string, value: unknown) {
        book.change();
        book.settings.set(key, value);
        return setting(key);
      },
    },
    functions: {
      date: (year: number, month: number, day: number) => ({
        value: Date.UTC(year, month - 1, day) / 86_400_000 + (book.date1904 ? 24_107 : 25_569),
      }),
    },
    _RemoveReference() {},
  };
}

/** One object stands for the pane, start-up and ribbon services. */
export function serviceObject(book: FakeWorkbook) {
  const toggle = (set: Set<string>, id: string, on: boolean) => void (on ? set.add(id) : set.delete(id));
  return {
    notifyActionHandlerReady() {},
    setAppRuntimeState: (state: string) => book.showPane(state === "Visible"),
    setAppRuntimeStartState: (state: string) => void (book.startsWithWorkbook = state !== "Inactive"),
    getAppRuntimeStartState: () => (book.startsWithWorkbook ? "Background" : "Inactive"),
    executeRequestCreate(json: string) {
      if (book.createdTabs.length > 0) throw new Refusal("InvalidOperation");
      book.createdTabs = (JSON.parse(json) as { tabs: { id: string }[] }).tabs.map(({ id }) => id);
    },
    getButton: (id: string) => ({
      set enabled(on: boolean) {
        toggle(book.enabledButtons, id, on);
      },
    }),
    getTab: (id: string) => ({
      setVisibility(on: boolean) {
        if (!book.createdTabs.includes(id)) throw new Refusal("ItemNotFound");
        toggle(book.visibleTabs, id, on);
      },
    }),
  };
}
