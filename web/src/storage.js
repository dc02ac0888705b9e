// The page's files, which are entries of localStorage: settings, unsaved work and opened files.

/** Other pages of the same host share the storage. */
const PREFIX = "plyground/";

/** The locks that other tabs held when this one started. */
let heldElsewhere = new Set();

/** A page that is not secure has no locks, and takes every other tab to be closed. */
export async function findLocks() {
  const locks = await navigator.locks?.query().catch(() => undefined);
  heldElsewhere = new Set(locks?.held?.map((lock) => lock.name));
}

/**
 * Holds a file until this tab closes, and returns whether it was free.
 * @param {string} path
 */
export function lockFile(path) {
  if (heldElsewhere.has(PREFIX + path)) return false;
  navigator.locks?.request(PREFIX + path, () => new Promise(() => {})).catch(() => {});
  return true;
}

export function listFiles() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    // The user has forbidden storage. Writing says so.
    return [];
  }
}

/**
 * Each character of an entry is one byte.
 * @param {string} path
 */
export function readFile(path) {
  const entry = localStorage.getItem(PREFIX + path);
  if (entry === null) throw new Error("this browser does not hold it");
  return new Uint8Array(entry.length).map((_, index) => entry.charCodeAt(index));
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function writeFile(path, bytes) {
  let entry = "";
  for (let start = 0; start < bytes.length; start += 8192) {
    entry += String.fromCharCode(...bytes.subarray(start, start + 8192));
  }
  try {
    localStorage.setItem(PREFIX + path, entry);
  } catch {
    throw new Error("the browser's storage is full or switched off, so save your work yourself");
  }
}

/** @param {string} path */
export function removeFile(path) {
  localStorage.removeItem(PREFIX + path);
}
