// Excel's refusals, in words that say what to do.

export const PROTECTED = "This sheet is protected. Choose Review > Unprotect Sheet, then try again.";
export const READ_ONLY = "This workbook is read-only. Switch to editing, or save a copy, then try again.";
const EDITING = "A cell is being edited. Press Enter or Esc, then try again.";
const TOO_LARGE = "One row holds more than Excel will hand over at once (5 MB). Move its longest texts elsewhere.";

const MESSAGES: Record<string, string> = {
  AccessDenied: PROTECTED,
  InvalidOperationInCellEditMode: EDITING,
  InvalidSelection: "Select some cells in this workbook, then try again.",
  ItemNotFound: "The sheet or rule is no longer there. Run the command again.",
  RequestPayloadSizeLimitExceeded: TOO_LARGE,
  ResponsePayloadSizeLimitExceeded: TOO_LARGE,
};

export function errorCode(error: unknown): string | undefined {
  return error instanceof OfficeExtension.Error ? error.code : undefined;
}

/**
 * Runs a batch of one sync, with refusals in plain words and Excel's own error as their cause.
 * `Excel.run` would keep each range alive in Excel, and spend a second round trip on releasing them.
 */
export async function run<T>(batch: (context: Excel.RequestContext) => Promise<T>): Promise<T> {
  try {
    return await batch(new Excel.RequestContext());
  } catch (cause) {
    const code = errorCode(cause);
    if (code === undefined) throw cause;
    throw new Error(MESSAGES[code] ?? `Excel refused: ${(cause as Error).message}`, { cause });
  }
}

/** The code of the refusal behind an error from `run`. */
export const refusal = (error: unknown): string | undefined => errorCode((error as Error).cause);
