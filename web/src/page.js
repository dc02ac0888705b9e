// Starts the app on the page, and gives it the browser's services as the global object `host`.

import { onWake, send, takeEvent } from "./events.js";
import { download, openDropped, pickFiles, pickFolder, restoreFiles } from "./files.js";
import { listenToKeyboard, showKeyboard } from "./keyboard.js";
import { compile, element, showCanvas, showFailure, workerScript } from "./loading.js";
import start from "./page_bindings.js";
import { allowSoundOnInput, playSound } from "./sound.js";
import * as storage from "./storage.js";
import { jobFunctions, startWorkers } from "./workers.js";

const host = {
  ...storage,
  ...jobFunctions,
  onWake,
  takeEvent,
  pickFiles,
  pickFolder,
  playSound,
  showKeyboard,
  forgetLink,
  link,
  address: () => location.href,
  userAgent: () => navigator.userAgent,
  isTouchScreen: () => matchMedia("(pointer: coarse)").matches,

  /**
   * After an edit, a reload must bring back the work, and not the link that it began from.
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  writeFile(path, bytes) {
    storage.writeFile(path, bytes);
    if (storage.isUnsavedWork(path)) forgetLink();
  },

  showCanvas() {
    storage.releaseUnclaimed();
    showCanvas();
  },

  async toggleFullScreen() {
    try {
      if (document.fullscreenElement) await document.exitFullscreen();
      else await document.documentElement.requestFullscreen();
    } catch {
      send("warning", "This browser does not let the page fill the screen.");
    }
  },

  /** @param {string} title */
  setTitle(title) {
    if (document.title !== title) document.title = title;
  },

  /** @param {string} address */
  async copyLink(address) {
    history.replaceState(null, "", address);
    try {
      await navigator.clipboard.writeText(address);
      send("success", "The link is copied.");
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

function link() {
  return location.hash ? location.href : undefined;
}

function forgetLink() {
  if (link()) history.replaceState(null, "", location.pathname + location.search);
}

function listen() {
  addEventListener("hashchange", () => link() && send("link", location.href));
  listenToKeyboard();
  allowSoundOnInput();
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
  const [page, worker, script] = await Promise.all([
    compile("page"),
    compile("worker"),
    workerScript(),
  ]);
  // This waits for the graphics driver to start, which it has had time to do by now.
  if (!hasWebGl()) {
    showFailure(
      "Plyground draws with WebGL 2, which this browser lacks or has switched off. " +
        "Turn on hardware acceleration in its settings, or try another browser.",
    );
    return;
  }
  restoreFiles();
  startWorkers({ module: worker, script, download });
  await storage.reserveUnsavedWork();
  Object.assign(globalThis, { host });
  listen();
  // winit would size the canvas by this, which is wrong wherever Chromium emulates a phone's density.
  Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
  await start({ module_or_path: page });
}

main().catch((cause) => showFailure("Plyground could not be loaded.", String(cause)));
