// The site itself: what it weighs, what it says while it loads, and what it says when it cannot run.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { DIST, startSite } from "./support.js";

test("the site is at most 6 MB gzipped", () => {
  const files = readdirSync(DIST, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const sizes = files.map(
    (file) => gzipSync(readFileSync(path.join(file.parentPath, file.name))).length,
  );
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total <= 6e6, `it is ${total} bytes`);
});

async function statusOf(t, site, prepare, text) {
  t.after(site.close);
  const page = await site.browser.newPage();
  await prepare(page);
  await page.goto(site.address);
  await page.getByRole("status").filter({ hasText: text }).waitFor();
}

test("it shows how much has loaded", async (t) => {
  const holdBack = (page) => page.route("**/page.wasm.gzip", () => {});
  await statusOf(t, await startSite(), holdBack, /Loading: 1\.\d of \d\.\d MB/);
});

test("it says when a download fails", async (t) => {
  const lose = (page) =>
    page.route("**/worker.wasm.gzip", (route) => route.fulfill({ status: 404 }));
  await statusOf(t, await startSite(), lose, "could not be loaded");
});

test("it says when WebGL is missing", async (t) => {
  await statusOf(
    t,
    await startSite(["--disable-3d-apis"]),
    () => {},
    "WebGL 2, which this browser lacks",
  );
});

test("it says when it is opened without a server", async (t) => {
  const site = { ...(await startSite()), address: `file://${DIST}/index.html` };
  await statusOf(t, site, () => {}, "only from a web server");
});
