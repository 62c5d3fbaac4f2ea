/** The parts of the board that do not move: floors, rooms, doors, the crest and the passages. */

/** @import { Board, Box, Passage, Room, Square } from "./mystery.js" */
import { disc, spark } from "../../../web/static/boards.js";
import { svg } from "../../../web/static/dom.js";
import { box, placed } from "./drawings.js";

export const CELL = 10; // a square's side, in the board's own units
const LETTER = 3.3; // about how wide a letter of a room's label is

/**
 * Each room's colour, its floor, and what stands in it from left to right.
 * @type {Record<string, [string, string, string[]]>}
 */
const FURNISHINGS = {
  library: ["#7d3f43", "planks", ["shelves", "book", "shelves"]],
  office: ["#66604f", "bricks", ["cabinet", "lantern", "cat"]],
  history: ["#8a6a3b", "planks", ["scroll", "globe", "books"]],
  trapdoor: ["#33294f", "bricks", ["paw", "hatch", "paw"]],
  potions: ["#2c5f5c", "bricks", ["bottles", "cauldron", "flask"]],
  transfiguration: ["#6a4a94", "tiles", ["hourglass", "teacup", "wand"]],
  "great-hall": ["#2f3f80", "stars", ["candle", "table", "candle"]],
  herbology: ["#4b7a3c", "tiles", ["toadstool", "plant", "toad"]],
  defense: ["#85455f", "planks", ["garlic", "shield", "candle"]],
  flying: ["#4a8fbd", "clouds", ["hoops", "broom", "feather"]],
};
/** @type {[string, string, string[]]} */
const PLAIN_ROOM = ["#5d5a7d", "tiles", ["candle", "books", "candle"]];

/** @type {Record<string, [width: number, height: number, path: string]>} */
const PATTERNS = {
  bricks: [8, 6, "M0 0h8v.4H0zM0 3h8v.4H0zM2 0h.4v3H2zM6 3h.4v3H6z"],
  planks: [22, 6, "M0 0h22v.3H0zM0 3h22v.3H0zM4 0h.3v3H4zM15 3h.3v3H15z"],
  tiles: [8, 8, "M4 0l4 4-4 4-4-4z"],
  stars: [17, 13, spark(4, 3, 2) + spark(12, 9, 1.4)],
  clouds: [27, 19, "M2 8q0-3 3-3 3-4 6 0 3 0 3 3zM16 17q0-2 2-2 3-3 5 0 2 0 2 2z"],
};

/** @type {Record<string, string>} */
const TINTS = { red: "#f0645a", green: "#55c47c", blue: "#62a4fa", yellow: "#f7d543" };

/** @param {Passage | undefined} passage */
export function tint(passage) {
  return passage && (TINTS[passage.colour] ?? passage.colour);
}

/**
 * @param {Box} cells
 * @param {number} inset
 */
export function outline({ x, y, width, height }, inset) {
  const [left, top] = [x * CELL + inset, y * CELL + inset];
  return { x: left, y: top, width: width * CELL - 2 * inset, height: height * CELL - 2 * inset };
}

/** @param {Board} board */
export function drawFloor(board) {
  const whole = outline({ x: 0, y: 0, width: board.columns, height: board.rows }, -3);
  const doors = board.rooms.flatMap((room) =>
    board.squares.filter(({ id }) => room.doors.includes(id)).map((step) => drawDoor(room, step)),
  );
  return svg(
    "g",
    { "aria-hidden": true },
    definitions(),
    svg("rect", { ...whole, rx: 4, class: "mys-wall" }),
    svg("rect", { ...whole, rx: 4, fill: "url(#mys-bricks)" }),
    board.rooms.map(drawRoom),
    board.squares.map(drawSquare),
    drawCrest(board.crest),
    doors,
    svg("rect", { ...whole, rx: 4, class: "mys-frame" }),
  );
}

function definitions() {
  const patterns = Object.entries(PATTERNS).map(([name, [width, height, d]]) =>
    svg(
      "pattern",
      { id: `mys-${name}`, width, height, patternUnits: "userSpaceOnUse" },
      svg("path", { d, fill: "#fff", opacity: name === "tiles" ? 0.07 : 0.15 }),
    ),
  );
  const candlelight = svg(
    "radialGradient",
    { id: "mys-light", cy: 0.6, r: 0.75 },
    svg("stop", { "stop-color": "#ffe9a8", "stop-opacity": 0.4 }),
    svg("stop", { offset: 0.55, "stop-color": "#ffe9a8", "stop-opacity": 0.04 }),
    svg("stop", { offset: 1, "stop-color": "#120d26", "stop-opacity": 0.45 }),
  );
  return svg("defs", {}, patterns, candlelight);
}

/** @param {Square} square */
function drawSquare({ x, y, kind }) {
  const grain = (x * x * 3 + y * y * 5 + x * y * 7 + x) % 11; // the same stones at every visit
  const cracks = ["M1 7l2-1 1 1.5", "M6 1l.5 2 2 .5", "M6.5 8h1.5M2 2.5h1"];
  const lines = { floor: cracks[grain], upstairs: "M.5 3.5h9M.5 6.5h9", stairs: undefined };
  const treads = [0.5, 2.8, 5.1, 7.4].map((top) => box(0.4, top + 1.4, 9.2, 0.9)).join("");
  return svg(
    "g",
    { class: `mys-${kind} mys-tone-${grain % 3}`, transform: `translate(${x * CELL} ${y * CELL})` },
    svg("rect", { x: 0.2, y: 0.2, width: 9.6, height: 9.6, rx: 0.8 }),
    svg("path", { d: kind === "stairs" ? treads : lines[kind] }),
  );
}

/** @param {Room} room */
function drawRoom(room) {
  const [colour, floor, things] = FURNISHINGS[room.id] ?? PLAIN_ROOM;
  const inside = { ...outline(room, 1), rx: 1.5 };
  const [middle, bottom] = [inside.x + inside.width / 2, inside.y + inside.height];
  const size = Math.min(inside.height - 10.5, inside.width * 0.38, 26);
  const furniture = things.map((name, index) => {
    const own = index === 1 ? size : size * 0.7;
    return placed(name, middle + (index - 1) * inside.width * 0.33, bottom - 2 - own / 2, own);
  });
  const label = roomLabel(room, inside.width);
  const length = Math.min(label.length * LETTER, inside.width - 4);
  const text = { x: middle, y: inside.y + 6.9, class: "mys-room-name" };
  const squeezed = length < label.length * LETTER && {
    textLength: length,
    lengthAdjust: "spacingAndGlyphs",
  };
  return svg(
    "g",
    {},
    [colour, `url(#mys-${floor})`, "url(#mys-light)"].map((fill) =>
      svg("rect", { ...inside, fill }),
    ),
    svg("g", { class: "mys-furniture", "data-room": room.id }, size > 0 && furniture),
    svg("rect", { ...inside, class: "mys-room-edge" }),
    svg("text", { ...text, ...squeezed }, label),
  );
}

/**
 * The word of the room's name that its label cuts short, if there is space for it.
 * @param {Room} room
 * @param {number} width
 */
function roomLabel({ name, label }, width) {
  const word = name.split(" ").find((each) => each.startsWith(label));
  return word && word.length * LETTER < width ? word : label;
}

/**
 * @param {Room} room
 * @param {Square} step
 */
function drawDoor(room, { x, y }) {
  const sideways = x < room.x ? 270 : 90;
  const turn = y < room.y ? 0 : y >= room.y + room.height ? 180 : sideways;
  const transform = `translate(${(x + 0.5) * CELL} ${(y + 0.5) * CELL}) rotate(${turn})`;
  return svg(
    "g",
    { transform },
    svg("path", { class: "mys-doormat", d: "M-4 4.8a4 4 0 0 1 8 0z" }),
    svg("path", { class: "mys-door", d: box(-4, 4.6, 8, 2) }),
    svg("path", { class: "mys-doorpost", d: box(-5.2, 4.2, 1.6, 2.8) + box(3.6, 4.2, 1.6, 2.8) }),
  );
}

/** @param {Box} crest */
function drawCrest(crest) {
  const rug = outline(crest, 0.5);
  const [x, y] = [rug.x + rug.width / 2, rug.y + rug.height / 2];
  const stars = spark(x - rug.width / 3, y, 2.6) + spark(x + rug.width / 3, y, 2.6);
  return svg(
    "g",
    {},
    svg("path", { class: "mys-inlay", d: disc(x, y, 13) + disc(x, y, 11.5) + spark(x, y, 19) }),
    svg("rect", { ...rug, rx: 2, class: "mys-rug" }),
    svg("path", { d: stars, fill: "#f2c14e" }),
    placed("crest", x, y, 11),
  );
}

/**
 * @param {Board} board
 * @param {string[]} opened
 */
export function drawPassages(board, opened) {
  return board.passages.flatMap((passage) =>
    board.squares
      .filter(({ id }) => passage.squares.includes(id))
      .map(({ x, y }) =>
        svg(
          "g",
          { transform: `translate(${x * CELL} ${y * CELL})`, "--tint": tint(passage) },
          drawPassage(passage, opened.includes(passage.id)),
        ),
      ),
  );
}

/**
 * @param {Passage} passage
 * @param {boolean} isOpen
 */
function drawPassage({ kind, colour }, isOpen) {
  const title = svg("title", {}, `The ${colour} ${kind} passage is ${isOpen ? "open" : "shut"}`);
  const gap = svg("path", { class: "mys-gap", d: "M1 0h8l1 2-1 2 1 3-1 3H1L0 8l1-3-1-2z" });
  if (kind === "broken") {
    const planks = [0, 2.5, 5, 7.5].map((left) => box(left, 1.2, 2.5, 7.6)).join("");
    const bridge = svg("path", { class: "mys-bridge", d: `${planks}M0 2h10M0 8h10` });
    return [title, gap, isOpen ? bridge : placed("key", 5, 5, 7.5)];
  }
  const arch = { class: `mys-arch ${isOpen ? "open" : ""}`, d: "M1 9.5V5a4 4 0 0 1 8 0v4.5z" };
  const bars = svg("path", { class: "mys-bars", d: "M3.5 1.5v8M6.5 1.5v8M1 6h8" });
  return [title, svg("path", arch), isOpen ? placed("footsteps", 5, 5.8, 6) : bars];
}
