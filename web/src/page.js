// Starts the app on the page, and gives it the browser's services as the global object `host`.

import { onWake, send, takeEvent } from "./events.js";
import { download, openDropped, pickFiles, pickFolder, restoreFiles } from "./files.js";
import { compile, element, showCanvas, showFailure } from "./loading.js";
import start from "./page_bindings.js";
import * as storage from "./storage.js";
import { jobFunctions, startWorkers } from "./workers.js";

/** The keys that stay the browser's: alone, and with Ctrl or Cmd. */
const BROWSER_KEYS = ["F5", "F6", "F11", "F12"];
const BROWSER_SHORTCUTS = ["c", "v", "x", "l", "r", "d", "i"];

const host = {
  ...storage,
  ...jobFunctions,
  onWake,
  takeEvent,
  pickFiles,
  pickFolder,
  showCanvas,
  address: () => location.href,
  userAgent: () => navigator.userAgent,
  isTouchScreen: () => matchMedia("(pointer: coarse)").matches,

  /** @param {string} title */
  setTitle(title) {
    if (document.title !== title) document.title = title;
  },

  /** @param {string} address */
  async copyLink(address) {
    history.replaceState(null, "", address);
    try {
      await navigator.clipboard.writeText(address);
      send("success", "The link is copied. It holds all that is on the screen.");
    } catch {
      send("warning", "The browser does not let this page copy. The link is in the address bar.");
    }
  },

  /** @param {string} message */
  reportPanic(message) {
    console.error(message);
    showFailure("Plyground has stopped through a fault of its own.", message);
  },
};

function openFragment() {
  if (location.hash) send("link", location.href);
}

/**
 * The canvas cancels what the browser would do with any key that reaches it.
 * @param {KeyboardEvent} event
 */
function keepBrowserKeys(event) {
  const isShortcut = (event.ctrlKey || event.metaKey) && BROWSER_SHORTCUTS.includes(event.key.toLowerCase());
  if (isShortcut || BROWSER_KEYS.includes(event.key)) event.stopPropagation();
}

function listen() {
  addEventListener("hashchange", openFragment);
  addEventListener("keydown", keepBrowserKeys, { capture: true });
  for (const kind of ["copy", "cut", "paste", "input", "keyup"]) {
    addEventListener(kind, () => send("input"));
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer) openDropped(event.dataTransfer);
    element("canvas").focus();
  });
  element("canvas").addEventListener("webglcontextlost", () => {
    showFailure("The browser has taken its graphics away from this page. Reload it to go on.");
  });
}

function hasWebGl() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

async function main() {
  const modules = Promise.all([compile("page"), compile("worker")]);
  if (!hasWebGl()) {
    showFailure(
      "Plyground draws with WebGL 2, which this browser lacks or has switched off. " +
        "Turn on hardware acceleration in its settings, or try another browser.",
    );
    return;
  }
  const [page, worker] = await modules;
  restoreFiles();
  startWorkers({ module: worker, download });
  await storage.findLocks();
  Object.assign(globalThis, { host });
  listen();
  openFragment();
  await start({ module_or_path: page });
}

main().catch((cause) => showFailure("Plyground could not be loaded.", String(cause)));
