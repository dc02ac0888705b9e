// A teacher builds a tree and a graph, steps through them, and saves their pictures and links.

import assert from "node:assert/strict";
import test, { after } from "node:test";
import { startSite, Tab } from "./support.js";

const site = await startSite();
after(site.close);

const DIALOG = { worksheet: [571, 362], key: [664, 362], svg: [494, 457], png: [592, 457] };

/** The search must stand before its last step, where the dialog has all three choices. */
async function picture(tab, stage, format) {
  await tab.keys("Control+e");
  await tab.click(...DIALOG[stage]);
  await tab.click(...DIALOG[format]);
  const saved = await tab.download(() => tab.keys("Enter"));
  await tab.keys("Escape");
  return saved;
}

async function expectLink(tab, title, key) {
  await tab.keys("Control+k");
  const linked = await Tab.open(tab.context, tab.page.url());
  await linked.untilTitle(title);
  await linked.settle(30);
  assert.deepEqual(await picture(linked, "key", "svg"), key);
}

test("an uneven tree with a chance node", async (t) => {
  const tab = await site.visit(t, { link: site.link("tree first-cut") });
  const [blank, addChild, chance, probability] = [
    [1000, 138],
    [130, 668],
    [418, 668],
    [540, 700],
  ];
  await tab.click(...blank);
  await tab.settle(30);
  for (const place of [[745, 416], addChild, addChild, chance, [189, 314]]) {
    await tab.click(...place);
  }
  await tab.keys("4 Tab 1 0 Tab - 5 Enter");
  await tab.click(521, 497);
  await tab.click(...probability);
  await tab.keys("0 . 7 Enter e Home . . .");

  const sheet = (await picture(tab, "worksheet", "svg")).bytes.toString();
  assert.ok(sheet.includes(">0.3<") && !sheet.includes(">5.5<"));
  const key = await picture(tab, "key", "svg");
  assert.match(key.bytes.toString(), /The root is worth 5.5/);
  const png = await picture(tab, "key", "png");
  assert.equal(png.name, "tree-key.png");
  assert.ok(png.bytes.subarray(0, 4).includes("PNG"));
  await expectLink(tab, /Game tree: tree/, key);
});

test("a weighted graph", async (t) => {
  const tab = await site.visit(t, { link: site.link("path toll-road") });
  const [newGraph, start, middle, goal] = [
    [1090, 86],
    [225, 354],
    [520, 220],
    [815, 354],
  ];
  await tab.click(...newGraph);
  await tab.click(...middle);
  await tab.keys("o");
  for (const [from, to, cost] of [
    [start, middle, 3],
    [middle, goal, 4],
    [start, goal, 9],
  ]) {
    await tab.drag(from, to);
    await tab.keys(`${cost} Enter`);
  }
  await tab.keys("e Home .");

  const key = await picture(tab, "key", "svg");
  assert.match(key.bytes.toString(), /a cost of 7[^]*S → A → G/);
  await expectLink(tab, /Paths: graph/, key);
});
