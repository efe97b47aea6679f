// Asks the user one thing at a time, in the browser's own modal dialog.

import { type ComponentChildren, render } from "preact";

export interface Choice<T> {
  label: string;
  /** What would come of it. */
  example?: string;
  value: T;
}

export interface Question<T> {
  title: string;
  body: ComponentChildren;
  choices: Choice<T>[];
}

/** The value that the user chose, or nothing if they cancelled. Without choices, it only tells. */
export function ask<T>({ title, body, choices }: Question<T>): Promise<T | undefined> {
  const dialog = document.createElement("dialog");
  dialog.ariaLabel = title;
  render(
    <>
      <h2>{title}</h2>
      {body}
      <div class="answers">
        {choices.map(({ label, example }, index) => (
          <button class="choice" onClick={() => dialog.close(String(index))}>
            {label}
            {example && <small>{example}</small>}
          </button>
        ))}
        <button onClick={() => dialog.close()}>{choices.length > 0 ? "Cancel" : "Close"}</button>
      </div>
    </>,
    dialog,
  );
  document.getElementById("controls")?.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue ? choices[Number(dialog.returnValue)]?.value : undefined);
    }),
  );
}

/** Asks for cells copied from a spreadsheet, or the text of a CSV file. */
export async function askForCells(): Promise<File | undefined> {
  let text = "";
  const body = (
    <label>
      Copy cells in any spreadsheet and paste them here. They open as a new workbook.
      <textarea rows={8} onInput={(event) => (text = event.currentTarget.value)} />
    </label>
  );
  const confirmed = await ask({ title: "Paste cells", body, choices: [{ label: "Open", value: true }] });
  return confirmed ? new File([text], "Pasted cells") : undefined;
}
