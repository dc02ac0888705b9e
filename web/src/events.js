// What the page has to tell the app. `src/platform/browser/page.rs` reads it.

/** @typedef {"file" | "link" | "success" | "warning" | "input"} Kind */

/** @type {[Kind, string][]} */
const queue = [];

/** Asks the app, which sleeps while nothing moves, for a frame. */
export let wake = () => {};

/** @param {() => void} waker */
export function onWake(waker) {
  wake = waker;
}

/** @param {Kind} kind */
export function send(kind, text = "") {
  queue.push([kind, text]);
  wake();
}

export function takeEvent() {
  return queue.shift();
}
