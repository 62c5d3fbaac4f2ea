/** The small drawings on cards and in rooms. Each fits a box 24 wide and 24 high. */

import { disc, spark } from "../../../web/static/boards.js";
import { svg } from "../../../web/static/dom.js";

/** @typedef {[colour: string, path: string, width?: number]} Layer A shape, or a line so wide. */

const [INK, WHITE, CREAM, GOLD, ORANGE] = ["#251e36", "#fff", "#f8eed3", "#f2c14e", "#e8843c"];
const [RED, PINK, PURPLE, BLUE, ICE] = ["#d1493f", "#f2a0b8", "#8a63d2", "#4f86d9", "#c5e6f7"];
const [GREEN, LIME, WOOD, OAK, IRON] = ["#3f9b5c", "#a4e060", "#7a4a2a", "#c08a4e", "#55526b"];
const STONE = "#aeb0bd";

/** @type {(x: number, y: number, width: number, height: number) => string} */
export const box = (x, y, width, height) => `M${x} ${y}h${width}v${height}h${-width}z`;

const SHIELD = "M12 2q4 2.5 9 2v8q0 7-9 11-9-4-9-11V4q5 .5 9-2z";

// biome-ignore format: a line for each drawing's few layers is easier to scan
/** @type {Record<string, Layer[]>} */
const DRAWINGS = {
  hat: [
    ["var(--seat, #8a63d2)", "M1.5 19.5c0-4.5 21-4.5 21 0s-21 4.5-21 0z"],
    ["var(--seat, #8a63d2)", "M5.5 18.5Q8 11 10 4q3-4.5 9 0-4-.5-4 2.5 1 6 3.5 12-6.5 3-13 0z"],
  ],
  ghost: [
    [WHITE, "M4 22V11C4-1 20-1 20 11v11l-2.7-2.5-2.6 2.5-2.7-2.5L9.3 22l-2.6-2.5z"],
    [INK, disc(9, 9.5, 1.1) + disc(15, 9.5, 1.1)], [PINK, "M9 13.5h6q-.5 3.5-3 3.5t-3-3.5z"],
  ],
  crest: [
    [PURPLE, SHIELD], [GOLD, spark(12, 11.5, 7)],
  ],
  shield: [[STONE, SHIELD], [RED, "M12 6l5 6-5 7-5-7z"]],
  cauldron: [
    [ORANGE, "M6 23l1-5 3 2 2-3 2 3 3-2 1 5z"], [IRON, "M5 10C-1 23 25 23 19 10z"],
    [LIME, `M5 9q2-4 5-2 3-3 5 0 3-1 4 2z${disc(9, 3.5, 1.4)}${disc(15, 2.5, 1.8)}`],
    [STONE, box(3, 9, 18, 2.5)], [STONE, "M6.5 14q0 2.5 2.5 3.5", 1],
  ],
  teacup: [
    [PINK, "M17 17q6 0 4-6t1-6", 1.6], [STONE, disc(6, 7, 3) + disc(15, 7, 3)],
    [WHITE, "M3 9h15q0 10-5 11H8Q3 19 3 9zM2 20h17l-2 2.5H4z"],
    [INK, disc(8, 13, 0.5) + disc(13, 13, 0.5)], [PINK, disc(10.5, 16, 1.2)],
  ],
  garlic: [
    [CREAM, "M10.5 2h3c-1 7 8 7 7.5 14-1 8-17 8-18 0C2.5 9 11.5 9 10.5 2z"],
    [PURPLE, "M11 9q-6 7-2 12M13 9q6 7 2 12M12 12v9", 0.8],
  ],
  broom: [
    [OAK, "M21 1l2 2-11 12-2-2z"], [GOLD, "M9 12l4 4q-1 6-9 7l1-2-4 1 2-3-2 .5Q2 13 9 12z"],
    [RED, "M9.5 10.5l5 5-2 1.5-4.5-4.5z"], [WOOD, "M8 16l-3 3M10 18l-3 3", 0.7],
  ],
  plant: [
    [GREEN, "M12 15Q2 15 2 6q9 0 10 9zM12 15q10 0 10-9-9 0-10 9z"], [LIME, "M12 15Q5 7 12 1q7 6 0 14z"],
    [ORANGE, `M7 17h10l-1.5 6h-7z${box(6, 14.5, 12, 2.5)}`],
  ],
  books: [
    [RED, box(2, 17, 20, 5)], [BLUE, box(4.5, 12, 17, 5)], [GREEN, box(3, 7, 16, 5)],
    [GOLD, "M5 18v3M19 18v3M8 13v3M18 13v3M6 8v3M9 9.5h7", 1], [CREAM, box(6, 3.5, 12, 3.5)],
  ],
  lantern: [
    [IRON, disc(12, 4, 2.6), 1.2], [GOLD, "M7 9h10l1.5 11h-13z"],
    [IRON, `M6 9l6-4 6 4z${box(4.5, 20, 15, 2.5)}`], [ORANGE, "M12 11q5 7 0 7.5-5-.5 0-7.5z"],
  ],
  scroll: [
    [CREAM, box(5, 4, 14, 16)], [OAK, box(3, 2, 18, 3) + box(3, 19, 18, 3)],
    [IRON, "M8 8.5h8M8 11.5h8M8 14.5h4", 0.9], [RED, disc(16, 16, 2)],
  ],
  snake: [
    [INK, "M3 20c20 4 20-6 9-7S4 3 14 5", 5], [GREEN, "M3 20c20 4 20-6 9-7S4 3 14 5", 3.4],
    [RED, "M19 6h3l1-1.5M22 6l1 1.5", 0.8], [GREEN, "M12 4q4-4 8 2-6 5-8-2z"], [GOLD, disc(16, 4.8, 0.9)],
  ],
  cake: [
    [OAK, "M5 14h14l-2 8H7z"], [WOOD, "M9 16l.5 5M12 16v5M15 16l-.5 5", 0.7],
    [PINK, "M4 15c-3-3 1-5 2-5 0-6 12-6 12 0 1 0 5 2 2 5z"], [RED, disc(12, 4.5, 2.2)],
  ],
  drumstick: [
    [CREAM, "M11 11l3 2-5 5c1 5-5 5-4 1-4 1-4-5 1-4z"], [ORANGE, "M8.5 12C8-2 25-1 22 9q-2 7-10 6.5z"],
    [CREAM, "M13 7q1-2.5 4-2.5", 1],
  ],
  rocket: [
    [WOOD, "M10 14l-8 8", 1.3], [RED, "M6 12l7-7 6 6-7 7z"], [GOLD, `M12 4l10-2-2 10z${spark(4, 6, 3)}${spark(18, 20, 3)}`],
    [WHITE, "M9.5 10l4.5 4.5", 1.4],
  ],
  sweet: [
    [GOLD, "M8 13l-7 2 3 3 3 5 4-7zM16 11l7-2-3-3-3-5-4 7z"], [PURPLE, disc(12, 12, 6)],
    [WHITE, "M12 12q2-1 0-2.5c-4 0-4 6 0 6q3 0 3.5-3", 1.1],
  ],
  statue: [
    [STONE, `M6 19v-6q0-4 6-4t6 4v6z${disc(12, 6, 4)}`], [IRON, box(4, 19, 16, 3.5)],
    [INK, "M10 6h.5M13.5 6h.5M13 11l-2 3 2 1.5-1 3", 0.8], [ICE, spark(3, 6, 2.5) + spark(21, 8, 2.5)],
  ],
  boots: [
    [OAK, "M6 3h5.5v18H1q0-4 5-5zM18 3h-5.5v18H23q0-4-5-5z"], [WOOD, box(1, 20, 22, 2)],
    [PURPLE, "M5 7l14 2.5M5 12l14-5M5 12l14 1", 1.7],
  ],
  feather: [
    [WHITE, "M6 18C3 8 13 2 22 2q0 6-4 9l-3 .5 1.5 2Q12 18 6 18z"], [IRON, "M3 22Q9 12 17 6", 0.9],
    [GOLD, spark(19, 19, 3) + spark(4, 5, 2.5)],
  ],
  flask: [
    [ICE, "M10 4h4v5c10 4 6 13.5-2 13.5S0 13 10 9z"], [PINK, "M5 14h14c1 11-15 11-14 0z"],
    [OAK, box(9.3, 1.5, 5.4, 3)], [INK, "M10.3 16.5c1-2.5 5 0 1.7 2M12 20.5v.1", 1],
  ],
  moon: [
    [GOLD, "M11 2a10 10 0 1 0 11 13C13 18 6 10 11 2z"], [INK, "M4.5 13q1.5 2 3.5 .5", 0.9],
    [BLUE, "M14 7h3.5L14 11h3.5M19 2h3.5L19 6h3.5", 1.3],
  ],
  spectacles: [
    [ICE, disc(6, 14, 4.5) + disc(18, 14, 4.5)],
    [INK, `${disc(6, 14, 4.5)}${disc(18, 14, 4.5)}M10.5 13q1.5-1.5 3 0M1.5 13L5 5h2M22.5 13L19 5h-2`, 1.4],
    [WHITE, "M4 14l2-2M16 14l2-2", 1],
  ],
  knight: [
    [ORANGE, "M7 19q0-5 5-8l-6 2-2-3 6-6V1.5L13 4c7 1 6 9 5 15z"], [WOOD, box(5, 19, 15, 3.5)],
    [INK, disc(10.5, 7, 0.5)],
  ],
  book: [
    [RED, box(1, 7, 22, 13.5)], [CREAM, "M12 6Q8 3 3 5v13q5-2 9 1zM12 6q4-3 9-1v13q-5-2-9 1z"],
    [IRON, "M5 8.5l5 .5M5 11.5l5 .5M5 14.5l5 .5M14 9l5-.5M14 12l5-.5", 0.7],
  ],
  toad: [
    [GREEN, `${disc(4.5, 18, 3.3)}${disc(19.5, 18, 3.3)}`], [LIME, "M5 21C-1 3 25 3 19 21z"],
    [WHITE, disc(7.5, 7.5, 3) + disc(16.5, 7.5, 3)], [INK, disc(7.5, 7.5, 0.9) + disc(16.5, 7.5, 0.9)],
    [INK, "M7.5 13.5q4.5 3.5 9 0M10 18v3M14 18v3", 0.9],
  ],
  cat: [
    [STONE, "M4 2l5 4.5h6L20 2l1 12c-1 10-17 10-18 0z"], [GOLD, disc(8, 12.5, 2.2) + disc(16, 12.5, 2.2)],
    [PINK, "M10.7 16h2.6L12 17.7z"], [INK, "M8 11.5v2M16 11.5v2M7 17H1M7 18.5l-5 2M17 17h6M17 18.5l5 2", 0.8],
  ],
  mask: [
    [IRON, "M1 7q6-2 11 1 5-3 11-1c0 12-8 11-11 8-3 3-11 4-11-8z"],
    [WHITE, "M4 10.5q4-1 6 2.5-5 2-6-2.5zM20 10.5q-4-1-6 2.5 5 2 6-2.5z"],
  ],
  wand: [[WOOD, "M2 20L15 8l1 1L4 22z"], [GOLD, spark(17.5, 6.5, 5.5) + spark(8, 4, 2) + spark(20, 16, 2)]],
  star: [[GOLD, "M12 2l3 7 7.5.5-5.7 5 1.7 7.5-6.5-4-6.5 4 1.7-7.5-5.7-5L9 9z"]],
  key: [
    ["var(--tint, #f2c14e)", `M10 10.5h13V18h-3v-4h-1.5v3H16v-3h-6z${disc(6.5, 12, 5.5)}`], [INK, disc(6, 12, 1.6)],
  ],
  footsteps: [
    ["var(--tint, #f2c14e)", "M4 17C0 4 13 4 10 17zM4 19h6c0 5-6 5-6 0zM14 11.5c-3-13 10-13 6 0zM14 13.5h6c0 5-6 5-6 0z"],
  ],
  door: [[OAK, "M5 22V10c0-10 14-10 14 0v12z"], [WOOD, "M9.5 4v17M14.5 4v17", 0.8], [GOLD, disc(16, 14, 1.3)]],
  eye: [[WHITE, "M1 12q11-13 22 0-11 13-22 0z"], [BLUE, disc(12, 12, 4.8)], [INK, disc(12, 12, 1.8)]],
  shelves: [
    [WOOD, box(1, 1, 22, 22)], [INK, box(3, 3, 18, 8) + box(3, 13, 18, 8)],
    [RED, box(3, 4, 3, 7) + box(15, 5, 3, 6) + box(9, 14, 3, 7)], [GOLD, box(6, 5.5, 3, 5.5) + box(18, 14, 3, 7)],
    [BLUE, box(9, 3.5, 3, 7.5) + box(3, 15, 3, 6) + box(18, 4, 3, 7)], [GREEN, `${box(6, 14, 3, 7)}M12 15l2.5-1 3 6.5-2.5.5z`],
  ],
  bottles: [
    [PINK, "M4 8h2v4l3 7H1l3-7z"], [LIME, "M11 4h2v4l2 2v9H9v-9l2-2z"], [ICE, "M18.5 9h2v3c5 2 2 7-1 7s-6-5-1-7z"],
    [OAK, box(0, 19, 24, 2.5)],
  ],
  cabinet: [[OAK, box(4, 1, 16, 22)], [WOOD, box(6, 3, 12, 5) + box(6, 9.5, 12, 5) + box(6, 16, 12, 5)], [GOLD, "M11 5.5h2M11 12h2M11 18.5h2", 1.4]],
  candle: [[CREAM, box(9.5, 10, 5, 11)], [GOLD, "M12 1q6 8 0 8.5Q6 9 12 1zM6 20.5h12L16 23H8z"]],
  globe: [
    [OAK, "M7 23l4-3v-3h2v3l4 3z"], [BLUE, disc(12, 9.5, 7.5)], [LIME, "M7 6l5-2 1 4-3 2v4l-3-3zM15 10l3.5-1-2 5.5z"],
    [GOLD, "M18 2c9 10-4 22-13 14", 1.2],
  ],
  hourglass: [[ICE, "M6 3h12q0 7-5 9 5 2 5 9H6q0-7 5-9-5-2-5-9z"], [GOLD, "M8.5 7.5h7L12 11zM7.5 21l4.5-5 4.5 5z"], [OAK, box(4, 1, 16, 2.5) + box(4, 20.5, 16, 2.5)]],
  hoops: [[GOLD, `${disc(4, 10, 3)}${disc(12, 4.5, 3.5)}${disc(20, 12, 3)}M4 13v10M12 8v15M20 15v8`, 1.3]],
  toadstool: [[CREAM, "M9.5 13h5l1 10h-7z"], [RED, "M2 14C2 0 22 0 22 14z"], [WHITE, disc(8, 10, 1.7) + disc(15, 8, 2)]],
  table: [
    [WOOD, box(2, 17, 2, 5) + box(20, 17, 2, 5)], [OAK, box(0, 14, 24, 3.5)],
    [GOLD, "M2 7h5q0 3.5-2 4v2l1.5 1h-4L4 13v-2Q2 10.5 2 7z"], [ORANGE, "M10 14c0-8 11-8 11 0z"], [RED, disc(15.5, 7, 1.3)],
  ],
  hatch: [
    [IRON, box(0, 3, 24, 19)], [OAK, box(2, 5, 20, 15)], [WOOD, "M7 5.5v14M12 5.5v14M17 5.5v14", 0.7],
    [IRON, box(2, 7, 9, 2) + box(2, 16, 9, 2)], [GOLD, disc(17, 12.5, 2.4), 1.3],
  ],
  paw: [[CREAM, `M6 19q6-14 12 0-1 3-6 1.5Q7 22 6 19z${disc(4, 11, 2.3)}${disc(9, 6, 2.5)}${disc(15, 6, 2.5)}${disc(20, 11, 2.3)}`]],
  yes: [["currentColor", "M4 13l6 6L20 5", 4]],
  no: [["currentColor", "M6 6l12 12M18 6L6 18", 3]],
  dash: [["currentColor", "M5 12h14", 3]],
  maybe: [["currentColor", "M7 8c0-7 12-6 10 1-1 3-5 2-5 6M12 20.5v.1", 3]],
  note: [["currentColor", "M4 6h16M4 12h16M4 18h9", 3]],
};

/** @param {string} name */
export function drawing(name) {
  return (DRAWINGS[name] ?? []).map(([colour, d, width]) =>
    svg("path", {
      d,
      fill: width ? "none" : colour,
      stroke: width ? colour : INK,
      "stroke-width": width ?? 0.9,
    }),
  );
}

/**
 * A drawing for the board, whose middle is at the point.
 * @param {string} name
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
export function placed(name, x, y, size) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`;
  return svg("g", { transform }, drawing(name));
}

/**
 * A drawing to go among words.
 * @param {string} name
 * @param {import("../../../web/static/dom.js").Attributes} attributes
 */
export function icon(name, attributes = {}) {
  const own = { class: "mys-icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", { ...own, ...attributes }, drawing(name));
}
