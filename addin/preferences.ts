// What is kept for this user in the browser, and never in a workbook.

const MOST_DISMISSED = 500;

export interface Preferences {
  version: 1;
  suggestions: boolean;
  /** Examples in a column before a suggestion appears. */
  examples: number;
  /** The user has been asked whether to start with a workbook. */
  askedAutoStart: boolean;
  /** Fingerprints of the rules that the user turned down. */
  dismissed: string[];
}

const DEFAULTS: Preferences = { version: 1, suggestions: true, examples: 3, askedAutoStart: false, dismissed: [] };

const keyOf = (partition = "") => `${partition}SmartFormat`;

// A browser may deny storage to an add-in's frame. Preferences then last as long as the pane.

export function loadPreferences(partition?: string): Preferences {
  try {
    return { ...DEFAULTS, ...JSON.parse(localStorage.getItem(keyOf(partition)) ?? "{}") };
  } catch {
    return DEFAULTS;
  }
}

export function savePreferences(preferences: Preferences, partition?: string): void {
  const kept = { ...preferences, dismissed: preferences.dismissed.slice(-MOST_DISMISSED) };
  try {
    localStorage.setItem(keyOf(partition), JSON.stringify(kept));
  } catch (error) {
    console.warn(error);
  }
}
