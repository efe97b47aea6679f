// The first page: one picture of what to do, and every command for those who work from the keyboard.

import arrowIcon from "@fluentui/svg-icons/icons/arrow_right_20_regular.svg";
import { run } from "../commands/index.ts";
import { COMMANDS, iconUrl, LEARN_KEYS } from "../ribbon.ts";
import { Button, Icon, Sample, useSession } from "./parts.tsx";

const STATUSES = ["Paid", "Late", "Paid", "Late", "Late"];

function Column({ caption, isColoured }: { caption: string; isColoured(row: number): boolean }) {
  return (
    <div>
      <div class="sf-column">
        <Sample text="Invoice" format={{ bold: true, fill: "#F0F0F0" }} />
        {STATUSES.map((text, row) => (
          <Sample text={text} format={isColoured(row) ? { fill: "#FFE699" } : {}} />
        ))}
      </div>
      <div class="sf-note">{caption}</div>
    </div>
  );
}

export function HomeView() {
  const session = useSession();
  return (
    <>
      <div
        class="sf-lesson-picture"
        role="img"
        aria-label="You colour one cell that says Late. Smart Format colours all the others."
      >
        <Column caption="You colour one" isColoured={(row) => row === 1} />
        <Icon svg={arrowIcon} />
        <Column caption="We colour the rest" isColoured={(row) => STATUSES[row] === "Late"} />
      </div>
      <p>
        Colour a cell or two, then choose <b>Learn and Apply</b> or press <kbd>{LEARN_KEYS[0]}</kbd>. No cell leaves
        your computer.
      </p>
      <ul class="sf-commands">
        {COMMANDS.filter(({ id }) => id !== "showSuggestion").map(({ id, label }) => (
          <li>
            <Button look="subtle" onClick={() => run(session, id)}>
              <img src={iconUrl(id, 80)} alt="" width={20} height={20} />
              {label}
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}
