// The top of the page: the file buttons, the ribbon's commands and a line that says what to try.

import downloadIcon from "@fluentui/svg-icons/icons/arrow_download_20_regular.svg";
import pasteIcon from "@fluentui/svg-icons/icons/clipboard_paste_20_regular.svg";
import openIcon from "@fluentui/svg-icons/icons/folder_open_20_regular.svg";
import { useRef } from "preact/hooks";

import { type CommandId, COMMANDS, iconUrl } from "../../addin/ribbon.ts";

const GROUPS = [...new Set(COMMANDS.map((command) => command.group))];

export interface PageState {
  fileName: string;
  hint: string;
  /** Does the hint's first step. */
  shortcut?: { label: string; run(): void };
  /** Work on a file that is under way. */
  busy?: string;
  handRaised: boolean;
  /** A file is being dragged over the page. */
  dragging: boolean;
}

export interface Actions {
  run(id: CommandId): void;
  open(file: File): void;
  paste(): void;
  download(): void;
}

export function Controls({ state, actions }: { state: PageState; actions: Actions }) {
  const picker = useRef<HTMLInputElement>(null);
  const fileButton = (icon: string, label: string, action: () => void) => (
    <button disabled={Boolean(state.busy)} onClick={action}>
      <span aria-hidden="true" dangerouslySetInnerHTML={{ __html: icon }} />
      {label}
    </button>
  );
  const picked = (input: HTMLInputElement) => {
    if (input.files?.[0]) actions.open(input.files[0]);
    // So that picking the same file again counts as a change.
    input.value = "";
  };
  return (
    <>
      <div class="title-bar">
        <h1>Smart Format</h1>
        <p>{state.fileName} · stays in your browser</p>
        {fileButton(openIcon, "Open a file", () => picker.current?.click())}
        {fileButton(pasteIcon, "Paste cells", actions.paste)}
        {fileButton(downloadIcon, "Download", actions.download)}
        <input
          ref={picker}
          type="file"
          accept=".xlsx,.xlsm,.csv,.tsv,.txt"
          hidden
          onChange={(event) => picked(event.currentTarget)}
        />
      </div>
      <Ribbon handRaised={state.handRaised} run={actions.run} />
      <p class="hint" role="status">
        {state.busy ?? (
          <>
            <b>Try this:</b> {state.hint}
            {state.shortcut && <button onClick={state.shortcut.run}>{state.shortcut.label}</button>}
          </>
        )}
      </p>
      {state.dragging && <div class="drop-target">Drop an .xlsx, .csv or .tsv file to open it</div>}
    </>
  );
}

function Ribbon({ handRaised, run }: { handRaised: boolean; run: Actions["run"] }) {
  return (
    <nav class="ribbon" aria-label="Smart Format commands">
      {GROUPS.map((group) => (
        <div role="group" aria-label={group}>
          {COMMANDS.filter((command) => command.group === group).map(({ id, label, tip }) => (
            <button
              title={tip}
              class={id === "showSuggestion" && handRaised ? "lit" : undefined}
              disabled={id === "showSuggestion" && !handRaised}
              // As with Excel's ribbon, a click leaves the keyboard with the sheet.
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => run(id)}
            >
              <img src={iconUrl(id, 80)} width={32} height={32} alt="" />
              {label}
            </button>
          ))}
        </div>
      ))}
    </nav>
  );
}
