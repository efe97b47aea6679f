// What a file can leave open, and how the user is asked.

import type { Doubt } from "../../pkg/smart_format.js";

export interface Answers {
  encoding?: string;
  dayFirst?: boolean;
  decimalComma?: boolean;
}

export interface FileQuestion {
  title: string;
  text: string;
  choices: { label: string; example: string; value: Answers }[];
}

/** What was read, or what must be answered first. */
export type Read<T> = { result: T; question?: undefined } | { result?: undefined; question: FileQuestion };

export function questionAbout({ kind, cell, text }: Doubt): FileQuestion {
  const doubt = `${cell} holds “${text}”, and nothing else settles`;
  if (kind === "dayFirst") {
    return {
      title: "Day or month first?",
      text: `${doubt} which number is the day.`,
      choices: [
        { label: "Day first", example: "01/02/2024 is 1 February 2024", value: { dayFirst: true } },
        { label: "Month first", example: "01/02/2024 is January 2, 2024", value: { dayFirst: false } },
      ],
    };
  }
  return {
    title: "Decimal point or decimal comma?",
    text: `${doubt} whether that mark starts the decimals or groups the thousands.`,
    choices: [
      {
        label: "Decimal point",
        example: "1,250 is over a thousand, and 1.250 is one and a quarter",
        value: { decimalComma: false },
      },
      {
        label: "Decimal comma",
        example: "1.250 is over a thousand, and 1,250 is one and a quarter",
        value: { decimalComma: true },
      },
    ],
  };
}

const ENCODINGS = {
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  macintosh: "Western European (Mac)",
  shift_jis: "Japanese",
  gb18030: "Simplified Chinese",
  big5: "Traditional Chinese",
  "euc-kr": "Korean",
  "utf-16le": "Unicode (UTF-16)",
};

// eslint-disable-next-line no-control-regex
const NOT_TEXT = /[\0-\x08\uFFFD]/;

/** Offers each encoding that reads the file in a way of its own, with some of the words that it gives. */
export function questionAboutEncoding(bytes: Uint8Array): FileQuestion {
  const choices = Object.entries(ENCODINGS).flatMap(([encoding, label]) => {
    if (encoding === "utf-16le" && !bytes.includes(0)) return [];
    const text = new TextDecoder(encoding).decode(bytes);
    const unusual = /[^\t-~]/.exec(text)?.index ?? 0;
    const example = text.slice(Math.max(0, unusual - 15), unusual + 45).replace(/\s+/g, " ");
    return NOT_TEXT.test(text) ? [] : [{ label, text, example, value: { encoding } }];
  });
  return {
    title: "Which of these reads correctly?",
    text: "The file is not in UTF-8, and does not say which encoding it is in.",
    choices: choices
      .filter((choice, index) => choices.findIndex((other) => other.text === choice.text) === index)
      .map(({ text, ...choice }) => choice),
  };
}
