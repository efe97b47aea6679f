// Opens a workbook in LibreOffice Calc, as a check from outside our own code on the files that we write.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

import { type Element, parseXML } from "@borgar/simple-xml";
import { type Page, test } from "@playwright/test";

import { formatCell } from "../../../addin/areas.ts";
import { findProgram, inRoot } from "../../../scripts/run.mjs";

const { PROGRAMFILES } = process.env;
const program = findProgram(
  ["soffice", "LibreOffice.app/Contents/MacOS/soffice", "LibreOffice/program/soffice.com"],
  ["/Applications", PROGRAMFILES],
);

export function skipWithoutLibreOffice() {
  test.skip(!program && !process.env.CI, "LibreOffice is not installed.");
}

/** Gives the converted file. */
export function convert(workbook: Uint8Array, format: "fods" | "html" | "xlsx"): Buffer {
  const folder = test.info().outputPath(crypto.randomUUID());
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, "book.xlsx"), workbook);
  const profile = `-env:UserInstallation=${pathToFileURL(inRoot("target", "libreoffice"))}`;
  execFileSync(program ?? "soffice", [profile, "--headless", "--convert-to", format, "--outdir", "out", "book.xlsx"], {
    cwd: folder,
    stdio: "pipe",
  });
  return readFileSync(path.join(folder, "out", `book.${format}`));
}

/** What Calc holds: each cell by `Sheet!A1` with its own style spelled out, each rule likewise, and the charts. */
export function contentsInCalc(workbook: Uint8Array) {
  const root = parseXML(convert(workbook, "fods").toString()).root as Element;
  const styles = new Map(
    root
      .getElementsByTagName("style")
      .map((style) => [style.getAttribute("style:display-name") ?? style.getAttribute("style:name"), style]),
  );
  const look = (name: string | null) =>
    styles
      .get(name)
      ?.children.filter((part) => part.localName !== "map")
      .join("") ?? "";
  const repeats = (element: Element, what: string) =>
    Number(element.getAttribute(`table:number-${what}-repeated`) ?? 1);

  const cells: Record<string, { value: string | null; text: string; formula: string | null; look: string }> = {};
  for (const sheet of root.querySelectorAll("spreadsheet > table")) {
    const columnStyles = sheet.children
      .filter((child) => child.localName === "table-column")
      .flatMap((column) =>
        Array(repeats(column, "columns")).fill(column.getAttribute("table:default-cell-style-name")),
      );
    let row = 0;
    for (const line of sheet.children.filter((child) => child.localName === "table-row")) {
      let column = 0;
      for (const cell of line.children) {
        const text = cell.children
          .filter((child) => child.localName === "p")
          .map((p) => p.textContent)
          .join("\n");
        for (let copy = 0; text && copy < repeats(cell, "columns"); copy++) {
          cells[`${sheet.getAttribute("table:name")}!${formatCell({ row, column: column + copy })}`] = {
            value: cell.getAttribute("office:value"),
            text,
            formula: cell.getAttribute("table:formula"),
            // Calc spells out the default look, that of the last column, except in cells that a rule covers.
            look:
              look(cell.getAttribute("table:style-name") ?? columnStyles[column + copy]) || look(columnStyles.at(-1)),
          };
        }
        column += repeats(cell, "columns");
      }
      row += repeats(line, "rows");
    }
  }
  const rules = root
    .getElementsByTagName("conditional-format")
    .map((rule) => `${rule}`.replace(/apply-style-name="(.*?)"/g, (_, name) => look(name)));
  return { cells, rules, charts: root.getElementsByTagName("plot-area").length };
}

/** The fills that Calc shows down one column of the first sheet, rules included. */
export async function fillsInCalc(page: Page, workbook: Uint8Array, column: number) {
  return page.evaluate(
    ([html, place]) => {
      const rows = new DOMParser().parseFromString(html, "text/html").querySelector("table")?.rows ?? [];
      return [...rows].map(({ cells }) => cells[place]?.getAttribute("bgcolor") ?? null);
    },
    [convert(workbook, "html").toString(), column] as const,
  );
}
