// The playground: the add-in's commands and pane beside a Univer spreadsheet.

import { render } from "preact";

import type { CommandId } from "../addin/ribbon.ts";
import { startSmartFormat } from "../addin/start.tsx";
import { type Actions, Controls, type PageState } from "./page/controls.tsx";
import { askForCells } from "./page/dialog.tsx";
import { onFileDrop, onLearnKey } from "./page/inputs.ts";
import { OpenDocument } from "./page/open-document.tsx";
import { type Hint, SAMPLE_HINTS, sampleBook } from "./samples/index.ts";
import { Spreadsheet } from "./univer/spreadsheet.ts";
import { univerWorkbook } from "./univer/workbook.ts";
import "./page/fonts.css";
import "./page/page.css";

const SAMPLES = "Samples";
const GENERAL_HINT: Hint = {
  text: "Colour a cell or two and click Detect Formatting, or select empty cells and click Complete Cells.",
};

const element = (id: string) => document.getElementById(id) as HTMLElement;

const spreadsheet = new Spreadsheet(element("sheet"));
const { api } = spreadsheet;
const workbook = univerWorkbook(spreadsheet);
spreadsheet.open(sampleBook());

const state: Omit<PageState, "hint" | "fileName"> = { handRaised: false, dragging: false };
const openDocument = new OpenDocument(spreadsheet, SAMPLES, {
  busy: (busy) => update({ busy }),
  replaced: () => smartFormat.reset(),
});
const actions: Actions = {
  run: (id) => void run(id, "click"),
  open: (file) => void openDocument.open(file),
  paste: () => void askForCells().then((cells) => cells && openDocument.open(cells)),
  download: () => void openDocument.download(),
};
const smartFormat = startSmartFormat(
  workbook,
  {
    showPane: () => element("pane").scrollIntoView({ block: "nearest" }),
    raiseHand: (handRaised) => update({ handRaised }),
    dark: false,
  },
  element("pane"),
);

async function run(id: CommandId, source: "click" | "key") {
  await spreadsheet.finishTyping();
  await smartFormat.run(id, source);
}

function update(change: Partial<PageState> = {}) {
  const { name: fileName } = openDocument;
  const sheet = spreadsheet.book.getActiveSheet();
  const { text: hint, step } = (fileName === SAMPLES && SAMPLE_HINTS[sheet.getSheetId()]) || GENERAL_HINT;
  const shortcut = step && {
    label: step.label,
    run() {
      const cells = sheet.getRange(step.cells).activate();
      if (step.fill) cells.setBackground(step.fill);
    },
  };
  Object.assign(state, change);
  render(<Controls state={{ ...state, fileName, hint, shortcut }} actions={actions} />, element("controls"));
}

update();
api.addEvent(api.Event.ActiveSheetChanged, () => update());
api
  .createMenu({ id: "notThisCell", title: "Not This Cell", action: () => actions.run("notThisCell") })
  .appendTo(["contextMenu.mainArea", "contextMenu.others"]);
onLearnKey(() => void run("learnAndApply", "key"));
onFileDrop((dragging) => update({ dragging }), actions.open);

// For the browser's console and the tests.
Object.assign(window, { spreadsheet, workbook });
