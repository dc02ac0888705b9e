// Files, links, and what outlives a visit.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import test, { after } from "node:test";
import { plyground, ROOT, scratchFolder, startSite, Tab } from "./support.js";

const site = await startSite();
after(site.close);

const LEVEL = "%%%%%%\n%P...%\n%%%%%%\n";
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

function file(name, contents) {
  const path = `${scratchFolder()}/${name}`;
  writeFileSync(path, contents);
  return path;
}

test("a picked level is played, and is back after a reload", async (t) => {
  const tab = await site.visit(t);
  const utf16 = Buffer.from(`\ufeff${LEVEL.replaceAll("\n", "\r\n")}`, "utf16le");
  await tab.pick(() => tab.keys("Control+o"), file("Grüße.lay", utf16));
  await tab.untilTitle(/Pacman: Grüße, move 0/);
  await tab.reload();
  await tab.keys("f ArrowRight");
  await tab.untilTitle(/Pacman: Grüße, move 3, score 527, won/);
});

test("files and folders open by drop, and a bad one changes nothing", async (t) => {
  const tab = await site.visit(t);
  await tab.drop([`${ROOT}/assets/samples/gamble.test`]);
  await tab.untilTitle(/Game tree: gamble/);
  await tab.drop([file("bad.lay", "%%%\n"), file("agents.py", "raise SystemExit")]);
  await tab.settle();
  assert.match(await tab.page.title(), /Game tree: gamble/);

  const folder = `${scratchFolder()}/small`;
  cpSync(`${ROOT}/assets/degrees`, folder, { recursive: true });
  writeFileSync(`${folder}/people.csv`, "id,name,birth\n1,Ann,1\n2,Bo,2\n");
  writeFileSync(`${folder}/stars.csv`, "person_id,movie_id\n1,104\n2,104\n");
  await tab.drop([folder]);
  await tab.untilTitle(/Degrees: Name two people/);
  await tab.page.waitForTimeout(1000);
  await tab.click(1100, 140);
  await tab.keys("A n n Tab B o");
  await tab.untilTitle(/Degrees: 1 degree of separation/);
});

test("a level is saved as a download", async (t) => {
  const tab = await site.visit(t);
  await tab.keys("6 n");
  await tab.untilTitle(/unsaved/);
  const { name, bytes } = await tab.download(() => tab.keys("Control+s Enter"));
  assert.equal(name, "untitled.lay");
  assert.equal(bytes.toString().trim(), plyground("generate --size 19x11 -k 2 --seed 1 -q"));
  await tab.untilTitle(/Editor: untitled$/);
});

test("a GIF is drawn in a worker", async (t) => {
  const tab = await site.visit(t, { link: site.link("pacman -l pocket") });
  const saved = await tab.download(() => tab.click(1080, 335).then(() => tab.keys("Enter")));
  assert.equal(saved.name, "pocket.gif");
  assert.ok(saved.bytes.subarray(0, 6).includes("GIF89a"));
});

test("unsaved work is back after a reload, and a second tab leaves it alone", async (t) => {
  const tab = await site.visit(t);
  await tab.keys("6 n");
  await tab.reload();
  await tab.keys("6");
  await tab.untilTitle(/Editor: untitled \(unsaved\)/);

  const second = await Tab.open(tab.context, site.address);
  await second.keys("6");
  await second.untilTitle(/Editor: untitled$/);
});

test("a link never takes the place of unsaved work", async (t) => {
  const tab = await site.visit(t, CLIPBOARD);
  const saved = async (tab) =>
    (await tab.download(() => tab.keys("Control+s Enter"))).bytes.toString().trim();
  const level = (seed) => plyground(`generate --size 19x11 -k 2 --seed ${seed} -q`);
  await tab.keys("6 n Control+k");
  const link = tab.page.url();
  await tab.keys("n");
  assert.equal(tab.page.url(), site.address, "after an edit, a reload brings back the work");
  await tab.page.close();

  const linked = await Tab.open(tab.context, link);
  await linked.keys("n n n");
  assert.equal(await saved(linked), level(3));
  await linked.reload();
  await linked.keys("6");
  assert.equal(await saved(linked), level(2));
});

test("a copied link opens the same position in another tab", async (t) => {
  const tab = await site.visit(t, {
    link: site.link("pacman -l pocket -p Reflex --seed 3"),
    ...CLIPBOARD,
  });
  for (const move of [1, 2, 3]) {
    await tab.keys(".");
    await tab.untilTitle(new RegExp(`move ${move}`));
  }
  await tab.keys(", Control+k");
  const link = await tab.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(tab.page.url(), link);
  const title = await tab.page.title();
  assert.match(title, /pocket, move 2/);
  assert.equal(await (await Tab.open(tab.context, link)).page.title(), title);
});

test("a link opens from the address bar and by pasting, and one cut short changes nothing", async (t) => {
  const tab = await site.visit(t, CLIPBOARD);
  await tab.page.goto(site.link("tree deep-cut"));
  await tab.untilTitle(/Game tree: deep-cut/);
  const link = site.link("path toll-road");
  await tab.page.goto(link.slice(0, -20));
  await tab.settle();
  assert.match(await tab.page.title(), /deep-cut/);
  await tab.page.evaluate((text) => navigator.clipboard.writeText(text), link);
  await tab.keys("Control+v");
  await tab.untilTitle(/Paths: toll-road/);
});

test("on a Mac the shortcuts go with Cmd", async (t) => {
  const tab = await site.visit(t, { userAgent: "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)" });
  await tab.keys("6 n Control+z");
  assert.match(await tab.page.title(), /unsaved/);
  await tab.keys("Meta+z");
  await tab.untilTitle(/Editor: untitled$/);
  await tab.keys("Meta+Shift+z");
  await tab.untilTitle(/unsaved/);
});

test("it runs where the browser allows no storage", async (t) => {
  const tab = await site.visit(t);
  await tab.page.addInitScript(() => {
    Object.defineProperty(globalThis, "localStorage", {
      get: () => {
        throw new Error("denied");
      },
    });
  });
  await tab.reload();
  await tab.drop([file("mine.lay", LEVEL)]);
  await tab.untilTitle(/Pacman: mine/);
  await tab.keys("6 n Control+z");
  await tab.untilTitle(/Editor: untitled$/);
});
