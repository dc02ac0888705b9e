// Opening the user's files by picker and by drop, and saving them as downloads.

import { send } from "./events.js";
import * as storage from "./storage.js";
import { shareFiles } from "./workers.js";

/** Small files are copied to the storage, so that the last level and the recent files outlive a visit. */
const MOST_KEPT_BYTES = 64 << 10;
const MOST_KEPT_FILES = 12;
/** It lists the copies, the newest first. */
const KEPT_LIST = "config/opened.json";

/**
 * What the workers can read, by path.
 * @type {Map<string, Blob>}
 */
const files = new Map();

/** @returns {string[]} */
function keptFiles() {
  const stored = storage.listFiles();
  if (!stored.includes(KEPT_LIST)) return [];
  const listed = JSON.parse(new TextDecoder().decode(storage.readFile(KEPT_LIST)));
  return listed.filter((/** @type {string} */ path) => stored.includes(path));
}

export function restoreFiles() {
  for (const path of keptFiles()) files.set(path, new Blob([storage.readFile(path)]));
  shareFiles(files);
}

/**
 * @param {string} path
 * @param {Blob} file
 */
async function add(path, file) {
  const isKept = file.size <= MOST_KEPT_BYTES && !path.includes("/");
  const bytes = isKept ? new Uint8Array(await file.arrayBuffer()) : undefined;
  files.set(path, bytes ? new Blob([bytes]) : file);
  shareFiles(files);
  try {
    const earlier = keptFiles();
    const others = earlier.filter((kept) => kept !== path);
    const kept = (bytes ? [path, ...others] : others).slice(0, MOST_KEPT_FILES);
    earlier.filter((old) => old === path || !kept.includes(old)).forEach(storage.removeFile);
    storage.writeFile(KEPT_LIST, new TextEncoder().encode(JSON.stringify(kept)));
    if (bytes) storage.writeFile(path, bytes);
  } catch {
    // The file opens all the same, for this visit.
  }
}

/**
 * Of several files the last is shown. The three of a degrees data set find each other.
 * @param {File[]} picked
 */
async function openFiles(picked) {
  for (const file of picked) await add(file.name, file);
  const last = picked.at(-1);
  if (last) send("file", last.name);
}

/**
 * @param {string} name
 * @param {File[]} contents
 */
async function openFolder(name, contents) {
  const tables = contents.filter((file) => file.name.endsWith(".csv"));
  if (tables.length === 0) {
    return send("warning", `${name} holds no people.csv, movies.csv or stars.csv.`);
  }
  [...files.keys()]
    .filter((path) => path.startsWith(`${name}/`))
    .forEach((path) => files.delete(path));
  for (const file of tables) await add(`${name}/${file.name}`, file);
  send("file", name);
}

/** @param {unknown} cause */
function warnUnreadable(cause) {
  send("warning", `The browser could not read that. ${cause}`);
}

/**
 * @param {{ multiple?: boolean, webkitdirectory?: boolean }} settings
 * @param {(picked: File[]) => Promise<void>} open
 */
function pick(settings, open) {
  const input = Object.assign(document.createElement("input"), { type: "file" }, settings);
  input.onchange = () => open([...(input.files ?? [])]).catch(warnUnreadable);
  input.click();
}

export function pickFiles() {
  pick({ multiple: true }, openFiles);
}

export function pickFolder() {
  pick({ webkitdirectory: true }, (picked) => {
    const name = picked[0]?.webkitRelativePath.split("/")[0] ?? "The folder";
    return openFolder(
      name,
      picked.filter((file) => file.webkitRelativePath === `${name}/${file.name}`),
    );
  });
}

/** @param {FileSystemDirectoryEntry} folder */
async function filesIn(folder) {
  /** @type {FileSystemEntry[]} */
  const entries = await new Promise((resolve, reject) =>
    folder.createReader().readEntries(resolve, reject),
  );
  const plain = /** @type {FileSystemFileEntry[]} */ (entries.filter((entry) => entry.isFile));
  /** @type {(entry: FileSystemFileEntry) => Promise<File>} */
  const fileOf = (entry) => new Promise((resolve, reject) => entry.file(resolve, reject));
  return Promise.all(plain.map(fileOf));
}

/** @param {DataTransfer} dropped */
export async function openDropped(dropped) {
  const entry = dropped.items[0]?.webkitGetAsEntry();
  try {
    if (entry?.isDirectory) {
      await openFolder(entry.name, await filesIn(/** @type {FileSystemDirectoryEntry} */ (entry)));
    } else {
      await openFiles([...dropped.files]);
    }
  } catch (cause) {
    warnUnreadable(cause);
  }
}

/** @param {File} file */
export function download(file) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(file);
  anchor.download = file.name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
  // A level that is saved joins the recent files.
  if (/\.(lay|txt)$/.test(file.name)) add(file.name, file);
}
