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

/** `Excel.run`, with refusals in plain words. Excel's own error is kept as the cause. */
export async function run<T>(batch: (context: Excel.RequestContext) => Promise<T>): Promise<T> {
  try {
    return await Excel.run(batch);
  } catch (cause) {
    const code = errorCode(cause);
    if (code === undefined) throw cause;
    throw new Error(MESSAGES[code] ?? `Excel refused: ${(cause as Error).message}`, { cause });
  }
}

/** The code of the refusal behind an error from `run`. */
export const refusal = (error: unknown): string | undefined => errorCode((error as Error).cause);
