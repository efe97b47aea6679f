// The workbook that is open: where it came from, whether it has unsaved work, and the steps to open and download.

import { CommandType } from "@univerjs/presets";
import { type Remote, wrap } from "comlink";

import { addBand, bandsOf, withoutCells } from "../files/handover.ts";
import type { Answers, Read } from "../files/questions.ts";
import type { FileWorker } from "../files/worker.ts";
import type { Book } from "../model/book.ts";
import { interceptPaste } from "../univer/paste.ts";
import type { Spreadsheet } from "../univer/spreadsheet.ts";
import { ask } from "./dialog.tsx";

/** After these, what the original file says about positions and sheets (in charts, say) no longer holds. */
const RESHAPING =
  /^sheet\.mutation\.(insert-(row|col)|remove-(rows|col|sheet)|move-(rows|columns)|set-worksheet-(name|order))$/;

export interface Listener {
  /** Says what work is under way, or that none is. */
  busy(work?: string): void;
  /** Another workbook has been opened. */
  replaced(): void;
}

export class OpenDocument {
  /** The bytes as they were read, since the file on disk may change or go. */
  #original?: Blob;
  #unsaved = false;
  #reshaped = false;
  #working = false;

  constructor(
    private readonly spreadsheet: Spreadsheet,
    public name: string,
    private readonly listener: Listener,
  ) {
    const { api } = spreadsheet;
    api.addEvent(api.Event.CommandExecuted, ({ id, type }) => {
      if (type === CommandType.MUTATION && RESHAPING.test(id)) this.#reshaped = true;
    });
    spreadsheet.onUndoableChange(() => (this.#unsaved = true));
    addEventListener("beforeunload", (event) => {
      if (this.#unsaved || spreadsheet.book.isCellEditing()) event.preventDefault();
    });
    interceptPaste(spreadsheet, (text) =>
      this.#work("Pasting…", "The cells were not pasted", (worker) =>
        answering((answers) => worker.readPasted(text, answers)),
      ),
    );
  }

  /** Opens a file in place of the workbook, which stays if the file is refused or the user cancels. */
  async open(file: File): Promise<void> {
    await this.#work(`Opening ${file.name}…`, `${file.name} was not opened`, async (worker) => {
      const opened = await answering<{ book: Book; original?: Blob }>((answers) => worker.readFile(file, answers));
      if (!opened) return;
      for (let band; (band = await worker.nextBand());) addBand(opened.book, band);
      if (this.#unsaved && !(await this.#mayDiscard())) return;
      this.spreadsheet.open(opened.book);
      [this.name, this.#original, this.#unsaved, this.#reshaped] = [file.name, opened.original, false, false];
      this.listener.replaced();
    });
  }

  /** Saves a copy under a new name, after naming what it will lack. */
  async download(): Promise<void> {
    await this.#work("Writing the copy…", "The copy was not written", async (worker) => {
      const book = this.spreadsheet.save();
      const [wasUnsaved, wasReshaped] = [this.#unsaved, this.#reshaped];
      // Cleared now and not after, so that what is typed while the copy is written still counts as unsaved.
      this.#unsaved = false;
      let saved = false;
      try {
        for (const band of bandsOf(book)) await worker.takeBand(band);
        const { copy, lacks, reason } = await worker.writeCopy(withoutCells(book), this.#original, wasReshaped);
        if (lacks.length > 0 && !(await mayLack(lacks, reason))) return;
        saveAs(copy, `${this.name.replace(/\.(xls[xm]|csv|tsv|txt)$/i, "")} (Smart Format).xlsx`);
        saved = true;
      } finally {
        this.#unsaved ||= wasUnsaved && !saved;
      }
    });
  }

  #mayDiscard() {
    const body = <p>{this.name} has changes that you have not downloaded.</p>;
    return ask({ title: "Discard your changes?", body, choices: [{ label: "Discard and open", value: true }] });
  }

  /** Each job has a Worker of its own, so the file libraries load only now, and their memory is freed after. */
  async #work<T>(doing: string, failure: string, job: (worker: Remote<FileWorker>) => Promise<T>) {
    if (this.#working) return undefined;
    this.#working = true;
    this.listener.busy(doing);
    const worker = new Worker(new URL(/* webpackChunkName: "files" */ "../files/worker.ts", import.meta.url));
    const crash = new Promise<never>((_, reject) => {
      worker.onerror = () => reject(new Error("The part of the playground that handles files could not run."));
    });
    try {
      await this.spreadsheet.finishTyping();
      return await Promise.race([job(wrap<FileWorker>(worker)), crash]);
    } catch (error) {
      void ask({ title: failure, body: <p>{error instanceof Error ? error.message : String(error)}</p>, choices: [] });
      return undefined;
    } finally {
      worker.terminate();
      this.#working = false;
      this.listener.busy();
    }
  }
}

/** Reads again with each answer until nothing is in doubt, or the user cancels. */
async function answering<T>(read: (answers: Answers) => Promise<Read<T>>): Promise<T | undefined> {
  for (let answers: Answers = {}; ;) {
    const { result, question } = await read(answers);
    if (!question) return result;
    const answer = await ask({ ...question, body: <p>{question.text}</p> });
    if (!answer) return undefined;
    answers = { ...answers, ...answer };
  }
}

function mayLack(lacks: string[], reason: string) {
  const body = (
    <>
      <p>{reason} Your original file is not changed. The copy will lack its:</p>
      <ul>
        {lacks.map((part) => (
          <li>{part}</li>
        ))}
      </ul>
    </>
  );
  return ask({ title: "The copy will lack some parts", body, choices: [{ label: "Download anyway", value: true }] });
}

function saveAs(contents: Blob, name: string) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(contents), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
