/** What a summary shows: who won, the secrets, and each seat's place, points and rating. */

/** @import { BoardModule, Now } from "./protocol.js" */
import { labelled } from "./boards.js";
import { counted, seatColour } from "./controls.js";
import { h, svg } from "./dom.js";
import { gameWithKey } from "./now.js";

/**
 * @typedef {{ name: string, points: number, rating: number | null, change: number | null }} Earned
 * @typedef {object} Finisher
 * @property {number} seat
 * @property {string} name
 * @property {number | null} place
 * @property {string} words
 * @property {number} wins
 * @property {string[]} members
 * @property {true} [program]
 * @property {Earned[]} accounts
 * @typedef {object} Summary
 * @property {number} table
 * @property {number | null} winner
 * @property {string} reason
 * @property {number} rounds
 * @property {boolean} rated
 * @property {string[]} words
 * @property {string} [note] why the reader's house points are fewer than usual
 * @property {number} games
 * @property {Finisher[]} seats
 */

/** @type {Record<string, string>} */
const NO_WINNER = { abandoned: "The game was abandoned", round_limit: "The rounds ran out" };
const STAR = "M0-6Q1-1 6 0Q1 1 0 6Q-1 1-6 0Q-1-1 0-6";
const STARS = 18;
const MOST_IN_A_SCORE = 10;

/**
 * A cup among stars; or, if nobody won, a moon.
 * @param {boolean} isWon
 */
function picture(isWon) {
  const stars = Array.from({ length: STARS }, (_, at) => {
    const [x, y] = [(at % 2 ? 1 : -1) * (50 + at * 6), 10 + ((at * 47) % 72)];
    const transform = `translate(${x} ${y}) scale(${0.5 + (at % 4) * 0.25})`;
    const colour = { fill: "currentcolor", "--seat": isWon ? seatColour(at + 1) : null };
    return svg("g", { class: "star", transform, ...colour, "--at": at }, svg("path", { d: STAR }));
  });
  const cup = [
    svg("path", { class: "handles", d: "M-22 17h-13q-1 24 20 28M22 17h13q1 24-20 28" }),
    svg("path", { d: "M-25 8h50q1 42-20 48v11q1 6 10 7h-30q9-1 10-7v-11q-21-6-20-48" }),
    svg("rect", { x: -21, y: 76, width: 42, height: 9, rx: 3 }),
    svg("path", { class: "mark", d: STAR, transform: "translate(0 29) scale(2.2)" }),
  ];
  const moon = svg("path", { d: "M6 12a34 34 0 1 0 26 48a29 29 0 0 1-26-48" });
  return svg("svg", { viewBox: "-160 0 320 90", "aria-hidden": true }, stars, isWon ? cup : moon);
}

/**
 * @param {Finisher[]} winners
 * @param {number | null | undefined} own
 */
function congratulation(winners, own) {
  const [first, second] = winners.map(({ name, program }) => labelled(name, program));
  if (winners.some(({ seat }) => seat === own)) return second ? "You share the win!" : "You win!";
  if (!second) return first && `${first} wins!`;
  return `${winners.length > 2 ? winners.length : `${first} and ${second}`} share the win!`;
}

/**
 * @param {Summary} summary
 * @param {Now} now
 */
export function banner({ winner, reason, rounds, rated, games, seats }, { state, scene, welcome }) {
  if (scene.table?.is_daily)
    return h("header", { class: "summary-banner" }, h("h2", {}, `The daily ${state?.game}`));
  if (gameWithKey(welcome, state?.game)?.is_solo)
    return h(
      "header",
      { class: "summary-banner" },
      picture(Boolean(winner)),
      h("h2", {}, winner ? "Solved!" : "Not this time"),
    );
  const winners = seats.filter((each) =>
    reason === "shared" ? each.place === 1 : each.seat === winner,
  );
  const about = [counted(rounds, "round"), rated ? "Rated" : "Not rated"];
  const score = [...seats]
    .sort((a, b) => b.wins - a.wins)
    .slice(0, MOST_IN_A_SCORE)
    .map(({ name, wins }) => `${name}\u00a0${wins}`);
  return h(
    "header",
    { class: "summary-banner" },
    picture(winners.length > 0),
    h("h2", {}, congratulation(winners, state?.seat) ?? NO_WINNER[reason] ?? "Nobody wins"),
    h("p", {}, about.join(" · ")),
    games > 1 && h("p", {}, h("b", {}, `Wins after ${games} games: `), score.join(", ")),
  );
}

/**
 * @param {Earned} earned
 * @param {Finisher} finisher
 */
function gains({ name, points, rating, change }, finisher) {
  const way = change && (change > 0 ? "up" : "down");
  return h(
    "p",
    { class: "summary-gains" },
    name !== finisher.name && h("span", {}, `${name}:`),
    h("b", {}, points ? `+${counted(points, "house point")}` : "No house points"),
    rating !== null && h("span", {}, `Rating ${rating}`),
    way ? h("b", { class: way }, `${way} ${Math.abs(change)}`) : null,
  );
}

/**
 * @param {Summary} summary
 * @param {Now} now
 * @param {BoardModule["summaryPictures"]} draw
 */
export function result(summary, { state, components, scene, welcome }, draw) {
  const isAlone = scene.table?.is_daily || gameWithKey(welcome, state?.game)?.is_solo;
  const pictures = components && draw?.(summary, components);
  const rows = summary.seats.map((finisher) => {
    const { seat, name, place, words, members, accounts } = finisher;
    const medal = [h("span", { class: "unseen" }, "Place "), place];
    return h(
      "li",
      {},
      place && h("span", { class: "summary-place", "data-place": place }, medal),
      h(
        "div",
        {},
        h(
          "h3",
          { "--seat": seatColour(seat) },
          labelled(name, finisher.program),
          seat === state?.seat && " (you)",
        ),
        `${members}` !== name && h("p", {}, members.join(", ")),
        pictures?.seats?.[seat],
        h("p", { class: "faint" }, words),
        accounts.map((earned) => gains(earned, finisher)),
        seat === state?.seat && summary.note && h("p", { class: "faint" }, summary.note),
      ),
    );
  });
  return h(
    "div",
    { class: "summary-result" },
    pictures?.whole,
    summary.words.map((words) => h("p", { class: "summary-words" }, words)),
    !isAlone && h("ol", {}, rows),
  );
}
