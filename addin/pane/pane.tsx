// The pane's frame: its title bar, messages and progress, around the current view.

import backIcon from "@fluentui/svg-icons/icons/arrow_left_20_regular.svg";
import undoIcon from "@fluentui/svg-icons/icons/arrow_undo_20_regular.svg";
import successIcon from "@fluentui/svg-icons/icons/checkmark_circle_20_filled.svg";
import errorIcon from "@fluentui/svg-icons/icons/error_circle_20_filled.svg";
import infoIcon from "@fluentui/svg-icons/icons/info_20_filled.svg";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Session } from "../session.ts";
import type { Notice, State, View } from "../state.ts";
import { ClearView } from "./clear.tsx";
import { FindingsView } from "./findings.tsx";
import { GapsView } from "./gaps.tsx";
import { HomeView } from "./home.tsx";
import { Action, Button, Icon, SessionContext } from "./parts.tsx";
import { RulesView } from "./rules.tsx";
import { SettingsView } from "./settings.tsx";
import { SimplifyView } from "./simplify.tsx";
import { AutoStartOffer, RaisedCard } from "./suggestions.tsx";
import { useTheme } from "./theme.ts";
import "./pane.css";
import "./views.css";

const NOTICE_ICONS = { success: successIcon, info: infoIcon, error: errorIcon };

export function Pane({ session }: { session: Session }) {
  const [state, setState] = useState(session.state);
  useLayoutEffect(() => void (session.onChange = () => setState(session.state)), [session]);
  const { view, notice, busy, raised, undoable, offersAutoStart } = state;
  const [title, content] = describe(view);
  const [root, heading, body] = [
    useRef<HTMLDivElement>(null),
    useRef<HTMLHeadingElement>(null),
    useRef<HTMLDivElement>(null),
  ];

  // Where the control that had the focus has gone, the keyboard starts again from the title. It is never taken from the sheet.
  const hadFocus = root.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.hasFocus() && document.activeElement === document.body) heading.current?.focus();
  });
  useLayoutEffect(() => body.current?.scrollTo(0, 0), [title, raised]);

  return (
    <SessionContext.Provider value={session}>
      <div class="sf" ref={root} style={useTheme(session.shell.dark)} aria-busy={Boolean(busy)}>
        <div class="sf-bar">
          {view.kind !== "home" && (
            <Button
              look="subtle"
              label="Back to the first page"
              onClick={() => session.update({ view: { kind: "home" }, notice: undefined })}
            >
              <Icon svg={backIcon} />
            </Button>
          )}
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {undoable && (
            <Action look="subtle" label={`Undo ${undoable}`} run={(job) => session.history.undo(job)}>
              <Icon svg={undoIcon} /> Undo
            </Action>
          )}
        </div>
        {busy && <Progress {...busy} />}
        <div role="status">{notice && notice.tone !== "error" && <NoticeBar {...notice} />}</div>
        <div role="alert">{notice?.tone === "error" && <NoticeBar {...notice} />}</div>
        <div class="sf-body" ref={body}>
          <div aria-live="polite">{raised && <RaisedCard raised={raised} />}</div>
          {offersAutoStart && <AutoStartOffer />}
          {content}
        </div>
      </div>
    </SessionContext.Provider>
  );
}

function describe(view: View) {
  switch (view.kind) {
    case "home":
      return ["Get started", <HomeView />];
    case "settings":
      return ["Settings", <SettingsView view={view} />];
    case "rules":
      return [view.query.painted ? "AutoFormat" : "Rules", <RulesView view={view} />];
    case "simplify":
      return ["Simplify Rule", <SimplifyView view={view} />];
    case "clear":
      return ["Clear Formatting", <ClearView view={view} />];
    case "gaps":
      return ["Complete Cells", <GapsView view={view} />];
    case "findings":
      return ["Find Formulas", <FindingsView view={view} />];
  }
}

const NoticeBar = ({ tone, text }: Notice) => (
  <p class={`sf-notice ${tone}`}>
    <Icon svg={NOTICE_ICONS[tone]} />
    <span>{text}</span>
  </p>
);

function Progress({ label, share, cancel }: NonNullable<State["busy"]>) {
  return (
    <div class="sf-progress">
      <span>{label}…</span>
      {cancel && (
        <button type="button" class="sf-button" onClick={cancel}>
          Cancel
        </button>
      )}
      <div role="progressbar" aria-label={label} aria-valuenow={share && Math.round(share * 100)}>
        <div class={share === undefined ? "waiting" : ""} style={{ width: `${(share ?? 0.3) * 100}%` }} />
      </div>
    </div>
  );
}
