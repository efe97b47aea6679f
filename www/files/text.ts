// Splits CSV, TSV and pasted text into fields. The engine decides what each field means.

import Papa from "papaparse";

import { type ImportAnswer, importFields } from "../../pkg/smart_format.js";
import { checkCells } from "./limits.ts";
import { type Answers, questionAbout, questionAboutEncoding, type Read } from "./questions.ts";

/** Where two fit alike, the earlier is less likely to be part of a value. */
const SEPARATORS = ["\t", ";", ",", "|"];
const SAMPLE_CHARACTERS = 100_000;

/** Reads a text file. The engine must have been started. */
export function readTextFile(bytes: Uint8Array, answers: Answers): Read<ImportAnswer> {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  const encoding = answers.encoding ?? marked;
  const text = new TextDecoder(encoding).decode(bytes);
  if (!encoding && (text.includes("\uFFFD") || /\0.\0/s.test(text))) {
    const question = questionAboutEncoding(bytes);
    if (question.choices.length === 0) throw new Error("It is neither an .xlsx workbook nor a text file.");
    return { question };
  }
  // Excel's way for a file to name its separator.
  const [line = "", named] = /^"?sep=(.)"?[\r\n]+/i.exec(text) ?? [];
  return readText(text.slice(line.length), answers, named);
}

export function readText(text: string, answers: Answers, separator?: string): Read<ImportAnswer> {
  text = text.replaceAll("\0", "").replace(/\r\n?/g, "\n").replace(/\n+$/, "");
  if (text.trim() === "") throw new Error("There are no cells in it.");
  const delimiter = separator ?? likeliestSeparator(text.slice(0, SAMPLE_CHARACTERS));
  const fields: string[][] = [];
  let width = 1;
  Papa.parse<string[]>(withPlainQuoting(text, delimiter), {
    delimiter,
    newline: "\n",
    step({ data, errors }) {
      if (errors.some((error) => error.type === "Quotes")) {
        throw new Error(`Row ${fields.length + 1} has a quotation mark (") that opens a field and does not close it.`);
      }
      width = Math.max(width, data.length);
      checkCells(fields.push(data) * width);
    },
  });
  const result = importFields({ ...answers, fields, commaSeparated: delimiter === "," });
  return result.doubts[0] ? { question: questionAbout(result.doubts[0]) } : { result };
}

/** Drops the spaces around a quoted field, and quotes a field such as `"Big" deal`, which Papa would run on from. */
function withPlainQuoting(text: string, separator: string): string {
  const edge = `\\x${separator.charCodeAt(0).toString(16).padStart(2, "0")}\\n`;
  const quoted = new RegExp(
    `(?<![^${edge}]) *(?:("[^"]*(?:""[^"]*)*") *|("[^"${edge}]*"[^${edge}]+))(?![^${edge}])`,
    "g",
  );
  return text.replace(quoted, (_, whole?: string, partly = "") => whole ?? `"${partly.replaceAll('"', '""')}"`);
}

/** The one that gives most lines the same number of fields. Papa's own guess is misled by titles and decimal commas. */
function likeliestSeparator(sample: string): string {
  const [heading = "", ...lines] = sample.split("\n");
  // Under a heading without a comma, 1,5 is a number and not two fields.
  const isOneColumn = !heading.includes(",") && lines.slice(0, -1).every((line) => /^-?[\d.]*(,\d+)?$/.test(line));
  const fits = SEPARATORS.map((delimiter) => {
    const linesOfWidth: number[] = [];
    for (const { length } of Papa.parse<string[]>(sample, { delimiter, newline: "\n" }).data) {
      if (length > 1) linesOfWidth[length] = (linesOfWidth[length] ?? 0) + 1;
    }
    return linesOfWidth.reduce((most, count) => Math.max(most, count), 0);
  });
  if (isOneColumn && lines.length > 1) fits[SEPARATORS.indexOf(",")] = 0;
  return SEPARATORS[fits.indexOf(Math.max(...fits))] ?? "\t";
}
