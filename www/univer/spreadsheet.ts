// Starts Univer, and moves whole workbooks in and out of it.

import "@univerjs/preset-sheets-core/lib/index.css";
import "@univerjs/preset-sheets-conditional-formatting/lib/index.css";
import "@univerjs/preset-sheets-sort/lib/index.css";

import {
  SHEET_CONDITIONAL_FORMATTING_PLUGIN,
  UniverSheetsConditionalFormattingPreset,
} from "@univerjs/preset-sheets-conditional-formatting";
import rulesText from "@univerjs/preset-sheets-conditional-formatting/locales/en-US";
import {
  CalculationMode,
  FormulaDataModel,
  IDefinedNamesService,
  UniverSheetsCorePreset,
} from "@univerjs/preset-sheets-core";
import coreText from "@univerjs/preset-sheets-core/locales/en-US";
import { UniverSheetsSortPreset } from "@univerjs/preset-sheets-sort";
import sortText from "@univerjs/preset-sheets-sort/locales/en-US";
import {
  createUniver,
  DateSystem,
  type FUniver,
  greenTheme,
  type Injector,
  IUndoRedoService,
  LocaleType,
  mergeLocales,
} from "@univerjs/presets";

import { type Book, type Sheet, withRoom } from "../model/book.ts";
import { type Cells, storedCells } from "../model/cells.ts";
import { ArrayIf } from "./array-if.ts";
import { claimArrayResults, keepUnknownResults } from "./file-results.ts";

const HIDDEN_MENUS = [
  // These would push the paint bucket off a narrow toolbar.
  "sheet.command.set-range-font-family",
  "sheet.command.set-range-font-increase",
  "sheet.command.set-range-font-decrease",
  // Protection needs accounts, which the playground has not.
  "sheet.contextMenu.permission",
  "sheet.command.add-range-protection-from-toolbar",
  "sheet.command.add-range-protection-from-sheet-bar",
  "sheet.command.view-sheet-permission-from-sheet-bar",
];

export class Spreadsheet {
  readonly api: FUniver;
  readonly services: Injector;
  #opened = 0;

  constructor(container: HTMLElement) {
    const { univer, univerAPI } = createUniver({
      theme: greenTheme,
      locale: LocaleType.EN_US,
      locales: { [LocaleType.EN_US]: mergeLocales(coreText, rulesText, sortText) },
      presets: [
        UniverSheetsCorePreset({
          container,
          ribbonType: "simple",
          menu: Object.fromEntries(HIDDEN_MENUS.map((id) => [id, { hidden: true }])),
          // A file's own results stand until something that they depend on changes.
          formula: { initialFormulaComputing: CalculationMode.WHEN_EMPTY, function: [[ArrayIf, "IF"]] },
          sheets: { disableForceStringAlert: true },
        }),
        UniverSheetsConditionalFormattingPreset(),
        UniverSheetsSortPreset(),
      ],
    });
    this.api = univerAPI;
    this.services = univer.__getInjector();
    keepUnknownResults(this);
  }

  /** The open workbook. */
  get book() {
    const book = this.api.getActiveWorkbook();
    if (!book) throw new Error("No workbook is open.");
    return book;
  }

  /** Replaces the open workbook. */
  open({ sheets, styles, rules, names, date1904 }: Book): void {
    const previous = this.api.getActiveWorkbook();
    if (previous) this.api.disposeUnit(previous.getId());
    this.api.createWorkbook({
      id: `book-${++this.#opened}`,
      styles,
      dateSystem: date1904 ? DateSystem.Date1904 : DateSystem.Date1900,
      sheetOrder: sheets.map((sheet) => sheet.id),
      sheets: Object.fromEntries(sheets.map((sheet) => [sheet.id, withRoom(sheet)])),
      resources: [
        { name: SHEET_CONDITIONAL_FORMATTING_PLUGIN, data: JSON.stringify(rules) },
        { name: "SHEET_DEFINED_NAME_PLUGIN", data: JSON.stringify(Object.fromEntries(names.map((n) => [n.id, n]))) },
      ],
    });
    claimArrayResults(this, sheets);
  }

  /** A copy of the open workbook, in which every formula is spelled out and every array's results are cells. */
  save(): Book {
    const data = this.book.save();
    const sheets = this.book.getSheets().map((sheet) => data.sheets[sheet.getSheetId()] as Sheet);
    for (const { id, cellData } of sheets) {
      for (const row in cellData) {
        const line = cellData[row] ?? {};
        // Most rows have none, and looking at values alone takes a fraction of the time.
        if (!Object.values(line).some((cell) => cell?.si)) continue;
        for (const [at, column, cell] of storedCells({ [row]: line }))
          if (cell.si) cell.f = this.formulaAt(id, at, column);
      }
      for (const [row, column, { v, t }] of storedCells(this.spilledCells(id))) {
        Object.assign(((cellData[row] ??= {})[column] ??= {}), { v, t });
      }
    }
    const rules = this.book.getSheets().map((sheet) => [sheet.getSheetId(), sheet.getConditionalFormattingRules()]);
    return {
      sheets,
      styles: data.styles,
      rules: Object.fromEntries(rules),
      names: Object.values(this.services.get(IDefinedNamesService).getDefinedNameMap(data.id) ?? {}),
      date1904: data.dateSystem === DateSystem.Date1904,
    };
  }

  /** Reports each change that the user makes, undoes or redoes. Scrolling and recalculating are none. */
  onUndoableChange(listener: () => void): void {
    const history = this.services.get(IUndoRedoService);
    let latest = history.pitchTopUndoElement();
    history.undoRedoStatus$.subscribe(({ undos, redos }) => {
      const top = history.pitchTopUndoElement();
      if (top !== latest && undos + redos > 0) listener();
      latest = top;
    });
  }

  /** Enters what is being typed into a cell, as a click elsewhere on the sheet would. */
  async finishTyping(): Promise<void> {
    if (this.book.isCellEditing()) await this.book.endEditingAsync(true);
  }

  /** A cell's formula, even where it was filled down and only refers to another cell's. */
  formulaAt(sheet: string, row: number, column: number): string | undefined {
    const formulas = this.services.get(FormulaDataModel);
    return formulas.getFormulaStringByCell(row, column, sheet, this.book.getId()) ?? undefined;
  }

  /** The results of array formulas, which Univer keeps apart from the cells. */
  spilledCells(sheet: string): Cells {
    const spilled = this.services.get(FormulaDataModel).getArrayFormulaCellData();
    return (spilled[this.book.getId()]?.[sheet] ?? {}) as Cells;
  }
}
