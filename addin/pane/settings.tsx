// Settings.

import { setAutoStart } from "../commands/settings.ts";
import type { ViewOf } from "../state.ts";
import { useSession } from "./parts.tsx";

export const AUTO_START_MEANS =
  "Suggestions then work as soon as the file opens. This is saved in the file, so people who receive it without the add-in will see an error about a missing add-in. The rules work for them either way.";

interface SwitchProps {
  label: string;
  note: string;
  on: boolean;
  onChange(on: boolean): unknown;
}

function Switch({ label, note, on, onChange }: SwitchProps) {
  return (
    <div class="sf-setting">
      <label>
        {label}
        <input
          type="checkbox"
          role="switch"
          checked={on}
          onChange={({ currentTarget }) => onChange(currentTarget.checked)}
        />
      </label>
      <p class="sf-note">{note}</p>
    </div>
  );
}

export function SettingsView({ view: { autoStart } }: { view: ViewOf<"settings"> }) {
  const session = useSession();
  const { suggestions, examples } = session.state.preferences;
  const setSuggestions = (on: boolean) => {
    session.prefer({ suggestions: on });
    session.update({ raised: undefined });
  };
  return (
    <>
      <Switch
        label="Suggestions"
        note="Offer a rule, or the rest of a row, while you work. Nothing is written until you accept."
        on={suggestions}
        onChange={setSuggestions}
      />
      <div class="sf-setting">
        <label>
          Examples before one appears
          <select
            value={examples}
            disabled={!suggestions}
            onChange={({ currentTarget }) => session.prefer({ examples: Number(currentTarget.value) })}
          >
            {[1, 2, 3, 4, 5, 6, 8, 10].map((number) => (
              <option value={number}>{number}</option>
            ))}
          </select>
        </label>
        <p class="sf-note">How many cells of a column you colour first.</p>
      </div>
      {autoStart !== undefined && (
        <Switch
          label="Start with this workbook"
          note={AUTO_START_MEANS}
          on={autoStart}
          onChange={(on) => session.perform("Saving", (job) => setAutoStart(job, on))}
        />
      )}
    </>
  );
}
