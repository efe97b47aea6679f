// Starts Smart Format in Excel. This one page serves the pane, the ribbon's buttons and the keys.

import { Engine } from "../engine/client.ts";
import { COMMANDS } from "../ribbon.ts";
import { type SmartFormat, startSmartFormat } from "../start.tsx";
import shortcuts from "../static/shortcuts.json";
import { excelShell } from "./shell.ts";
import { excelWorkbook } from "./workbook.ts";

// The engine downloads and compiles while Office starts.
const engine = new Engine();

const started = Office.onReady().then(({ host }): SmartFormat | undefined => {
  const root = document.querySelector("main");
  if (!root) return;
  if (host === Office.HostType.Excel) return startSmartFormat(excelWorkbook, excelShell(), root, engine);
  root.textContent = "This page is Smart Format's pane, and is being served correctly. It works only inside Excel.";
});

for (const { id } of COMMANDS) {
  Office.actions.associate(id, async (event: Office.AddinCommands.Event) => {
    // Excel holds back further clicks until this one is completed.
    try {
      await (await started)?.run(id);
    } finally {
      event.completed();
    }
  });
}
for (const { id } of shortcuts.actions) {
  Office.actions.associate(id, async () => (await started)?.run("learnAndApply", "key"));
}
