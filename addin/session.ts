// What the commands share: the host, the engine, the pane's state, and one command at a time.

import type { Engine } from "./engine/client.ts";
import { History } from "./history.ts";
import { loadPreferences, type Preferences, savePreferences } from "./preferences.ts";
import type { Notice, Place, State } from "./state.ts";
import type { Shell, Task, Workbook } from "./workbook.ts";

/** One run of a command. */
export interface Job extends Task {
  session: Session;
}

export class Session {
  readonly history = new History(this);
  /** Rows and cells whose suggestions the user turned down in this workbook. */
  readonly dismissed = new Set<string>();
  state: State;
  /** The place that was read last, if its sheet has estimates of ours. */
  withEstimates?: Place;
  onChange = (): void => {};
  beforeCommand = (): void => {};
  afterCommand = (): void => {};
  private queue = Promise.resolve();
  private background = new AbortController();

  constructor(
    readonly workbook: Workbook,
    readonly shell: Shell,
    readonly engine: Engine,
  ) {
    this.state = { view: { kind: "home" }, preferences: loadPreferences(shell.storageKey) };
  }

  update(change: Partial<State>): void {
    const isLit = ({ raised, wantsAttention }: State) => Boolean(raised ?? wantsAttention);
    const wasLit = isLit(this.state);
    this.state = { ...this.state, ...change };
    if (isLit(this.state) !== wasLit) this.shell.raiseHand(!wasLit);
    this.onChange();
  }

  say(tone: Notice["tone"], text: string): void {
    this.update({ notice: { tone, text } });
  }

  prefer(change: Partial<Preferences>): void {
    this.update({ preferences: { ...this.state.preferences, ...change } });
    savePreferences(this.state.preferences, this.shell.storageKey);
  }

  /** Runs a command after those before it. It never rejects: the pane says what went wrong. */
  perform(label: string, command: (job: Job) => Promise<void> | void): Promise<void> {
    this.background.abort();
    this.beforeCommand();
    return (this.queue = this.queue.then(async () => {
      const controller = new AbortController();
      const { signal } = controller;
      const busy = { label, cancel: () => controller.abort() };
      const progress = (share: number) => {
        if (this.state.busy?.cancel === busy.cancel)
          this.update({ busy: { ...busy, share: share < 1 ? share : undefined } });
      };
      this.update({ busy, notice: undefined, raised: undefined, wantsAttention: false });
      try {
        // Cancelling need not wait for Excel's answer: a command checks its signal before it shows or writes anything.
        const cancelled = new Promise((_, reject) => signal.addEventListener("abort", reject));
        await Promise.race([command({ session: this, signal, progress }), cancelled]);
      } catch (error) {
        if (signal.aborted) this.say("info", "Cancelled. Nothing was changed.");
        else this.say("error", error instanceof Error ? error.message : String(error));
      } finally {
        this.update({ busy: undefined });
        this.afterCommand();
      }
    }));
  }

  /** Runs work that nobody asked for, when no command is running. It gives way to any, and fails in silence. */
  async whenIdle(work: (job: Job) => Promise<void>): Promise<void> {
    this.background.abort();
    const { signal } = (this.background = new AbortController());
    await this.queue;
    if (!signal.aborted) await work({ session: this, signal, progress() {} }).catch(() => {});
  }

  /** Forgets the workbook, for a host that has opened another. */
  reset(): void {
    this.state.busy?.cancel?.();
    void this.perform("Opening", () => {
      this.history.clear();
      this.dismissed.clear();
      this.withEstimates = undefined;
      this.update({ view: { kind: "home" }, offersAutoStart: false });
    });
  }
}
