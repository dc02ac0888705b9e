// Times the site's start, its searches against the desktop's on one thread, and its frames during a
// search. Set PLYGROUND to a release build of the desktop's program.

import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { plyground, ROOT, startSite } from "./support.js";

const RUNS = 3;
/** A level, an agent with its arguments, the moves in a game, and the games: about a second's work. */
const SEARCHES = [
  ["boulevard", "Minimax", "depth=7", 5],
  ["courtyard", "AlphaBeta", "depth=11,evalFn=better", 10],
  ["courtyard", "Expectimax", "depth=13,tuned=true", 8],
  ["courtyard", "Mcts", "nodes=1000000", 20],
  ["courtyard", "Champion", "", 150],
  ["crumbs", "Search", "fn=ucs,prob=food", 1, 60],
];

/** Each measurement has a fresh browser, so nothing is cached. */
async function inFreshBrowser(measure) {
  const site = await startSite();
  const endings = [];
  const result = await measure(site, { after: (ending) => endings.push(ending) });
  for (const ending of [...endings, site.close]) await ending();
  return result;
}

async function secondsToFirstMove(site, test) {
  const tab = await site.visit(test);
  await tab.page.keyboard.press("ArrowLeft");
  await tab.untilTitle(/move [1-9]/);
  return tab.page.evaluate(() => performance.now() / 1000);
}

function arenaLink(site, [level, name, args, moves, games = 1]) {
  const arena = {
    agents: [{ name, args }],
    ghosts: [{ name: "Random", args: "" }],
    levels: [[level, readFileSync(`${ROOT}/levels/${level}.lay`, "utf8")]],
    ghost_count: 4,
    games,
    seed: 1,
    max_moves: moves,
  };
  return `${site.address}#v1.${deflateSync(JSON.stringify({ show: { arena } })).toString("base64url")}.end`;
}

/** The arena times the agent's thinking and nothing else, on both sides. */
async function millisecondsInBrowser(site, test, search) {
  const tab = await site.visit(test);
  await tab.keys("7");
  // Drawing in software would take the cores from the search, so meanwhile the page is tiny.
  const size = tab.page.viewportSize();
  await tab.page.setViewportSize({ width: 200, height: 200 });
  await tab.page.waitForTimeout(2000);
  await tab.page.goto(arenaLink(site, search));
  await tab.untilTitle(/Arena: running/);
  await tab.untilTitle(/Arena$/);
  await tab.page.setViewportSize(size);
  await tab.settle();
  const { bytes } = await tab.download(() => tab.click(845, 24).then(() => tab.keys("Enter")));
  return JSON.parse(bytes).results[0].think_ms_per_move;
}

function millisecondsOnDesktop([level, name, args, moves, games = 1]) {
  const flags = `-l ${level} -p ${name} --agentArgs=${args} -n ${games} --seed 1 --max-moves ${moves}`;
  return JSON.parse(plyground("arena", flags, "--threads 1 --json")).results[0].think_ms_per_move;
}

async function framesPerSecond(site, test, depth) {
  const tab = await site.visit(test, {
    link: site.link(`pacman -l boulevard -p Minimax -a depth=${depth}`),
  });
  await tab.page.waitForTimeout(4000);
  await tab.keys("F3");
  for (const until = Date.now() + 4000; Date.now() < until;) await tab.page.keyboard.press("Shift");
  return (await tab.untilTitle(/\[(.*)\]/))[1];
}

for (let run = 0; run < RUNS; run++) {
  console.log(`first move after ${(await inFreshBrowser(secondsToFirstMove)).toFixed(2)} s`);
}
for (const search of SEARCHES) {
  let [browser, desktop] = [Infinity, Infinity];
  for (let run = 0; run < RUNS; run++) {
    browser = Math.min(
      browser,
      await inFreshBrowser((site, test) => millisecondsInBrowser(site, test, search)),
    );
    desktop = Math.min(desktop, millisecondsOnDesktop(search));
  }
  const times = `${browser.toFixed(1)} ms a move, desktop ${desktop.toFixed(1)} ms`;
  console.log(`${search.slice(0, 3).join(" ")}: ${times}, speed ${(desktop / browser).toFixed(2)}`);
}
for (const depth of [1, 14]) {
  console.log(
    `depth ${depth}: ${await inFreshBrowser((site, test) => framesPerSecond(site, test, depth))}`,
  );
}
