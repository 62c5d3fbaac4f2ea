/** The small pictures, each drawn in a square of 24. */

/** @import { Components } from "./trivia.js" */
import { disc, spark } from "../../../web/static/boards.js";
import { h, svg } from "../../../web/static/dom.js";

const STAR = "M12 1.5l3 7 7.5.7-5.7 5 1.7 7.4L12 17.7l-6.5 3.9 1.7-7.4-5.7-5L9 8.5z";
const CUP = `M7 2h10v2h5c0 5-2 7.5-5.7 8.2Q15.3 14.5 13.2 15v3H17v4H7v-4h3.8v-3Q8.7 14.5 7.7 12.2C4 11.5 2 9 2 4h5z
  M4.2 6Q4.7 9 7 9.8V6zM17 6v3.8Q19.3 9 19.8 6z`;
const BARS = `M3 22V11a9 9 0 0 1 18 0v11zM6 10v3h2.7V6Q6.5 7.5 6 10zM10.7 5v8h2.6V5zM15.3 6v7H18v-3q-.5-2.5-2.7-4z
  M6 15v5h2.7v-5zM10.7 15v5h2.6v-5zM15.3 15v5H18v-5z`;
const GEM = "M4 10l3-5h8l3 5-7 11z";
const CARD = `M3 4h12v18H3z${spark(9, 13, 5)}`;
const MINUS = "M16 16h8v3h-8z";
const TAKE = "M24 16h-3.5v-3L16 17.5l4.5 4.5v-3H24z";

/**
 * Shapes of one colour: for the kinds of space, the detention areas, and the cards' effects.
 * @type {Record<string, string>}
 */
const SIGNS = {
  creatures: `M12 11c3 0 7 5 7 8s-4 2-7 2-7 1-7-2 4-8 7-8z${disc(3.6, 10.5, 2.4)}${disc(8.6, 5.5, 2.7)}${disc(15.4, 5.5, 2.7)}${disc(20.4, 10.5, 2.4)}`,
  folk: "M12 2l4 3.6V3h3v5.3l4 3.7h-3v9H4v-9H1zM7 12v4h4v-4zM13.5 13v8h4v-8z",
  wizards: `M5.5 16L11 3l7-1.5L15.5 6l3 10q4.5 1 4.5 2.5c0 4-22 4-22 0Q1 17 5.5 16z${spark(12, 12.5, 3.4)}`,
  magic: `M1.5 20L12 9.5l2.5 2.5L4 22.5z${spark(17, 7, 6.5)}${spark(6, 5.5, 3.2)}${spark(19, 18, 3.2)}`,
  places: "M2 22V6h2v2h2V6h2v6h1V8l3-7 3 7v4h1V6h2v2h2V6h2v16zM9.5 22h5v-4a2.5 2.5 0 0 0-5 0z",
  spell: STAR,
  hall: "M4 22V11q0-6 7.2-9v20zM20 22V11q0-6-7.2-9v20zM8 13v2h2v-2zM14 13v2h2v-2z",
  cup: CUP,
  question: `M6 8c0-8 12.5-8 12.5 0 0 4.5-4.5 4-4.5 8h-4c0-6 4.5-5 4.5-8S10 5 10 8z${disc(12, 20, 2.4)}`,
  right: "M2 13l3-3 4.5 4.5L19 4l3 3L9.5 20.5z",
  wrong: "M3 6l3-3 6 6 6-6 3 3-6 6 6 6-3 3-6-6-6 6-3-3 6-6z",
  die: `M6 2h12q4 0 4 4v12q0 4-4 4H6q-4 0-4-4V6q0-4 4-4z${disc(7.5, 7.5, 2)}${disc(12, 12, 2)}${disc(16.5, 16.5, 2)}`,
  card: `M5 2h14v20H5z${spark(12, 12, 6)}`,
  "trophy-room": CUP,
  "hospital-wing": "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  "forbidden-forest":
    "M8 1l5 8h-2.5l4 6H12l3 4H9.5v4h-3v-4H1l3-4H1.5l4-6H3zM18 5l4 7h-2l3.5 7h-4v4h-2.5v-4.5L15 16h1.5L14 12z",
  detention: BARS,
  hermione:
    "M7 13V4.5a1.3 1.3 0 0 1 2.6 0V11h.6V2.5a1.3 1.3 0 0 1 2.6 0V11h.6V3.5a1.3 1.3 0 0 1 2.6 0V11h.6V6.5a1.3 1.3 0 0 1 2.6 0V16c0 9-11 9-13.5 3L2.5 13q1.5-2.5 4.5 1.5z",
  counter: `M12 1q4 3 9 3c0 10-2 15-9 19C5 19 3 14 3 4q5 0 9-3z${spark(12, 11.5, 6)}`,
  release: `M11.5 10H23v7h-3v-4h-1.5v3h-3v-3h-4a5.5 5.5 0 1 1 0-3z${disc(6.2, 11.5, 2.3)}`,
  exchange: "M3 5.5h12V2l7 5-7 5V8.5H3zM21 15.5H9V12l-7 5 7 5v-3.5h12z",
  roll_again: `${disc(12, 16, 5)}M8 11Q8 4 0 3q0 9 6.5 10zM16 11q0-7 8-8 0 9-6.5 10z`,
  gain_charm: `${GEM}M18.5 14h3v2.5H24v3h-2.5V22h-3v-2.5H16v-3h2.5z`,
  steal_charm: GEM + TAKE,
  lose_charm: GEM + MINUS,
  steal_spell: CARD + TAKE,
  lose_spell: CARD + MINUS,
  lose_turn: `${disc(12, 12, 10)}M8 7v10h3V7zM13 7v10h3V7z`,
  send_out: "M2 2h12v6h-3V5H5v14h6v-3h3v6H2zM8 10.5h9V6l7 6-7 6v-4.5H8z",
  to_hall: "M3 22V11a9 9 0 0 1 18 0v11zM12 7l-5.5 6.5H10V20h4v-6.5h3.5z",
  forward: "M2 4h5l7 8-7 8H2l7-8zM11 4h5l7 8-7 8h-5l7-8z",
  back: "M22 4h-5l-7 8 7 8h5l-7-8zM13 4H8l-7 8 7 8h5l-7-8z",
};

const [GOLD, WOOD, CREAM, IRON] = ["#f2c14a", "#a9683a", "#fff6df", "#57526e"];
const [RED, GREEN, BLUE, PURPLE] = ["#dd5448", "#69c96f", "#5b93e6", "#b467d8"];

/**
 * Each charm's layers, from the back: a colour and a shape.
 * @type {Record<string, [string, string][]>}
 */
const CHARMS = {
  money: [
    ["#c9ced9", disc(16, 8.5, 6)],
    [GOLD, disc(9.5, 14.5, 7.5)],
    [CREAM, spark(9.5, 14.5, 5)],
  ],
  books: [
    [BLUE, "M2 16h19v5.5H2z"],
    [RED, "M4.5 10.5h18V16h-18z"],
    [GREEN, "M3 5h16v5.5H3z"],
    [GOLD, "M6 5h2.5v5.5H6zM17 10.5h2.5V16H17zM5 16h2.5v5.5H5z"],
  ],
  broomstick: [
    [WOOD, "M21 1l2 2-11 11-2-2z"],
    [GOLD, "M9 11Q3 12 1 19l3-1-1 3 3-1-1 3q7-2 8-8z"],
    [RED, "M8 11.5L10 9.5l4.5 4.5-2 2z"],
  ],
  cauldron: [
    [GREEN, `M5 9q2-4 5-2 4-3 9 2z${disc(9, 3, 1.6)}${disc(15.5, 2.8, 1.2)}`],
    [IRON, "M5 11C1 16 4 19.5 6.5 20.5L5.5 23h3l1-1.5h5l1 1.5h3l-1-2.5C20 19.5 23 16 19 11z"],
    ["#8d88a8", "M3 8.5h18v3H3z"],
  ],
  owl: [
    [WOOD, "M4 2l4 2.5h8L20 2v12c0 11.5-16 11.5-16 0z"],
    ["#ecd0a0", "M8 21q-1-7 4-7t4 7q-4 2.5-8 0z"],
    [CREAM, disc(8.4, 9.5, 3.4) + disc(15.6, 9.5, 3.4)],
    ["#29233a", disc(8.6, 9.5, 0.9) + disc(15.4, 9.5, 0.9)],
    [GOLD, "M10.5 12h3L12 15.5z"],
  ],
  wand: [
    [WOOD, "M1.5 20L14 8.5l1.5 1.5L4 22.5z"],
    [GOLD, spark(17, 7, 6) + spark(7, 5.5, 3) + spark(19, 18, 3)],
  ],
  trunk: [
    [WOOD, "M2 20V10q0-5 5-5h10q5 0 5 5v10zM2 11.5h20"],
    [IRON, "M5.5 5.2h2V20h-2zM16.5 5.2h2V20h-2z"],
    [GOLD, "M10 9.5h4V15h-4z"],
  ],
  hourglass: [
    ["#d5eefb", "M6 4h12q0 6-4.5 8Q18 14 18 20H6q0-6 4.5-8Q6 10 6 4z"],
    [GOLD, "M8 8h8l-4 4zM7 20l5-4.5 5 4.5z"],
    [WOOD, "M4 1.5h16v3H4zM4 19.5h16v3H4z"],
  ],
  potion: [
    ["#d5eefb", "M9.5 4h5v4.5a7.3 7.3 0 1 1-5 0z"],
    [PURPLE, "M4.9 14q3.5-2 7.1 0t7.1 0a7.25 7.25 0 1 1-14.2 0z"],
    [WOOD, "M9 1.5h6v3.3H9z"],
  ],
  beans: [
    [RED, "M2 9C1 3 8 0 11 3s-1 4-3 5-5 6-6 1z"],
    [GREEN, "M15 4c6-1 9 6 6 9s-4-1-5-3-6-5-1-6z"],
    [GOLD, "M3 15c2-3 4 1 7 1s6-2 6 2C15 24 1 23 3 15z"],
  ],
};

/**
 * The shape of that name, or a star if there is none.
 * @param {string} name
 */
export function signPath(name) {
  return Object.hasOwn(SIGNS, name) ? SIGNS[name] : STAR;
}

/** @param {string} area the id of a detention area */
export function areaSign(area) {
  return Object.hasOwn(SIGNS, area) ? area : "detention";
}

/** @param {string} name */
export function sign(name) {
  const attributes = { class: "tv-sign", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: signPath(name) }));
}

/**
 * A kind of space's sign, on its colour.
 * @param {string} kind
 */
export function tile(kind) {
  return h("span", { class: "tv-tile", "data-kind": kind }, sign(kind));
}

/**
 * A charm on its medallion. One that has no picture shows its letter.
 * @param {Components} components
 * @param {string} id
 */
export function charm(components, id) {
  const { name, sign: letter } = components.charms.find((each) => each.id === id) ?? { name: id };
  const layers = Object.hasOwn(CHARMS, id) && CHARMS[id];
  const picture = layers
    ? layers.map(([fill, d]) => svg("path", { fill, d }))
    : svg("text", { x: 12, y: 19 }, letter);
  const attributes = { class: "tv-charm", viewBox: "-3 -3 30 30", role: "img" };
  return svg("svg", attributes, svg("title", {}, name), picture);
}
