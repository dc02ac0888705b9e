// The page's files, which are entries of localStorage: settings, unsaved work and opened files.

/** Other pages of the same host share the storage. */
const PREFIX = "plyground/";

/**
 * The files that this tab has locked and the app has not asked for, each with what releases it.
 * @type {Map<string, () => void>}
 */
const reserved = new Map();
/** @type {Set<string>} */
const heldElsewhere = new Set();

/**
 * A page that is not secure has no locks, and takes every other tab to be closed.
 * @param {string} path
 * @returns {Promise<void>}
 */
function reserve(path) {
  return new Promise((answered) => {
    /** @param {Lock | null} lock */
    const hold = (lock) => {
      answered();
      if (!lock) return heldElsewhere.add(path);
      return new Promise((release) => reserved.set(path, () => release(undefined)));
    };
    if (!navigator.locks) return answered();
    navigator.locks.request(PREFIX + path, { ifAvailable: true }, hold).catch(() => answered());
  });
}

/** @param {string} path */
export function isUnsavedWork(path) {
  return path.includes("/unsaved/");
}

/** Taking a lock takes time, and the app cannot wait. So all that it may ask for are taken first. */
export function reserveUnsavedWork() {
  return Promise.all(listFiles().filter(isUnsavedWork).map(reserve));
}

export function releaseUnclaimed() {
  reserved.forEach((release) => release());
}

/**
 * Holds a file until this tab closes, and returns whether it was free.
 * @param {string} path
 */
export function lockFile(path) {
  if (heldElsewhere.has(path)) return false;
  if (!reserved.delete(path))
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
  if (listFiles().includes(path)) localStorage.removeItem(PREFIX + path);
}
