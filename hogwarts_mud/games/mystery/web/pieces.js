/** The hats and the Ghost, which travel from place to place. */

/** @import { Board, GameEvent, Now, Point, State } from "./mystery.js" */
import { seatColour } from "../../../web/static/controls.js";
import { prefersLessMotion, svg } from "../../../web/static/dom.js";
import { placed } from "./drawings.js";
import { CELL } from "./floor.js";
import { route } from "./routes.js";

const GHOST = 0; // in place of a seat
const [STEP_MS, LEAP_MS, LONGEST_MS] = [95, 450, 2200];

/**
 * Where a piece stands. In a room each seat has a spot of its own, so that none need make way.
 * @param {Board} board
 * @param {string | null | undefined} place
 * @param {number} seat
 * @param {number} seats
 * @returns {Point}
 */
function spot(board, place, seat, seats) {
  const square = board.squares.find(({ id }) => id === place);
  if (square) return { x: (square.x + 0.5) * CELL, y: (square.y + 0.5) * CELL };
  const room = board.rooms.find(({ id }) => id === place);
  const { x, y, width, height } = room ?? board.crest;
  const across = (seat - (seats + 1) / 2) * Math.min(1.1, (width - 0.7) / seats);
  return { x: (x + width / 2 + across) * CELL, y: (y + height - (room ? 0.65 : 0.5)) * CELL };
}

/** @param {number} seat */
export function drawPiece(seat) {
  const body =
    seat === GHOST
      ? [placed("ghost", 0, -1.5, 12)]
      : [placed("hat", 0, -1.8, 13.5), svg("text", { y: 2 }, seat)];
  return svg(
    "g",
    { class: "mys-piece", "--seat": seat ? seatColour(seat) : null },
    svg("ellipse", { cy: 3, rx: 6.4, ry: 2.8 }),
    body,
    svg("path", { class: "mys-pointer", d: "M-2.4-12.5h4.8L0-9z" }),
  );
}

/** @param {State} state */
function placesIn(state) {
  return [state.ghost, ...state.players.map(({ place }) => place)];
}

/**
 * Each stretch that a piece travels in these events, in order.
 * @param {Board} board
 * @param {(string | null)[]} before each piece's place
 * @param {Now} now
 */
function stretches(board, before, { news, state }) {
  const places = [...before];
  /** @type {{piece: number, from: string, to: string, ms: number}[]} */
  const found = [];
  /** @type {(piece: number, to: string, ms: number) => void} */
  const go = (piece, to, ms) => {
    found.push({ piece, from: places[piece] ?? to, to, ms });
    places[piece] = to;
  };
  /** @type {(piece: number, to: string) => void} */
  const walk = (piece, to) => {
    for (const step of route(board, state.opened, places[piece] ?? to, to, places))
      go(piece, step, STEP_MS);
  };
  for (const [index, { kind, seat, to }] of news.entries()) {
    if (kind === "hat_moved") walk(seat, to);
    if (kind === "hat_sent") go(seat, to, LEAP_MS);
    if (kind !== "ghost_moved") continue;
    for (const bumped of bumpedAfter(news.slice(index + 1))) {
      walk(GHOST, places[bumped] ?? to);
      go(bumped, "great-hall", LEAP_MS);
    }
    walk(GHOST, to);
  }
  return found;
}

/** @param {GameEvent[]} later the events after a move of the Ghost */
function bumpedAfter(later) {
  const next = later.findIndex(({ kind }) => kind === "ghost_moved");
  const own = next < 0 ? later : later.slice(0, next);
  return own.filter(({ kind }) => kind === "bumped").map(({ seat }) => seat);
}

/**
 * @param {SVGElement} root
 * @param {Board} board
 */
export function mountPieces(root, board) {
  /** @type {SVGElement[]} */
  const pieces = [];
  /** @type {(string | null)[]} */
  let places = [];

  /** @type {(piece: number, place: string | null | undefined) => string} */
  const position = (piece, place) => {
    const { x, y } = spot(board, place, piece, places.length - 1);
    return `translate(${x}px, ${y}px)`;
  };

  /** @param {ReturnType<typeof stretches>} travelled */
  function animate(travelled) {
    const total = travelled.reduce((sum, { ms }) => sum + ms, 0);
    /** @type {Map<number, Keyframe[]>} */
    const frames = new Map();
    let elapsed = 0;
    for (const { piece, from, to, ms } of travelled) {
      const transform = position(piece, from);
      frames.set(piece, [
        ...(frames.get(piece) ?? [{ transform, offset: 0 }]),
        { transform, offset: elapsed / total },
        { transform: position(piece, to), offset: (elapsed + ms) / total },
      ]);
      elapsed += ms;
    }
    for (const [piece, own] of frames) pieces[piece]?.animate(own, Math.min(total, LONGEST_MS));
  }

  return (/** @type {Now} */ now) => {
    const { state } = now;
    const before = places;
    places = placesIn(state);
    for (const [index, place] of places.entries()) {
      const piece = pieces[index] ?? root.appendChild(drawPiece(index));
      pieces[index] = piece;
      if (place !== before[index]) for (const each of piece.getAnimations()) each.cancel();
      piece.style.transform = position(index, place);
      piece.classList.toggle("gone", place === null);
      piece.classList.toggle("to-move", index === state.turn);
    }
    if (before.length && !prefersLessMotion()) animate(stretches(board, before, now));
  };
}
