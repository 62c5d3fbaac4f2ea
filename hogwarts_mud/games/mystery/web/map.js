/** The board as it is played on: what is in reach, and taps and keys on it. */

/** @import { Board, Box, Draft, Now, Point, Revise, Target } from "./mystery.js" */
import { disc, spark } from "../../../web/static/boards.js";
import { h, redraw, svg } from "../../../web/static/dom.js";
import { CELL, drawFloor, drawPassages, outline } from "./floor.js";
import { drawPiece, mountPieces } from "./pieces.js";
import { otherPiece, pieceInHand, targetsOf } from "./targets.js";

const [LEAST_FOR_A_MOUSE, LEAST_FOR_A_THUMB] = [20, 40]; // a square's side, in pixels
const [MAGNIFY_BELOW, SNAP_CELLS] = [28, 2];
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Box} box */
function middle({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * The target that costs least, given how far across and down it is from the point.
 * @param {Target[]} targets
 * @param {Point} from
 * @param {(across: number, down: number) => number} cost
 */
function cheapest(targets, from, cost) {
  return targets
    .map((target) => ({ target, cost: cost(middle(target).x - from.x, middle(target).y - from.y) }))
    .filter((each) => each.cost < Infinity)
    .sort((one, other) => one.cost - other.cost)[0]?.target;
}

/**
 * @param {HTMLElement} root
 * @param {Board} board
 * @param {Revise} revise
 */
export function mountMap(root, board, revise) {
  const [passages, reach] = [svg("g"), svg("g", { onkeydown })];
  const pieces = svg("g", { "aria-hidden": true });
  const preview = svg("g", { "aria-hidden": true });
  const handles = svg("g", { "aria-hidden": true });
  const world = svg(
    "g",
    { class: "mys-world" },
    drawFloor(board),
    passages,
    reach,
    handles,
    pieces,
    preview,
  );
  const viewBox = `-4 -4 ${board.columns * CELL + 8} ${board.rows * CELL + 8}`;
  const picture = svg("svg", { viewBox, role: "group", "aria-label": "The board", onclick }, world);
  const whereabouts = h("p", { class: "unseen" });
  const showPieces = mountPieces(pieces, board);
  root.append(picture, whereabouts);
  /** @type {Target[]} */
  let targets = [];
  /** @type {Point | null} */
  let zoom = null;
  let squareSize = 0;

  new ResizeObserver(() => {
    squareSize = Math.min(root.clientWidth / board.columns, root.clientHeight / board.rows);
    if (squareSize) revise({});
  }).observe(root);

  /** @param {Event} event */
  function targetOf(event) {
    const key = /** @type {Element} */ (event.target).closest("[data-key]");
    return targets.find(({ id }) => id === key?.getAttribute("data-key"));
  }

  /** @param {Event} event */
  function onclick(event) {
    if (/** @type {Element} */ (event.target).closest("[data-command]")) return;
    const { clientX, clientY, detail } = /** @type {MouseEvent} */ (event);
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      world.getScreenCTM()?.inverse(),
    );
    const point = { x: x / CELL, y: y / CELL };
    const hit = targetOf(event);
    if (hit?.kind === "trapdoor") return revise({ naming: "accuse", place: null, zoom: null });
    const squares = targets.filter(({ kind }) => kind === "square");
    /** @type {(across: number, down: number) => number} */
    const near = (...gap) => (Math.hypot(...gap) <= SNAP_CELLS ? Math.hypot(...gap) : Infinity);
    const target = hit ?? cheapest(squares, point, near);
    const magnifies = target?.kind === "square" && detail > 0 && squareSize < MAGNIFY_BELOW;
    revise({ place: target?.id ?? null, zoom: magnifies ? (zoom ?? point) : null });
  }

  /**
   * A tap on a piece takes it up, or starts a chase. The buttons do the same for a keyboard.
   * @param {ReturnType<typeof otherPiece>[number]} handle
   */
  function drawHandle({ square, piece, place }) {
    /** @param {Event} event */
    function onclick(event) {
      event.stopPropagation();
      revise({ piece, place, zoom: null });
    }
    const area = outline({ ...square, width: 1, height: 1 }, 0);
    return svg("rect", { ...area, class: "mys-hit mys-handle", onclick });
  }

  /** @param {Event} event */
  function onkeydown(event) {
    const [from, arrow] = [targetOf(event), ARROWS[/** @type {KeyboardEvent} */ (event).key]];
    if (!(from && arrow)) return;
    event.preventDefault();
    const next = cheapest(targets, middle(from), (across, down) => {
      const ahead = across * arrow[0] + down * arrow[1];
      return ahead > 0 ? ahead + 3 * Math.abs(across * arrow[1] + down * arrow[0]) : Infinity;
    });
    const element = next && reach.children[targets.indexOf(next)];
    if (!(element instanceof SVGElement)) return;
    for (const each of reach.children) each.setAttribute("tabindex", each === element ? "0" : "-1");
    element.focus();
  }

  return (/** @type {Now} */ now, /** @type {Draft} */ draft) => {
    const { state } = now;
    const piece = pieceInHand(now, draft);
    zoom = draft.zoom;
    targets = targetsOf(board, now, piece);
    const least = matchMedia("(pointer: coarse)").matches ? LEAST_FOR_A_THUMB : LEAST_FOR_A_MOUSE;
    const isEasyToHit = squareSize >= least;
    const picked = targets.find(({ id }) => id === draft.place);
    const first = picked ?? targets.find(({ kind }) => kind !== "distant");
    reach.setAttribute("class", `mys-reach-${piece ?? "hat"}`);
    redraw(reach, [targets, draft.place, isEasyToHit], () =>
      targets.map((each) => drawTarget(each, each === first, each === picked, isEasyToHit, piece)),
    );
    redraw(preview, [picked, piece], () => {
      if (picked?.kind !== "square") return null;
      const transform = `translate(${middle(picked).x * CELL} ${middle(picked).y * CELL})`;
      const own = drawPiece(piece === "ghost" ? 0 : (state.seat ?? 0));
      return svg("g", { class: "mys-preview", transform }, own);
    });
    const others = otherPiece(board, now, piece);
    redraw(handles, others, () => others.map(drawHandle));
    redraw(passages, state.opened, () => drawPassages(board, state.opened));
    showPieces(now);
    for (const each of world.querySelectorAll("[data-room]")) {
      const hasHats = state.players.some(({ place }) => place === each.getAttribute("data-room"));
      each.classList.toggle("behind", hasHats);
    }
    const { x, y } = draft.zoom ?? { x: 0, y: 0 };
    world.style.transform = `translate(${-x * CELL}px, ${-y * CELL}px) scale(${draft.zoom ? 2 : 1})`;
    whereabouts.textContent = placesInWords(board, now);
  };
}

/**
 * A click moves at once, unless it could be a slip or there are several ways to go.
 * @param {Target} target
 * @param {boolean} isTabStop
 * @param {boolean} isPicked
 * @param {boolean} isEasyToHit
 * @param {string | undefined} piece
 */
function drawTarget(target, isTabStop, isPicked, isEasyToHit, piece) {
  const { id, kind, name, moves } = target;
  const isSure = moves.length === 1 && (isEasyToHit || isPicked || kind === "room");
  const ways = moves.map(({ label }) => label).join(", or ") || "Make your accusation";
  const [x, y] = [middle(target).x * CELL, middle(target).y * CELL];
  const sign = piece === "ghost" ? spark(x, y, 3.4) : disc(x, y, 1.9);
  return svg(
    "g",
    {
      class: `mys-target ${kind} ${isPicked ? "picked" : ""}`,
      role: "button",
      tabindex: isTabStop ? 0 : -1,
      "data-key": id,
      "data-command": isSure ? moves[0]?.command : null,
    },
    svg("title", {}, kind === "square" ? `${ways}: ${name}` : ways),
    svg("rect", { ...outline(target, 0), class: "mys-hit" }),
    svg("rect", { ...outline(target, 1), rx: 1.6, class: "mys-mark" }),
    kind === "square" && svg("path", { d: sign }),
  );
}

/**
 * @param {Board} board
 * @param {Now} now
 */
function placesInWords(board, { state }) {
  const hats = state.players.map(({ seat, place }) => {
    const room = board.rooms.find(({ id }) => id === place);
    const where = room ? `in ${room.name}` : `on ${place === "crest" ? "the Crest" : place}`;
    return place ? `${state.names[seat - 1]} is ${where}. ` : "";
  });
  return `${hats.join("")}The Ghost is on ${state.ghost}.`;
}
