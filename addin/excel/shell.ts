// Excel's pane, ribbon and start-up switches.

import { command, iconUrl } from "../ribbon.ts";
import type { Shell } from "../workbook.ts";

const supports = (set: string, version: string) => Office.context.requirements.isSetSupported(set, version);

/** The contextual tab is the one thing that Excel lets an add-in show while its pane is closed. */
const RAISED_TAB = "SmartFormatSuggestion";
const PANE_OPENS_MS = 1_000;

export function excelShell(): Shell {
  let paneIsOpen = false;
  let raised = false;
  let paneWasRefused = false;
  let shown = { lit: false, tab: false };
  const hasTab = supports("RibbonApi", "1.2") ? createTab() : Promise.resolve(false);

  // The ribbon is a hint and nothing more, so a failure to change it is only logged.
  const updateRibbon = async () => {
    const withTab = await hasTab;
    const wanted = { lit: raised || paneWasRefused, tab: withTab && raised && !paneIsOpen };
    if (!supports("RibbonApi", "1.1") || (wanted.lit === shown.lit && wanted.tab === shown.tab)) return;
    shown = wanted;
    const own = {
      id: "SmartFormat",
      groups: [{ id: "Options", controls: [{ id: "showSuggestion", enabled: wanted.lit }] }],
    };
    await Office.ribbon.requestUpdate({ tabs: [own, ...(withTab ? [{ id: RAISED_TAB, visible: wanted.tab }] : [])] });
  };
  Office.addin
    .onVisibilityModeChanged(({ visibilityMode }) => {
      paneIsOpen = visibilityMode === Office.VisibilityMode.taskpane;
      paneWasRefused = false;
      updateRibbon().catch(console.error);
    })
    .catch(console.error);

  return {
    showPane() {
      Office.addin.showAsTaskpane().catch(console.error);
      // Excel ignores that call from a Marketplace add-in. The suggestion button always opens the pane.
      setTimeout(() => {
        paneWasRefused = !paneIsOpen;
        updateRibbon().catch(console.error);
      }, PANE_OPENS_MS);
    },
    raiseHand(on) {
      raised = on;
      updateRibbon().catch(console.error);
    },
    autoStart: {
      get: async () => (await Office.addin.getStartupBehavior()) === Office.StartupBehavior.load,
      set: (on) => Office.addin.setStartupBehavior(on ? Office.StartupBehavior.load : Office.StartupBehavior.none),
    },
    dark: isDark(Office.context.officeTheme?.bodyBackgroundColor),
    storageKey: Office.context.partitionKey,
  };
}

function isDark(background?: string): boolean | undefined {
  return background ? parseInt(background.slice(3, 5), 16) < 128 : undefined;
}

async function createTab(): Promise<boolean> {
  const { id, tip } = command("showSuggestion");
  const icon = ([16, 32, 80] as const).map((size) => ({
    size,
    sourceLocation: new URL(iconUrl(id, size), location.href).href,
  }));
  const label = "Show Suggestion";
  const button = {
    type: "Button",
    id: "raisedHand",
    actionId: id,
    label,
    icon,
    superTip: { title: label, description: tip },
  };
  try {
    await Office.ribbon.requestCreateControls({
      actions: [{ id, type: "ExecuteFunction", functionName: id }],
      tabs: [
        {
          id: RAISED_TAB,
          label: "Suggestion",
          visible: false,
          groups: [{ id: "Raised", label: "Smart Format", icon, controls: [button] }],
        },
      ],
    });
    return true;
  } catch (error) {
    console.error(error);
    return false;
  }
}
