// What the pane offers unasked.

import bulbIcon from "@fluentui/svg-icons/icons/lightbulb_filament_20_regular.svg";
import type { ComponentChildren } from "preact";
import { cellArea, formatCell } from "../areas.ts";
import { accept } from "../commands/gaps.ts";
import { dismiss } from "../commands/hand-raise.ts";
import { unmark } from "../commands/marks.ts";
import { choose, detectFormatting } from "../commands/rules.ts";
import type { Job } from "../session.ts";
import type { Raised } from "../state.ts";
import { count } from "../words.ts";
import { firstCandidates } from "./gaps.tsx";
import { Picture, reach, Sentences } from "./offer-card.tsx";
import { Action, Button, Confidence, GoTo, Icon, List, useSession } from "./parts.tsx";
import { AUTO_START_MEANS, setAutoStart } from "./settings.tsx";

const Callout = ({ title, children }: { title: string; children: ComponentChildren }) => (
  <div class="sf-card sf-callout" role="group" aria-label={title}>
    <h2>
      <Icon svg={bulbIcon} /> {title}
    </h2>
    {children}
  </div>
);

export function RaisedCard({ raised }: { raised: Raised }) {
  const session = useSession();
  const dismissal = (
    <Button look="subtle" onClick={() => dismiss(session, raised)}>
      Dismiss
    </Button>
  );
  if (raised.kind === "marks") {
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
        <div class="sf-actions">
          <Action look="primary" run={(job) => unmark(job, place, cells)}>
            Remove {count(cells.length, "mark")}
          </Action>
          {dismissal}
        </div>
      </Callout>
    );
  }
  if (raised.kind === "row") {
    return (
      <Callout title="Fill in the rest of this row?">
        <ul>
          {firstCandidates(raised.gaps).map(([{ cell, title }, { display, reason }]) => (
            <li>
              {title || formatCell(cell)}: <b>{display}</b>
              <div class="sf-note">{reason}</div>
            </li>
          ))}
        </ul>
        <div class="sf-actions">
          <Action look="primary" run={(job) => accept(job, raised.place, firstCandidates(raised.gaps))}>
            Accept
          </Action>
          {dismissal}
        </div>
      </Callout>
    );
  }
  const { query, lesson } = raised;
  const [offer] = lesson.offers;
  if (!offer) return null;
  return (
    <Callout title="Colour the rest by this rule?">
      <div class="sf-offer">
        <div>
          <Sentences offer={offer} />
          <div class="sf-facts">
            <Confidence probability={offer.confidence} />
            <span class="sf-note">{reach(lesson, offer)}</span>
          </div>
        </div>
        <Picture offer={offer} />
      </div>
      <div class="sf-actions">
        <Action look="primary" run={(job) => choose(job, query, [[lesson, offer]])}>
          Accept
        </Action>
        <Action run={(job) => detectFormatting(job, query, true)}>Edit</Action>
        {dismissal}
      </div>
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
