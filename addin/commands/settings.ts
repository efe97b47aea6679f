// Settings.

import type { Job } from "../session.ts";

export async function settings({ session }: Job): Promise<void> {
  session.update({ view: { kind: "settings", autoStart: await session.shell.autoStart?.get() } });
}

export async function setAutoStart({ session }: Job, on: boolean): Promise<void> {
  await session.shell.autoStart?.set(on);
  const { view } = session.state;
  session.prefer({ askedAutoStart: true });
  session.update({ offersAutoStart: false, view: view.kind === "settings" ? { ...view, autoStart: on } : view });
}
