// The built site on a plain file server, in Chromium, with a user's hands.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const DIST = path.join(ROOT, "web/dist");
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const DESKTOP =
  process.env.PLYGROUND ??
  path.join(process.env.CARGO_TARGET_DIR ?? path.join(ROOT, "target"), "debug/plyground");

/** Runs the desktop's command line, and returns what it prints. */
export function plyground(...words) {
  return execFileSync(
    DESKTOP,
    words.flatMap((word) => word.split(" ")),
    { encoding: "utf8", stdio: "pipe", cwd: ROOT },
  ).trim();
}

export function scratchFolder() {
  return mkdtempSync(path.join(tmpdir(), "plyground-"));
}

/** The site lies in a folder of its server, as on GitHub Pages. */
export async function startSite(
  flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
) {
  const server = createServer((request, response) => {
    const name = request.url.replace(/^\/ai\//, "") || "index.html";
    try {
      const bytes = readFileSync(path.join(DIST, path.normalize(`/${name}`)));
      response
        .writeHead(200, { "Content-Type": TYPES[path.extname(name)] ?? "application/octet-stream" })
        .end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: flags });
  const address = `http://127.0.0.1:${server.address().port}/ai/`;
  return {
    address,
    browser,
    link: (command) => plyground(command, "--link", address),
    close: () => browser.close().then(() => server.close()),

    /** A first visit. The test fails on an error in the page, or a request to anywhere else. */
    async visit(test, { link = address, settings, ...device } = {}) {
      const localStorage = settings
        ? [{ name: "plyground/config/settings.toml", value: settings }]
        : [];
      const storageState = {
        cookies: [],
        origins: [{ origin: new URL(address).origin, localStorage }],
      };
      const context = await browser.newContext({
        viewport: { width: 1280, height: 760 },
        storageState,
        ...device,
      });
      const faults = [];
      context.on("weberror", (error) => faults.push(error.error().message));
      context.on(
        "console",
        (line) => line.type() === "error" && faults.push(`${line.location().url}: ${line.text()}`),
      );
      context.on(
        "request",
        (sent) =>
          /^blob:/.test(sent.url()) || sent.url().startsWith(address) || faults.push(sent.url()),
      );
      test.after(async () => {
        await context.close();
        assert.deepEqual(faults, []);
      });
      return Tab.open(context, link);
    },
  };
}

export class Tab {
  static async open(context, link) {
    const tab = Object.assign(new Tab(), { context, page: await context.newPage() });
    await tab.page.goto(link);
    await tab.untilStarted();
    return tab;
  }

  untilStarted() {
    return this.page.waitForFunction(() => document.querySelector("main").hidden);
  }

  async reload() {
    await this.page.reload();
    await this.untilStarted();
  }

  /** Returns the match. */
  async untilTitle(pattern, seconds = 60) {
    const deadline = Date.now() + 1000 * seconds;
    for (;;) {
      const title = await this.page.title();
      if (pattern.test(title)) return title.match(pattern);
      assert.ok(Date.now() < deadline, `the title never matched ${pattern}, and is "${title}"`);
      await sleep(20);
    }
  }

  /** Enough of the browser's frames for an input to have its effect. */
  async settle(frames = 6) {
    await this.page.evaluate(async (frames) => {
      for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
    }, frames);
  }

  /** Keys by their names, with spaces between them, such as `6 n Control+s`. */
  async keys(names) {
    for (const name of names.split(" ")) {
      await this.page.keyboard.press(name);
      await this.settle();
    }
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.settle();
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  async drag(from, to) {
    const { mouse } = this.page;
    for (const act of [
      () => mouse.move(...from),
      () => mouse.down(),
      () => mouse.move(...to),
      () => mouse.up(),
    ]) {
      await act();
      await this.settle();
    }
  }

  /** Each step gives the places of all the fingers. They come down at the first, and lift after the last. */
  async touch(...steps) {
    const session = await this.context.newCDPSession(this.page);
    for (const [index, fingers] of [...steps, []].entries()) {
      const type = index === 0 ? "touchStart" : fingers.length ? "touchMove" : "touchEnd";
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await this.settle(type === "touchStart" ? 1 : undefined);
    }
  }

  /** It is over within one frame, however slow those are. */
  async tap(x, y) {
    await this.page.touchscreen.tap(x, y);
    await this.settle();
  }

  /** Answers the picker that `ask` opens. */
  async pick(ask, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), ask()]);
    await chooser.setFiles(files);
  }

  /** Drags files or folders from the disk onto the page. */
  async drop(files) {
    const session = await this.context.newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
  }

  /** Returns the name and the bytes of the download that `ask` starts. */
  async download(ask) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), ask()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
}
