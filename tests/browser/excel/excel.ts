// The `excel` fixture: the built add-in under Microsoft's real office.js, with a fake workbook behind it.

import { fileURLToPath } from "node:url";
import { test as base, expect, type Page } from "@playwright/test";
import type { CommandId } from "../../../addin/ribbon.ts";
import { type Bridge, installBridge } from "./fake/bridge.ts";
import { answer } from "./fake/protocol.ts";
import type { FakeEvent } from "./fake/sheet.ts";
import { FakeWorkbook } from "./fake/workbook.ts";

const OFFICE_CDN = "https://appsforoffice.microsoft.com/lib/1/hosted/";
const OFFICE_FILES = new URL("../../../node_modules/@microsoft/office-js/dist/", import.meta.url);
const BATCH_URL = /\/fake-excel\/(\d+)$/;
const WORKBOOK_TARGET = "Workbook";
const [DOCUMENT_EVENT, FORMAT_CHANGED, DATA_CHANGED, VISIBILITY_CHANGED] = [65_536, 18, 10, 65_539];

export class FakeExcel extends FakeWorkbook {
  /** The requirement sets that this Excel claims. The client refuses any API beyond them. */
  sets: Record<string, string> = {
    ExcelApi: "1.15",
    SharedRuntime: "1.1",
    RibbonApi: "1.2",
    DynamicRibbon: "1.2",
    DelayForCellEdit: "1.1",
    RichApiRuntime: "1.2",
  };
  /** Every request that the page or its Worker made. */
  requests: { url: string; method: string }[] = [];
  faults: string[] = [];
  /** Awaited before each answer, so that a test can hold Excel up. */
  beforeAnswer?: () => Promise<void> | void;
  private waiting: FakeEvent[] = [];
  private isWired = false;

  constructor(readonly page: Page) {
    super();
  }

  /** Starts the add-in, or starts it again as reopening the file would. */
  async open(): Promise<void> {
    if (this.isWired) this.close();
    else await this.wire();
    this.listener = undefined;
    await this.page.goto("taskpane.html");
    await this.page.evaluate(async () => {
      await Office.onReady();
      Object.assign(Reflect.get(OfficeExtension, "CommonUtility"), { _doApiNotSupportedCheck: true });
    });
    await expect.poll(() => this.listener).toBeDefined();
    if (this.sets.RibbonApi === "1.2") await expect.poll(() => this.createdTabs).toHaveLength(1);
    this.roundTrips = 0;
  }

  /** Selects a range, if one is given, and clicks a button of the ribbon or the context menu. */
  async click(id: CommandId, range?: string): Promise<void> {
    if (range) this.select(range);
    await this.page.evaluate((name) => (window as unknown as Bridge).clickRibbon(name), id);
  }

  /** Presses a key that the served shortcuts file names. */
  async press(key: string): Promise<void> {
    const file = await (await this.page.request.get("shortcuts.json")).json();
    const { action } = file.shortcuts.find((shortcut: { key: { default: string } }) => shortcut.key.default === key);
    await this.send(2, 1000, "", [action]);
  }

  /** Waits until the add-in has made no request for longer than it waits before a suggestion. */
  async settle(): Promise<void> {
    for (let before = -1; before !== this.roundTrips;) {
      before = this.roundTrips;
      await this.page.waitForTimeout(1200);
    }
  }

  private async wire(): Promise<void> {
    const { page } = this;
    this.isWired = true;
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("request", (request) => {
      if (!BATCH_URL.test(request.url())) this.requests.push({ url: request.url(), method: request.method() });
    });
    await page.context().route(
      (url) => url.hostname !== "localhost",
      (route) => {
        const url = route.request().url();
        if (!url.startsWith(OFFICE_CDN)) return route.abort();
        return route.fulfill({ path: fileURLToPath(new URL(url.slice(OFFICE_CDN.length), OFFICE_FILES)) });
      },
    );
    await page.addInitScript(installBridge, this.sets);
    await page.route(BATCH_URL, async (route) => {
      const [json, flags] = [route.request().postData() ?? "", Number(BATCH_URL.exec(route.request().url())?.[1])];
      await this.beforeAnswer?.();
      if (json.includes("_RegisterFormatChangedEvent"))
        setTimeout(() => (this.listener = (event) => this.queue(event)), 200);
      await route.fulfill({ body: answer(this, json, flags) });
    });
    this.onPaneChange = () =>
      void this.send(DOCUMENT_EVENT, VISIBILITY_CHANGED, "", { visibility: this.paneIsOpen ? "Visible" : "Hidden" });
  }

  /** Events arrive a little after the change, one for each address. */
  private queue(event: FakeEvent): void {
    const last = this.waiting.at(-1);
    if (last?.address === event.address && last.kind === event.kind) return;
    if (this.waiting.push(event) > 1) return;
    setTimeout(() => {
      for (const { kind, sheet, address, remote } of this.waiting.splice(0).slice(0, 100)) {
        const event = {
          address,
          worksheetId: sheet.id,
          source: remote ? "Remote" : "Local",
          changeType: "RangeEdited",
        };
        void this.send(DOCUMENT_EVENT, kind === "format" ? FORMAT_CHANGED : DATA_CHANGED, WORKBOOK_TARGET, event);
      }
    }, 20);
  }

  private async send(category: number, type: number, target: string, content: unknown): Promise<void> {
    const message = [category, type, target, JSON.stringify(content)] as const;
    // The test may have ended by the time an event is due.
    await this.page.evaluate((parts) => (window as unknown as Bridge).sendMessage(...parts), message).catch(() => {});
  }
}

export const test = base.extend<{ excel: FakeExcel }>({
  viewport: { width: 320, height: 720 },
  async excel({ page }, use) {
    const excel = new FakeExcel(page);
    await use(excel);
    expect(excel.faults, "errors in the page").toEqual([]);
  },
});

export { expect };
