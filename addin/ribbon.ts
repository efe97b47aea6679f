// The commands as a ribbon shows them. manifest.xml says the same to Excel, and a test keeps the two alike.

export const COMMANDS = [
  {
    id: "learnAndApply",
    group: "Rules",
    label: "Learn and Apply",
    tip: "Colour a cell or two, then click here to colour the rest by a rule. Ctrl+Shift+0 or Ctrl+Shift+Alt+L.",
  },
  {
    id: "detectFormatting",
    group: "Rules",
    label: "Detect Formatting",
    tip: "See the three rules that best fit the cells you coloured, and choose one.",
  },
  {
    id: "notThisCell",
    group: "Rules",
    label: "Not This Cell",
    tip: "Say that the selected cell should stay plain, and get a better rule.",
  },
  {
    id: "autoFormat",
    group: "Tidy",
    label: "AutoFormat",
    tip: "Find columns that were coloured by hand, and replace the paint with rules.",
  },
  {
    id: "simplifyRule",
    group: "Tidy",
    label: "Simplify Rule",
    tip: "Shorten, merge and repair the rules on the selected cells.",
  },
  {
    id: "clearFormatting",
    group: "Tidy",
    label: "Clear Formatting",
    tip: "Remove Smart Format's rules from the selected cells. Anything else goes only if you say so.",
  },
  {
    id: "completeCells",
    group: "Data",
    label: "Complete Cells",
    tip: "Select empty cells to see what probably belongs in them, and why.",
  },
  {
    id: "findFormulas",
    group: "Data",
    label: "Find Formulas",
    tip: "Find the formulas behind this sheet's values, and the cells that break them.",
  },
  {
    // Starts disabled. `Shell.raiseHand` lights it.
    id: "showSuggestion",
    group: "Options",
    label: "Suggestion",
    tip: "Lights up when Smart Format has something to show you.",
  },
  {
    id: "settings",
    group: "Options",
    label: "Settings",
    tip: "Choose when Smart Format makes suggestions and when it starts.",
  },
] as const;

export type CommandId = (typeof COMMANDS)[number]["id"];

/** Keys for Learn and Apply. Windows often keeps the first for switching the input language. */
export const LEARN_KEYS = ["Ctrl+Shift+0", "Ctrl+Shift+Alt+L"] as const;

/** A command's icon, relative to the site's root. */
export function iconUrl(id: CommandId, size: 16 | 32 | 80): string {
  return `icons/${id}-${size}.png`;
}

export const command = (id: CommandId) => COMMANDS.find((one) => one.id === id) ?? COMMANDS[0];
