/** The daily puzzles: their card in the castle, and the result at the end of one. */

/** @import { Daily, DailyPuzzle, Now } from "./protocol.js" */
import { run } from "./commands.js";
import { commandButton, sentence } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { recall } from "./memory.js";
import { gameWithKey } from "./now.js";
import { levelChooser, waysToPractise } from "./practice.js";
import { linesToShare } from "./share.js";

const PLACES_IN_THE_CARD = 3;
const [LOOK_MS, ASK_AGAIN_MS] = [20_000, 300_000];

/**
 * What the server last said of them: on arriving, at the end of one, or for `daily`.
 * @param {Now} now
 */
export function lastDaily({ topics }) {
  return /** @type {Daily | undefined} */ (topics.daily?.data);
}

/** @param {DailyPuzzle} puzzle */
function streakWords({ streak }) {
  return streak && streak.best > 0 && `Streak ${streak.current}, best ${streak.best}`;
}

/**
 * @param {DailyPuzzle} puzzle
 * @param {string} reader
 * @param {number} most
 */
function board({ game, board }, reader, most) {
  const rows = board
    .filter(({ place, name }) => place <= most || name === reader)
    .map(({ place, name, result }) =>
      h("li", { value: place, "aria-current": name === reader }, h("b", {}, name), ` ${result}`),
    );
  const named = { class: "daily-board", "aria-label": `The daily ${game}'s board` };
  return rows.length > 0 && h("ol", named, rows);
}

/** @param {Daily} daily */
function nextOnes({ next_at }) {
  const time = new Date(next_at * 1000).toLocaleTimeString([], { timeStyle: "short" });
  return `New puzzles come at ${time}.`;
}

/**
 * @param {DailyPuzzle} puzzle
 * @param {string} reader
 */
function puzzleInTheCard(puzzle, reader) {
  const { game, status, about, result, share } = puzzle;
  const action = status === "begun" ? "Carry on" : "Play";
  const label = { "aria-label": `${action}: the daily ${game}`, class: "gold-button" };
  return h(
    "div",
    { class: "daily-puzzle" },
    h(
      "div",
      {},
      h("h3", {}, `Daily ${game}`),
      h("p", {}, sentence(result ?? about)),
      streakWords(puzzle) && h("p", { class: "faint" }, streakWords(puzzle)),
    ),
    status !== "done" && commandButton(`daily ${game}`, [icon("play"), action], label),
    game === "case" &&
      status === "new" &&
      !recall().knowsTheCase &&
      commandButton("case 1", "New to this? Try an easy one first", { class: "quiet daily-first" }),
    board(puzzle, reader, PLACES_IN_THE_CARD),
    share.length > 0 && h("details", {}, h("summary", {}, "Share"), linesToShare(share)),
  );
}

/** @param {Now} now */
export function dailyCard(now) {
  const [daily, practice] = [lastDaily(now), gameWithKey(now.welcome, "case")];
  return [
    h(
      "header",
      {},
      h("h2", {}, "Today's puzzles"),
      commandButton("daily", daily ? "Refresh" : "Show", { class: "quiet" }),
    ),
    ...(daily?.puzzles.map((each) => puzzleInTheCard(each, now.scene.you.name)) ?? []),
    h(
      "footer",
      {},
      h("p", { class: "faint" }, daily && nextOnes(daily)),
      practice && levelChooser(practice, "Practice case", { class: "quiet" }),
    ),
  ];
}

/**
 * Asks for the new day's puzzles when the card shows an old day's. It looks now and then, since a
 * sleeping device's timers stop, and asks again later, in case its clock is ahead.
 * @param {HTMLElement} card
 * @returns {(now: Now) => void}
 */
export function followTheDay(card) {
  let [staleAt, askedAt] = [Number.POSITIVE_INFINITY, 0];
  const timer = setInterval(() => {
    if (!card.isConnected) clearInterval(timer);
    else if (card.offsetParent && Date.now() >= Math.max(staleAt, askedAt + ASK_AGAIN_MS)) {
      askedAt = Date.now();
      run("daily");
    }
  }, LOOK_MS);
  return (now) => {
    const daily = now.prompt ? undefined : lastDaily(now); // a prompt would take it for an answer
    staleAt = (daily?.next_at ?? Number.POSITIVE_INFINITY) * 1000;
  };
}

/**
 * The result of the try at this table, if it is one.
 * @param {Now} now
 */
export function dailyResult(now) {
  const [daily, { table, you }] = [lastDaily(now), now.scene];
  const own = daily?.puzzles.find((each) => each.table === table?.id && each.result);
  if (!(daily && own)) return null;
  const earned = `${own.points} points to ${you.house}. ${streakWords(own) || ""}`;
  return h(
    "div",
    { class: "daily-result" },
    h("h3", {}, sentence(`${own.result}`)),
    you.house && h("p", {}, earned),
    own.share.length > 0 && linesToShare(own.share),
    board(own, you.name, Number.POSITIVE_INFINITY),
    h("p", { class: "faint" }, nextOnes(daily)),
  );
}

/**
 * The buttons that follow a puzzle, daily or not: the day's that are left, and practice.
 * @param {Now} now
 */
export function waysOnFromAPuzzle(now) {
  const [puzzles, { table }] = [lastDaily(now)?.puzzles ?? [], now.scene];
  const own = puzzles.filter(({ game }) => game === table?.game);
  const dailies = puzzles
    .filter((each) => each.status !== "done" && own.includes(each) !== table?.is_daily)
    .map(({ game }) => commandButton(`daily ${game}`, `Daily ${game}`));
  const practice = gameWithKey(now.welcome, table?.game)?.is_solo
    ? waysToPractise(now)
    : own.map(({ practice }) => commandButton(practice, "Practise"));
  return table?.is_daily ? [...dailies, ...practice] : [...practice, ...dailies];
}
