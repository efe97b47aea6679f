// Small pieces that several views use.

import type { ComponentChildren, CSSProperties } from "preact";
import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Area, Format } from "../../pkg/smart_format.js";
import { formatArea } from "../areas.ts";
import type { Job, Session } from "../session.ts";
import { LIKELY, SURE } from "../state.ts";
import type { HostRule } from "../workbook.ts";
import { percent } from "../words.ts";

export const SessionContext = createContext<Session>(undefined as never);
export const useSession = (): Session => useContext(SessionContext);

/** `svg` is one of Fluent's icons, and never text from a sheet. */
export const Icon = ({ svg }: { svg: string }) => (
  <span class="sf-icon" aria-hidden="true" dangerouslySetInnerHTML={{ __html: svg }} />
);

interface ButtonProps {
  children: ComponentChildren;
  look?: "primary" | "subtle" | "link";
  /** Read out in place of the text, where that is not enough alone. */
  label?: string;
  expanded?: boolean;
  disabled?: boolean;
  onClick(): unknown;
}

/** While a command runs, buttons keep the focus but do nothing, so a double click does not act twice. */
export function Button({ children, look, label, expanded, disabled, onClick }: ButtonProps) {
  const session = useSession();
  const click = () => disabled || session.state.busy || onClick();
  return (
    <button
      type="button"
      class={`sf-button ${look ?? ""}`}
      aria-label={label}
      aria-expanded={expanded}
      aria-disabled={disabled}
      onClick={click}
    >
      {children}
    </button>
  );
}

/** A button that runs a command. */
export function Action({ run, ...rest }: Omit<ButtonProps, "onClick"> & { run(job: Job): Promise<void> }) {
  const session = useSession();
  return <Button {...rest} onClick={() => session.perform("Checking the sheet", run)} />;
}

/** An address that goes to its cells when clicked. */
export function GoTo({ sheet, area }: { sheet: string; area: Area }) {
  const session = useSession();
  const go = async () => (await session.workbook.sheet(sheet)).select(area);
  const click = () => go().catch((error: Error) => session.say("error", error.message));
  return (
    <Button look="link" label={`Go to ${formatArea(area)}`} onClick={click}>
      {formatArea(area)}
    </Button>
  );
}

export function Confidence({ probability }: { probability: number }) {
  const [level, word] =
    probability >= SURE ? ["sure", "Sure"] : probability > LIKELY ? ["likely", "Likely"] : ["unsure", "Possible"];
  return <span class={`sf-badge ${level}`}>{`${word} · ${percent(probability)}`}</span>;
}

function cellStyle({ fill, font, bold, italic, underline, strikethrough }: Format = {}): CSSProperties {
  const textDecoration = [underline && "underline", strikethrough && "line-through"].filter(Boolean).join(" ");
  return {
    background: fill,
    color: font,
    fontWeight: bold ? 700 : undefined,
    fontStyle: italic ? "italic" : undefined,
    textDecoration,
  };
}

/** Text in the user's own colours is drawn from an attribute: it is a picture of the sheet, whatever its contrast. */
export const Sample = ({ format, text = "Abc" }: { format?: Format; text?: string }) => (
  <span class="sf-cell" style={cellStyle(format)} data-text={text} />
);

export function RuleLine({ rule }: { rule: HostRule }) {
  return (
    <li class="sf-rule">
      <Sample format={rule.format} />
      <div>
        {rule.formula ? <code>{rule.formula}</code> : "A built-in rule"}
        <div class="sf-note">{rule.range}</div>
      </div>
    </li>
  );
}

interface ListProps<Item> {
  items: Item[];
  /** How many to draw at a time, since thousands would freeze the pane. */
  page: number;
  class?: string;
  children(item: Item, index: number): ComponentChildren;
}

export function List<Item>({ items, page, children, ...rest }: ListProps<Item>) {
  const [shown, setShown] = useState(page);
  return (
    <>
      <ul {...rest}>{items.slice(0, shown).map(children)}</ul>
      {items.length > shown && (
        <Button look="link" onClick={() => setShown(shown + Math.max(page, 20))}>
          Show more ({(items.length - shown).toLocaleString("en")} left)
        </Button>
      )}
    </>
  );
}
