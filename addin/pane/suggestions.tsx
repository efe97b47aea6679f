// What the pane offers unasked.

import bulbIcon from "@fluentui/svg-icons/icons/lightbulb_filament_20_regular.svg";
import type { ComponentChildren } from "preact";
import { cellArea, formatCell } from "../areas.ts";
import { accept } from "../commands/gaps.ts";
import { dismiss } from "../commands/hand-raise.ts";
import { unmark } from "../commands/marks.ts";
import { choose, detectFormatting } from "../commands/rules.ts";
import { setAutoStart } from "../commands/settings.ts";
import type { Job } from "../session.ts";
import type { Raised } from "../state.ts";
import { count } from "../words.ts";
import { firstCandidates } from "./gaps.tsx";
import { Summary } from "./offer-card.tsx";
import { Action, Button, Confidence, GoTo, Icon, List, useSession } from "./parts.tsx";
import { AUTO_START_MEANS } from "./settings.tsx";

const Callout = ({ title, children }: { title: string; children: ComponentChildren }) => (
  <div class="sf-card sf-callout" role="group" aria-label={title}>
    <h2>
      <Icon svg={bulbIcon} /> {title}
    </h2>
    {children}
  </div>
);

type Props<Kind extends Raised["kind"]> = { raised: Extract<Raised, { kind: Kind }> };

export function RaisedCard({ raised }: { raised: Raised }) {
  switch (raised.kind) {
    case "rule":
      return <RuleCard raised={raised} />;
    case "row":
      return <RowCard raised={raised} />;
    case "marks":
      return <MarksCard raised={raised} />;
  }
}

/** The ways to take up a suggestion, and then Dismiss. */
function Answers({ raised, children }: { raised: Raised; children: ComponentChildren }) {
  const session = useSession();
  return (
    <div class="sf-actions">
      {children}
      <Button look="subtle" onClick={() => dismiss(session, raised)}>
        Dismiss
      </Button>
    </div>
  );
}

function RuleCard({ raised }: Props<"rule">) {
  const { query, lesson } = raised;
  const [offer] = lesson.offers;
  if (!offer) return null;
  return (
    <Callout title="Colour the rest by this rule?">
      <Summary lesson={lesson} offer={offer}>
        <Confidence probability={offer.confidence} />
      </Summary>
      <Answers raised={raised}>
        <Action look="primary" run={(job) => choose(job, query, [[lesson, offer]])}>
          Accept
        </Action>
        <Action run={(job) => detectFormatting(job, query, true)}>Edit</Action>
      </Answers>
    </Callout>
  );
}

function RowCard({ raised }: Props<"row">) {
  const fills = firstCandidates(raised.gaps);
  return (
    <Callout title="Fill in the rest of this row?">
      <ul>
        {fills.map(([{ cell, title }, { display, reason }]) => (
          <li>
            {title || formatCell(cell)}: <b>{display}</b>
            <div class="sf-note">{reason}</div>
          </li>
        ))}
      </ul>
      <Answers raised={raised}>
        <Action look="primary" run={(job) => accept(job, raised.place, fills)}>
          Accept
        </Action>
      </Answers>
    </Callout>
  );
}

function MarksCard({ raised }: Props<"marks">) {
  const { place, cells } = raised;
  return (
    <Callout title="Remove the purple italics?">
      <p>
        {count(cells.length, "cell")} no longer {cells.length === 1 ? "holds" : "hold"} an estimate.
      </p>
      <List items={cells} page={12} class="sf-facts">
        {(cell) => (
          <li>
            <GoTo sheet={place.sheet} area={cellArea(cell)} />
          </li>
        )}
      </List>
      <Answers raised={raised}>
        <Action look="primary" run={(job) => unmark(job, place, cells)}>
          Remove {count(cells.length, "mark")}
        </Action>
      </Answers>
    </Callout>
  );
}

export function AutoStartOffer() {
  const session = useSession();
  const decline = () => {
    session.prefer({ askedAutoStart: true });
    session.update({ offersAutoStart: false });
  };
  const turnOn = async (job: Job) => {
    await setAutoStart(job, true);
    session.say("success", "Smart Format will start with this workbook. You can change that in Settings.");
  };
  return (
    <Callout title="Start with this workbook?">
      <p>{AUTO_START_MEANS}</p>
      <div class="sf-actions">
        <Action run={turnOn}>Yes, start with it</Action>
        <Button look="subtle" onClick={decline}>
          No, thanks
        </Button>
      </div>
    </Callout>
  );
}
