// Playing by keys and by touch, and the searches behind it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test, { after } from "node:test";
import { PHONE, plyground, scratchFolder, startSite } from "./support.js";

const site = await startSite();
after(site.close);

const FAST = "speed = 500.0";

test("Pacman is steered by the keys", async (t) => {
  const tab = await site.visit(t, { link: site.link("pacman -l horizon") });
  await tab.untilTitle(/^Plyground - Pacman: horizon, move 0, score 0$/);
  await tab.keys("ArrowRight");
  await tab.untilTitle(/move \d\d/);
  await tab.keys("ArrowDown");
  await tab.untilTitle(/won/);
});

test("on a phone, Pacman is steered by swipes and tic-tac-toe is played by taps", async (t) => {
  const tab = await site.visit(t, {
    link: site.link("pacman -l horizon"),
    ...PHONE,
    deviceScaleFactor: 2,
  });
  await tab.touch([[100, 300]], [[180, 305]]);
  await tab.untilTitle(/move \d\d/);
  await tab.touch([[200, 250]], [[205, 350]]);
  await tab.untilTitle(/won/);

  await tab.tap(85, 812);
  await tab.untilTitle(/Tic-tac-toe: X to move, move 0/);
  const apart = (gap) => [
    [195 - gap, 340],
    [195 + gap, 340],
  ];
  await tab.touch(apart(20), apart(24), apart(30));
  assert.match(await tab.page.title(), /move 0/, "a pinch is no tap");
  // The first tap after the app has gone to sleep counts too.
  await tab.page.waitForTimeout(1500);
  await tab.touch([[195, 340]]);
  await tab.untilTitle(/X to move, move 2/);
});

for (const [device, userAgent] of [
  ["a phone", "Mozilla/5.0 (Linux; Android 14) Chrome/150 Mobile"],
  ["a tablet that calls itself a desktop", "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)"],
]) {
  test(`a name is typed on the screen of ${device}`, async (t) => {
    const tab = await site.visit(t, {
      ...PHONE,
      viewport: { width: 1180, height: 820 },
      userAgent,
    });
    await tab.tap(40, 285);
    await tab.untilTitle(/5 degrees/);
    await tab.settle(20);
    // The finger rests on the field for twelve frames and more.
    await tab.touch([[1120, 152]], [[1120, 152]], [[1120, 152]]);
    await tab.keys("Backspace");
    await tab.untilTitle(/Name two people/);
    await tab.page.keyboard.insertText("e");
    await tab.untilTitle(/5 degrees/);
  });

  test(`a quick tap brings up the keyboard of ${device}, and Enter leaves the field`, async (t) => {
    const link = site.link("tree first-cut");
    const tab = await site.visit(t, {
      ...PHONE,
      viewport: { width: 1180, height: 820 },
      userAgent,
      link,
    });
    await tab.settle(20);
    await tab.tap(1060, 92);
    await tab.page.keyboard.insertText("[1,2]");
    await tab.settle();
    await tab.keys("Enter");
    await tab.untilTitle(/Game tree: tree/, 20);
  });
}

test("every scene works", async (t) => {
  const tab = await site.visit(t);
  await tab.keys("2 ArrowUp Enter");
  await tab.untilTitle(/Tic-tac-toe: X to move, move 2/);
  await tab.keys("3 n");
  await tab.untilTitle(/Game tree: exercise-/);
  await tab.keys("4");
  await tab.untilTitle(/Paths: labyrinth/);
  await tab.keys("5");
  await tab.untilTitle(/Degrees: 5 degrees of separation/);
  await tab.keys("6 n e");
  await tab.untilTitle(/Pacman: untitled, move 0/);
});

for (const players of [
  "-l courtyard -p Champion -g Directional",
  "-l pocket -p Champion -g Random",
  "-l pocket -p Expectimax -a depth=4,evalFn=better,tuned=true -g Directional",
  "-l pocket -p Mcts -a nodes=300 -g Minimax",
  "-l compass -p AStarCorners",
]) {
  test(`a seed gives the desktop's game: ${players}`, async (t) => {
    const command = `pacman ${players} --seed 7 --max-moves 400`;
    const [game] = JSON.parse(plyground(command, "--json")).games;
    const tab = await site.visit(t, {
      link: site.link(command),
      settings: FAST,
      viewport: { width: 500, height: 400 },
    });
    await tab.keys("Space");
    await tab.untilTitle(new RegExp(`move ${game.moves}, score ${game.score}\\b`), 180);

    const file = `${scratchFolder()}/game.json`;
    plyground(command, "-q --record", file);
    const { bytes } = await tab.download(() => tab.keys("Control+s Enter"));
    assert.equal(bytes.toString(), readFileSync(file, "utf8"));
  });
}

test("frames keep coming during a search of depth 14, and Esc cancels it", async (t) => {
  const tab = await site.visit(t, {
    link: site.link("pacman -l boulevard -p Minimax -a depth=14"),
    viewport: { width: 500, height: 400 },
  });
  await tab.keys("F3");
  await tab.untilTitle(/ 1 jobs/);
  const titles = new Set();
  while (titles.size < 10) {
    await tab.keys("Shift");
    titles.add((await tab.untilTitle(/.* 1 jobs/))[0]);
  }
  // The worker that takes the cancelled one's place needs no network.
  await tab.context.setOffline(true);
  await tab.keys("Escape");
  await tab.untilTitle(/ 0 jobs/);
  await tab.page.goto(site.link("pacman -l horizon -p Search"));
  await tab.untilTitle(/horizon/);
  await tab.keys("Space");
  await tab.untilTitle(/won/);
  await tab.keys("2 ArrowUp Enter");
  await tab.untilTitle(/move 2/);
});

test("the arena plays on several workers, and gives the desktop's results", async (t) => {
  const tab = await site.visit(t);
  await tab.keys("F3 7");
  await tab.page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    globalThis.asked = new Set();
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.request) globalThis.asked.add(this);
      post.call(this, message, ...rest);
    };
  });
  await tab.keys("Space");
  await tab.untilTitle(/Arena \[.* 0 jobs/);
  assert.ok((await tab.page.evaluate(() => globalThis.asked.size)) >= 2);

  const { bytes } = await tab.download(async () => {
    await tab.click(845, 24);
    await tab.keys("Enter");
  });
  const scores = (text) => JSON.parse(text).results.map((row) => [row.agent, row.games]);
  assert.deepEqual(scores(bytes), scores(plyground("arena --preset trap --seed 0 --json")));
});

test("the menu starts the campaign, a game makes sound, and its best score is kept", async (t) => {
  const tab = await site.visit(t, {
    settings: "speed = 20.0",
    viewport: { width: 500, height: 400 },
  });
  await tab.untilTitle(/Pacman: menu/);
  await tab.page.evaluate(() => {
    const start = AudioBufferSourceNode.prototype.start;
    globalThis.peaks = [];
    AudioBufferSourceNode.prototype.start = function () {
      globalThis.peaks.push(Math.max(...this.buffer.getChannelData(0).slice(0, 2000)));
      start.call(this);
    };
  });
  await tab.keys("ArrowLeft");
  const [, score] = await tab.untilTitle(/porch, move \d+, score (-?\d+), lost/, 180);
  assert.ok((await tab.page.evaluate(() => Math.max(...globalThis.peaks))) > 0.02);
  await tab.reload();
  const stored = await tab.page.evaluate(() => localStorage["plyground/config/progress.json"]);
  const [best] = JSON.parse(stored).best;
  assert.deepEqual([best.level, best.score], ["porch", Number(score)]);
});

test("a review finds the desktop's fatal move", async (t) => {
  const file = `${scratchFolder()}/lost.json`;
  plyground("pacman -l courtyard -p Reflex -g Directional --seed 0 -q --record", file);
  const { fatal_move } = JSON.parse(plyground("review --json", file));
  const tab = await site.visit(t, {
    link: site.link(`pacman --replay ${file}`),
    viewport: { width: 500, height: 400 },
  });
  await tab.keys("F3 y");
  await tab.untilTitle(/ [1-9] jobs/);
  await tab.untilTitle(/ 0 jobs/);
  await tab.keys("x");
  await tab.untilTitle(new RegExp(`move ${fatal_move - 1},`));
});
