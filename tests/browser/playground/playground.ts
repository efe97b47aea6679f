// Drives the playground as a user does, and reads back what its sheet holds and shows.

import { readFileSync } from "node:fs";

import { test as base, expect, type Page } from "@playwright/test";

import { cellsOf, parseArea } from "../../../addin/areas.ts";
import type { Change, ReadRequest, Workbook } from "../../../addin/workbook.ts";
import { paintOf } from "../../../www/model/styles.ts";
import type { Spreadsheet } from "../../../www/univer/spreadsheet.ts";

type Exposed = { spreadsheet: Spreadsheet; workbook: Workbook };

export const ORDERS = readFileSync(new URL("files/orders.xlsx", import.meta.url));

export class Playground {
  constructor(readonly page: Page) {}

  get pane() {
    return this.page.getByRole("complementary", { name: "Smart Format" });
  }

  get dialog() {
    return this.page.locator("dialog");
  }

  /** Univer sets up its clipboard and its formulas' editor a few seconds after it first draws. */
  async start(stage: "Rendered" | "Steady" = "Steady") {
    await this.page.goto("./");
    await this.page.waitForFunction((wanted) => {
      const { api } = (window as unknown as Partial<Exposed>).spreadsheet ?? {};
      return api && api.getCurrentLifecycleStage() >= api.Enum.LifecycleStages[wanted];
    }, stage);
  }

  /** Runs a function in the page, on the spreadsheet and the `Workbook` over it. */
  async inside<T, A>(job: (exposed: Exposed, argument: A) => T, argument?: A): Promise<Awaited<T>> {
    return this.page.evaluate(`(${job})(window, ${JSON.stringify(argument)})`) as Awaited<T>;
  }

  command(name: string) {
    return this.page.getByRole("navigation").getByRole("button", { name, exact: true }).click();
  }

  /** Clicks a button of the pane, once it is ready for one. */
  async press(name: string | RegExp) {
    const button = this.pane.getByRole("button", { name, exact: true });
    await button.waitFor();
    await expect(this.pane.locator("[aria-busy=true]")).toHaveCount(0);
    await button.click();
  }

  showSheet(name: string) {
    return this.page.getByRole("tab", { name }).click();
  }

  select(address: string) {
    return this.inside(async ({ workbook }, area) => (await workbook.sheet()).select(area), parseArea(address));
  }

  async type(address: string, text: string) {
    await this.inside(
      ({ spreadsheet }, [at, value]) => void spreadsheet.book.getActiveSheet().getRange(at).setValue(value),
      [address, text] as const,
    );
  }

  /** As the paint bucket does. */
  async fill(address: string, colour: string) {
    await this.select(address);
    await this.inside(
      ({ spreadsheet }, value) => spreadsheet.api.executeCommand("sheet.command.set-background-color", { value }),
      colour,
    );
  }

  read(request: ReadRequest) {
    return this.inside(async ({ workbook }, wanted) => (await workbook.sheet()).read(wanted), request);
  }

  async values(address: string) {
    return (await this.read({ cells: parseArea(address) })).grid.values;
  }

  /** The fills that the sheet shows, its own rule engine's included, cell after cell. */
  async shownFills(address: string) {
    // Not getBackgrounds(), which passes over cells that hold nothing.
    const fills = await this.inside(
      ({ spreadsheet }, cells) => {
        const [sheet, styles] = [
          spreadsheet.book.getActiveSheet().getSheet(),
          spreadsheet.book.getWorkbook().getStyles(),
        ];
        return cells.map(({ row, column }) => styles.getStyleByCell(sheet.getCell(row, column))?.bg);
      },
      [...cellsOf(parseArea(address))],
    );
    return fills.map((bg) => paintOf({ bg }).fill ?? null);
  }

  /** Opens a workbook of one empty sheet. */
  clear() {
    const sheets = [{ id: "Sheet1", name: "Sheet1", cellData: {} }];
    return this.inside(({ spreadsheet }, book) => spreadsheet.open(book), { sheets, styles: {}, rules: {}, names: [] });
  }

  write(change: Change) {
    return this.inside(async ({ workbook }, wanted) => (await workbook.sheet()).write(wanted), change);
  }

  /** Picks a file, and does not wait for it to open. */
  async pick(name: string, contents: string | Uint8Array) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.page.getByRole("button", { name: "Open a file" }).click();
    await (await chooser).setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
  }

  async open(name: string, contents: string | Uint8Array) {
    await this.pick(name, contents);
    await this.expectOpen(name);
  }

  expectOpen(name: string) {
    return expect(this.page.locator(".title-bar")).toContainText(name);
  }

  answer(name: string | RegExp) {
    return this.dialog.getByRole("button", { name }).click();
  }

  /** Clicks Download, deals with any question in `meanwhile`, and gives the file. */
  async download(meanwhile?: () => Promise<void>) {
    const started = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name: "Download" }).click();
    await meanwhile?.();
    const download = await started;
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
}

/** Every test also holds that the page throws nothing, breaks no policy and asks no other host for anything. */
export const test = base.extend<{ playground: Playground }>({
  playground: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => {
      const isOwn = request.url().includes(String(baseURL)) || request.url().startsWith("data:");
      if (!isOwn || request.method() !== "GET") faults.push(`${request.method()} ${request.url()}`);
    });
    const playground = new Playground(page);
    await playground.start();
    await use(playground);
    expect(faults).toEqual([]);
  },
});
