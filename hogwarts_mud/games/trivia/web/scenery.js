/** The parts of the board that never change. */

/** @import { Geometry, Point, Room } from "./geometry.js" */
/** @import { Board, Detention, House } from "./trivia.js" */
import { spark } from "../../../web/static/boards.js";
import { svg } from "../../../web/static/dom.js";
import { CELL } from "./geometry.js";
import { areaSign, signPath } from "./pictures.js";

export const MARGIN = 32; // from the middle of the ring to the board's edge
const STARS = 110;

/** @param {Point} point */
export function at({ x, y }) {
  return `translate(${x} ${y})`;
}

/**
 * A rectangle around the origin.
 * @param {string} name its class
 * @param {number} width
 * @param {number} height
 * @param {number} rx
 */
export function box(name, width, height, rx) {
  return svg("rect", { class: name, x: -width / 2, y: -height / 2, width, height, rx });
}

/** @type {(name: string, d: string) => SVGElement} */
const shape = (name, d) => svg("path", { class: name, d });

/** @type {(name: string, x: number, y: number, size: number) => SVGElement} */
function emblem(name, x, y, size) {
  const transform = `${at({ x: x - size / 2, y: y - size / 2 })} scale(${size / 24})`;
  return svg("path", { class: "tv-emblem", d: signPath(name), transform });
}

/**
 * Words that are squeezed if they are longer than `letters`.
 * @type {(name: string, words: string, y: number, letters: number, width: number) => SVGElement}
 */
function label(name, words, y, letters, width) {
  const textLength = words.length > letters ? width : null;
  return svg("text", { class: name, y, textLength, lengthAdjust: "spacingAndGlyphs" }, words);
}

/** @type {(house: House, room: Room) => SVGElement} */
function house({ name, colour }, room) {
  const tower = (/** @type {number} */ x) =>
    svg(
      "g",
      { transform: at({ x, y: 0 }) },
      shape("tv-tower", "M-15 36V-12h30v48z"),
      shape("tv-roof", "M-19-11Q-6-22 0-38 6-22 19-11z"),
      shape("tv-lit", "M-4 10V1a4 4 0 0 1 8 0v9zM-3 28v-6a3 3 0 0 1 6 0v6z"),
    );
  const windows = [-56, -32, 24, 48].map((x) => `M${x} 27v-9a4 4 0 0 1 8 0v9z`);
  return svg(
    "g",
    { transform: at(room), "data-colour": colour },
    shape("tv-wall", `M-82 36V-24${"h5v-7h10.5v7h5".repeat(8)}V36z`),
    shape("tv-lit", windows.join("")),
    shape("tv-roof", "M-10 36V22a10 10 0 0 1 20 0v14z"),
    [tower(-94), tower(94)],
    label("tv-house-name", name, 1, 11, 146),
  );
}

/** @type {(area: Detention, room: Room) => SVGElement} */
function detention({ id, label: name, rolls }, room) {
  return svg(
    "g",
    { transform: at(room), class: "tv-area" },
    box("tv-cell", room.width, room.height, 8),
    emblem(areaSign(id), -room.inward * 49, 0, 32),
    svg(
      "g",
      { transform: at({ x: room.inward * 18, y: 0 }) },
      label("tv-area-name", name, -6, 9, 96),
      label("tv-area-rolls", rolls ? rolls.join(" · ") : "beat the roll", 16, 11, 92),
    ),
  );
}

/** @param {Point} middle */
function hall(middle) {
  const candle = (/** @type {number} */ x) => [
    shape("tv-candle", `M${x - 2.5}-8v-14h5v14z`),
    shape("tv-flame", `M${x}-33q6 9 0 9t0-9z`),
  ];
  return svg(
    "g",
    { transform: at(middle) },
    shape("tv-hall", "M-82-60H82L100-42V42L82 60H-82L-100 42V-42z"),
    shape("tv-inlay", "M-79-54H79L94-39V39L79 54H-79L-94 39V-39z"),
    svg("circle", { class: "tv-inlay", cy: 14, r: 35 }),
    [-82, 82].map(candle),
    svg("text", { class: "tv-hall-name", y: -30 }, "Entrance Hall"),
  );
}

/**
 * @param {Board} board
 * @param {Geometry} geometry
 */
export function scenery(board, geometry) {
  const [width, height] = [(board.columns - 1) * CELL, (board.rows - 1) * CELL];
  const middle = geometry.middle(board.hall.id);
  const room = (/** @type {string} */ id) => /** @type {Room} */ (geometry.rooms.get(id));
  const stars = Array.from({ length: STARS }, (_, n) =>
    spark((n * 211) % width, (n * n * 37) % height, 2 + (n % 3)),
  );
  /** @type {(from: Point, to: Point) => string} */
  const join = (from, to) => `M${from.x} ${from.y}L${to.x} ${to.y}`;
  const doors = [
    ...board.houses.map(({ id, corner }) => {
      const [from, to] = [geometry.middle(corner), room(id)];
      return join(from, { x: from.x + to.inward * 48, y: from.y + Math.sign(to.y - from.y) * 48 });
    }),
    ...board.detentions.map(({ id, gate }) => {
      const from = geometry.middle(gate);
      return join(from, { x: room(id).x, y: from.y });
    }),
  ];
  const onTheRing = board.spaces.filter(
    ({ x, y }) => x % (board.columns - 1) === 0 || y % (board.rows - 1) === 0,
  );
  const arrows = onTheRing.map(({ id }) => {
    const transform = `${at(geometry.middle(id))} rotate(${geometry.facing(id, null)})`;
    return svg("path", { class: "tv-arrow", d: "M17-5l7 5-7 5z", transform });
  });
  const spaces = board.spaces.map(({ id, kind }) =>
    svg(
      "g",
      { transform: at(geometry.middle(id)), "data-kind": kind },
      box("tv-space", 36, 36, kind === "spell" ? 18 : 7),
      emblem(kind, 0, 0, 22),
    ),
  );
  return [
    svg(
      "g",
      { transform: at(middle) },
      box("tv-sky", width + 2 * MARGIN - 2, height + 2 * MARGIN - 2, 20),
    ),
    shape("tv-stars", stars.join("")),
    shape("tv-door", doors.join("")),
    shape("tv-road", `M0 0H${width}V${height}H0zM${middle.x} 0V${height}M0 ${middle.y}H${width}`),
    ...board.houses.map((each) => house(each, room(each.id))),
    ...board.detentions.map((each) => detention(each, room(each.id))),
    hall(middle),
    ...spaces,
    ...arrows,
  ];
}
