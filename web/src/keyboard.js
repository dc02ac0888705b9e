// Which keys are the browser's, and how typing on a tablet reaches the canvas.

import { send } from "./events.js";
import { element } from "./loading.js";

/** The keys that stay the browser's: alone, and with Ctrl or Cmd. */
const BROWSER_KEYS = ["F5", "F6", "F11", "F12"];
const BROWSER_SHORTCUTS = ["c", "v", "x", "l", "r", "d", "i"];

/** A tap on a text field gives the focus to this hidden input of bevy_egui's, to bring up a keyboard. */
const HIDDEN_INPUT = "egui_text_agent";
/** It reads that input only on these devices. Most tablets call themselves desktops. */
const READ_BY_BEVY_EGUI = /Android|iPhone|iPad|iPod|webOS|BlackBerry/.test(navigator.userAgent);
/** Even there it ignores the keys that leave a field. */
const LEAVING_KEYS = ["Enter", "Tab"];

/**
 * The canvas cancels what the browser would do with any key that reaches it.
 * @param {KeyboardEvent} event
 */
function keepBrowserKeys(event) {
  const isShortcut =
    (event.ctrlKey || event.metaKey) && BROWSER_SHORTCUTS.includes(event.key.toLowerCase());
  if (isShortcut || BROWSER_KEYS.includes(event.key)) event.stopPropagation();
}

/** @param {Event} event */
function hiddenInputOf({ target }) {
  return target instanceof HTMLInputElement && target.id === HIDDEN_INPUT ? target : undefined;
}

/** @param {KeyboardEvent} event */
function passKeyOn(event) {
  if (!hiddenInputOf(event) || event.isComposing || event.key === "Unidentified") return;
  if (READ_BY_BEVY_EGUI && !LEAVING_KEYS.includes(event.key)) return;
  event.preventDefault();
  element("canvas").dispatchEvent(
    new KeyboardEvent(event.type, { key: event.key, code: event.code }),
  );
}

/**
 * Some keyboards on a screen send text, and no keys.
 * @param {Event} event
 */
function passTextOn(event) {
  const input = hiddenInputOf(event);
  if (!input || (event instanceof InputEvent && event.isComposing)) return;
  for (const key of input.value) {
    for (const type of ["keydown", "keyup"])
      element("canvas").dispatchEvent(new KeyboardEvent(type, { key }));
  }
  input.value = "";
}

export function showKeyboard() {
  const input = document.getElementById(HIDDEN_INPUT);
  if (!input) return;
  input.hidden = false;
  input.focus();
}

export function listenToKeyboard() {
  addEventListener("keydown", keepBrowserKeys, { capture: true });
  // bevy_egui hears these by itself, but they do not wake the app.
  for (const kind of ["copy", "cut", "paste", "input", "keyup"]) {
    addEventListener(kind, () => send("input"));
  }
  addEventListener("keydown", passKeyOn);
  addEventListener("keyup", passKeyOn);
  if (READ_BY_BEVY_EGUI) return;
  addEventListener("input", passTextOn);
  addEventListener("compositionend", passTextOn);
}
