// Runs other programs from the project's scripts, the same way on Linux, macOS and Windows.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Runs a program in the project's root, and stops this script if it fails.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, args) {
  // Output goes to stderr while npm packs, since `npm pack --json` keeps stdout for its answer.
  const stdout = process.env.npm_lifecycle_event === "prepare" ? process.stderr : "inherit";
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ["inherit", stdout, "inherit"] });
  if (error) fail(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Runs a script with this Node. The launchers in node_modules/.bin would need a shell on Windows.
 * @param {...string} args
 */
export function node(...args) {
  run(process.execPath, args);
}

/**
 * Runs the npm that started this script.
 * @param {...string} args
 */
export function npm(...args) {
  if (process.env.npm_execpath) node(process.env.npm_execpath, ...args);
  else run("npm", args);
}

/**
 * What a program prints, or nothing where it fails or is missing.
 * @param {string} program
 * @param {string[]} args
 */
export function outputOf(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * The absolute path of a file of the project.
 * @param {...string} parts
 */
export function inRoot(...parts) {
  return path.resolve(root, ...parts);
}

/**
 * The first of these programs that is on the PATH or in one of the other folders.
 * @param {string[]} names
 * @param {(string | undefined)[]} otherFolders
 */
export function findProgram(names, otherFolders) {
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), ...otherFolders];
  return folders.flatMap((folder) => (folder ? names.map((name) => path.join(folder, name)) : [])).find(existsSync);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}
