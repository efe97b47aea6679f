// Runs in the page before office.js, which then believes that it is inside Excel for Windows.

export interface Bridge {
  /** Resolves when the add-in calls `event.completed()`. */
  clickRibbon(name: string): Promise<void>;
  sendMessage(category: number, type: number, target: string, json: string): void;
}

/** Playwright sends this function's text to the page, so it may use nothing from outside. */
export function installBridge(sets: Record<string, string>): void {
  const [BATCH, COMPLETED, RIBBON_CLICK, MESSAGE] = [93, 94, 39, 33];
  const bridge = window as unknown as Bridge;
  const list = (...items: unknown[]) => ({ toArray: () => items, dimensions: () => 1 });
  const handlers = new Map<number, (id: number, payload: unknown) => void>();
  let completed = () => {};
  const context = {
    GetAppType: () => 1,
    GetAppVersionMajor: () => 16,
    GetAppVersionMinor: () => 1,
    GetAppUILocale: () => "en-US",
    GetAppDataLocale: () => "en-US",
    GetAppCapabilities: () => 0,
    GetActivationMode: () => 1,
    GetControlIntegrationLevel: () => 1,
    GetSolutionRef: () => "smart-format",
    GetDocUrl: () => "book.xlsx",
    GetSolutionToken: () => "",
    GetSettings: () => ({ Read() {}, Write() {} }),
    GetOfficeThemeInfo: () => {
      const dark = matchMedia("(prefers-color-scheme: dark)").matches;
      return JSON.stringify({ bodyBackgroundColor: dark ? 0x262626 : 0xffffff });
    },
    GetSupportedMatrix: () => JSON.stringify(sets),
  };
  const external = {
    GetHostInfo: () => "Excel$Win32$16.01$en-US$$$disableLogging$1",
    GetLoggingAllowed: () => false,
    GetContext: () => context,
    async Execute(id: number, parameters: unknown[][], callback: (result: unknown) => void) {
      if (id === COMPLETED) completed();
      if (id !== BATCH) return callback(list(0));
      const [json, flags] = [parameters[0]?.[4] as string, parameters[0]?.[6] as number];
      // The test intercepts this request, and passes the batch to the fake workbook.
      const response = await fetch(`fake-excel/${flags}`, { method: "POST", body: json });
      callback(list(0, list(200, list(), await response.text())));
    },
    RegisterEvent(id: number, _target: string, handler: () => void, callback: (result: unknown) => void) {
      handlers.set(id, handler);
      setTimeout(() => callback(list(0)));
    },
  };
  Object.defineProperty(window, "external", { value: external });
  bridge.clickRibbon = (name) =>
    new Promise((resolve) => {
      completed = resolve;
      handlers.get(RIBBON_CLICK)?.(RIBBON_CLICK, list("click", name, JSON.stringify({ source: { id: name } })));
    });
  bridge.sendMessage = (category, type, target, json) =>
    handlers.get(MESSAGE)?.(MESSAGE, list(list(category, type, target, json, "message", false)));
}
