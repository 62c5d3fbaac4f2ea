/** The review's charts. Each seat's line has its own dashes and marks, as well as its colour. */

import { seatColour } from "./controls.js";
import { h, svg } from "./dom.js";

/**
 * @typedef {object} Progress
 * @property {number} seat
 * @property {string} name
 * @property {number[]} solutions at the deal, and after each round
 * @property {number[]} chances of winning, in percent, at the same times
 * @property {number | null} knew
 * @property {number | null} expelled
 */

/** @typedef {"solutions" | "chances"} Measure */

const TITLES = { solutions: "Solutions still possible", chances: "Chance of winning" };
const UNITS = { solutions: "", chances: "%" };
const DASHES = ["none", "9 6", "1 6", "14 5 1 5", "4 5", "18 6"];
const MARKS = [
  "a4.5 4.5 0 0 0 0 9a4.5 4.5 0 0 0 0-9",
  "h4.5v9h-9v-9z",
  "l5.5 9h-11z",
  "m0-1l5.5 5.5l-5.5 5.5l-5.5-5.5z",
  "h5.5l-5.5 9l-5.5-9z",
  "h2v3h3v4h-3v3h-4v-3h-3v-4h3v-3z",
]; // each is drawn from its top
const MARGIN = { left: 48, right: 16, top: 18, bottom: 46 };
const LEAST_APART = 26; // pixels, between marks and between the rounds that are numbered
const NUDGE = 2; // pixels between seats, so that equal lines do not hide each other

/** @param {Progress[]} seats */
function roundsOf(seats) {
  return [...Array(Math.max(...seats.map(({ solutions }) => solutions.length))).keys()];
}

/**
 * @param {number} seat
 * @param {number[][]} points
 * @param {number[][]} marked
 */
function line(seat, points, marked) {
  const style = (seat - 1) % MARKS.length;
  const marks = marked.map(([x, y = 0]) => `M${x} ${y - 4.5}${MARKS[style]}`);
  return svg(
    "g",
    { class: "review-line", "--seat": seatColour(seat) },
    svg("polyline", { points: points.join(" "), "stroke-dasharray": DASHES[style] }),
    svg("path", { d: marks.join("") }),
  );
}

/**
 * A piece of a seat's line, for the key.
 * @param {number} seat
 */
export function sample(seat) {
  const ends = [4, 46].map((x) => [x, 14]);
  return svg("svg", { viewBox: "0 0 50 28", "aria-hidden": true }, line(seat, ends, [[25, 14]]));
}

/**
 * The levels to rule, and how far up a value goes, from 0 to 1. Solutions are on a log scale.
 * @param {Progress[]} seats
 * @param {Measure} measure
 * @returns {[number[], (value: number) => number]}
 */
function axis(seats, measure) {
  if (measure === "chances") return [[0, 25, 50, 75, 100], (percent) => percent / 100];
  const most = Math.max(10, ...seats.flatMap(({ solutions }) => solutions));
  const powers = [...String(most)].map((_, power) => 10 ** power);
  const levels = powers.flatMap((power) => [power, 3 * power]).filter((count) => count <= most);
  return [levels, (count) => Math.log(count) / Math.log(most)];
}

/**
 * One measure of each seat, by round.
 * @param {Progress[]} seats
 * @param {Measure} measure
 * @param {number | null} chosen the seat that stands out
 * @param {number} width
 */
export function chart(seats, measure, chosen, width) {
  const height = Math.round(Math.min(Math.max(innerHeight * 0.3, 200), 300));
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const rounds = roundsOf(seats);
  const [levels, rise] = axis(seats, measure);
  const apart = (right - MARGIN.left) / Math.max(rounds.length - 1, 1);
  const every = Math.ceil(LEAST_APART / apart);
  const x = (/** @type {number} */ round) => MARGIN.left + round * apart;
  const y = (/** @type {number} */ count) => bottom - (bottom - MARGIN.top) * rise(count);

  const scale = levels.map((count) => [
    svg("path", { class: "review-rule", d: `M${MARGIN.left} ${y(count)}H${right}` }),
    svg(
      "text",
      { x: MARGIN.left - 10, y: y(count) + 4, "text-anchor": "end" },
      count + UNITS[measure],
    ),
  ]);
  const numbered = rounds
    .filter((round) => round % every === 0)
    .map((round) => svg("text", { x: x(round), y: bottom + 22 }, round));
  const lines = seats.map(({ seat, [measure]: values }) => {
    const nudge = (seat - (seats.length + 1) / 2) * NUDGE;
    const points = values.map((count, round) => [x(round), y(count) + nudge]);
    const marked = points.filter((_, at) => (points.length - 1 - at) % every === 0);
    const drawn = line(seat, points, marked);
    drawn.classList.toggle("chosen", seat === chosen);
    return drawn;
  });
  const label = `${TITLES[measure]}, as a chart. The table that follows has its numbers.`;
  return svg(
    "svg",
    { class: "review-chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    scale,
    numbered,
    svg("text", { x: (MARGIN.left + right) / 2, y: height - 7 }, "Round"),
    lines,
  );
}

/**
 * The chart's numbers, as a table.
 * @param {Progress[]} seats
 * @param {Measure} measure
 */
export function figures(seats, measure) {
  const heads = ["Round", ...seats.map(({ name }) => name)];
  const rows = roundsOf(seats).map((round) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, round),
      seats.map(({ [measure]: values }) =>
        h("td", {}, round in values ? values[round] + UNITS[measure] : "out"),
      ),
    ),
  );
  const head = heads.map((name) => h("th", { scope: "col" }, name));
  return h(
    "table",
    {},
    h("caption", {}, TITLES[measure]),
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, rows),
  );
}
