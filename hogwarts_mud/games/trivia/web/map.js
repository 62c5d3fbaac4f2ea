/** The board, with its pieces, its die, and the places where a move may end. */

/** @import { Components, Now, Player, View } from "./trivia.js" */
import { watchForJumps } from "../../../web/static/boards.js";
import { seatColour } from "../../../web/static/controls.js";
import { prefersLessMotion, redraw, svg } from "../../../web/static/dom.js";
import { CELL, Geometry } from "./geometry.js";
import { at, box, MARGIN, scenery } from "./scenery.js";
import { placeName } from "./wording.js";

const STEP_MS = 110;
const JUMP_MS = 600;
const LONGEST_TRAVEL_MS = 1600;

/**
 * @param {HTMLElement} root
 * @param {Components} components
 * @returns {View}
 */
export function mountMap(root, components) {
  const { board } = components;
  const geometry = new Geometry(board);
  const [home, start, die, pieces, ends] = [svg("g"), svg("g"), svg("g"), svg("g"), svg("g")];
  const size = [board.columns, board.rows].map((cells) => (cells - 1) * CELL + 2 * MARGIN);
  const viewBox = [-MARGIN, -MARGIN, ...size].join(" ");
  const map = svg("svg", { viewBox, role: "img" }, scenery(board, geometry));
  map.append(home, start, die, pieces, ends);
  root.append(map);
  const [showDie, showPieces] = [mountDie(die, geometry), mountPieces(pieces, geometry)];

  return (now) => {
    const { players, names, last_move } = now.state;
    const where = players.map(
      ({ seat, place }) => `${names[seat - 1]}: ${placeName(components, place)}.`,
    );
    map.ariaLabel = `The board. ${where.join(" ")}`;
    redraw(start, last_move, () => {
      if (!last_move || !board.spaces.some(({ id }) => id === last_move.start)) return null;
      const transform = at(geometry.middle(last_move.start));
      const colour = seatColour(last_move.seat);
      return svg("circle", { class: "tv-start", r: 17, transform, "--seat": colour });
    });
    const own = players.find(({ seat }) => seat === now.state.seat);
    const goal = own && own.score >= own.target && own.place !== own.house && own.house;
    redraw(home, goal, () => goal && homeMark(geometry, goal));
    showDie(now);
    showPieces(now);
    const options = now.decision?.kind === "move" ? now.decision.options : [];
    redraw(ends, options, () => marks(geometry, options));
  };
}

/**
 * @param {Geometry} geometry
 * @param {string} house
 */
function homeMark(geometry, house) {
  const { width = 0, height = 0, inward = 0 } = geometry.rooms.get(house) ?? {};
  const farFromTheDoor = { x: inward * (width / 2 - 52), y: height / 2 - 20 }; // and from the pieces
  return svg(
    "g",
    { class: "tv-home", transform: at(geometry.middle(house)) },
    box("tv-home-ring", width + 6, height + 6, 10),
    svg(
      "g",
      { transform: at(farFromTheDoor) },
      box("tv-home-flag", 100, 32, 16),
      svg("text", { y: 9 }, "Home"),
    ),
  );
}

/**
 * @param {Geometry} geometry
 * @param {string[]} commands each a `move`
 */
function marks(geometry, commands) {
  const drawn = commands.map((command, index) => {
    const place = command.slice("move ".length);
    const isTheHall = place === geometry.hall.id;
    const { width, height } =
      geometry.rooms.get(place) ??
      (isTheHall ? { width: 200, height: 120 } : { width: 38, height: 38 });
    const attributes = { "data-command": command, transform: at(geometry.middle(place)) };
    return {
      reach: svg("circle", { class: "tv-reach", r: CELL, ...attributes }),
      mark: svg(
        "g",
        { class: "tv-end", ...attributes },
        box("tv-end-edge", width + 6, height + 6, 10),
        box("tv-end-ring", width + 6, height + 6, 10),
        svg(
          "g",
          { transform: at({ x: width / 2 - 2, y: 2 - height / 2 }) },
          svg("circle", { r: 13 }),
          svg("text", { y: 6.5 }, index + 1),
        ),
      ),
    };
  });
  // A thumb's reach lies under every mark, so that it never takes a tap on a neighbour.
  return [drawn.map(({ reach }) => reach), drawn.map(({ mark }) => mark)];
}

/**
 * @param {SVGElement} root
 * @param {Geometry} geometry
 * @returns {View}
 */
function mountDie(root, geometry) {
  const { x, y } = geometry.middle(geometry.hall.id);
  root.setAttribute("transform", at({ x, y: y + 14 }));
  /** @type {{ seat: number | null | undefined, seq: number }} */
  let thrown = { seat: null, seq: 0 };
  const hasJumped = watchForJumps();
  return ({ state, news, decision }) => {
    const rolled = news.findLast((event) => event.kind === "rolled");
    if (hasJumped({ state, news })) {
      thrown = { seat: decision?.kind === "move" ? state.seat : state.last_move?.seat, seq: 0 };
    }
    if (rolled) thrown = { seat: rolled.seat, seq: state.seq };
    const face = state.players.find(({ seat }) => seat === thrown.seat)?.roll;
    redraw(root, [thrown, face], () =>
      svg(
        "g",
        {
          class: thrown.seq ? "tv-die tv-thrown" : "tv-die",
          "--seat": thrown.seat ? seatColour(thrown.seat) : null,
        },
        box("tv-die-side", 46, 46, 10),
        box("tv-die-face", 36, 36, 7),
        svg("text", { y: 9 }, face ?? "?"),
      ),
    );
  };
}

/**
 * @param {SVGElement} root
 * @param {Geometry} geometry
 * @returns {View}
 */
function mountPieces(root, geometry) {
  /** @type {Map<number, { piece: SVGGElement, place: string }>} */
  const shown = new Map();

  /**
   * The places that a piece has gone through in the news, its last place left out.
   * @type {(player: Player, from: string, news: Now["news"]) => string[]}
   */
  function passed({ seat, roll }, from, news) {
    const places = [from];
    let rolled = roll ?? 0;
    for (const event of news) {
      if (event.kind === "rolled" && event.seat === seat) rolled = event.die;
      if ((event.kind === "moved" || event.kind === "sent") && event.seat === seat) {
        const steps = event.spaces ?? rolled;
        places.push(...geometry.between(places.at(-1) ?? from, event.to, steps), event.to);
      }
    }
    return places.slice(0, -1);
  }

  /** @param {{ x: number, y: number }} point */
  const shift = ({ x, y }) => `translate(${x}px, ${y}px)`;

  return ({ state, news }) => {
    for (const player of state.players) {
      const { seat, place } = player;
      const before = shown.get(seat);
      const piece = before?.piece ?? root.appendChild(svg("g", { "--seat": seatColour(seat) }));
      shown.set(seat, { piece, place });
      const facing = geometry.facing(place, player.came_from);
      const look = /** @type {const} */ ([seat, facing, seat === state.seat, seat === state.turn]);
      redraw(piece, look, () => drawPiece(...look));

      const there = state.players.filter((each) => each.place === place);
      const index = place === geometry.hall.id ? seat - 1 : there.indexOf(player);
      const from = piece.style.transform;
      piece.style.transform = shift(geometry.stand(place, index, there.length));
      const way = before && !prefersLessMotion() ? passed(player, before.place, news) : [];
      if (way.length || before?.place !== place) {
        for (const travel of piece.getAnimations()) travel.cancel();
      }
      if (!way.length) continue;
      const stops = [from, ...way.slice(1).map((each) => shift(geometry.middle(each)))];
      const duration = Math.min(Math.max(way.length * STEP_MS, JUMP_MS), LONGEST_TRAVEL_MS);
      root.append(piece); // so that it passes over the others
      piece.animate(
        [...stops, piece.style.transform].map((transform) => ({
          transform,
          easing: "ease-in-out",
        })),
        duration,
      );
    }
  };
}

/**
 * @param {number} seat
 * @param {number | null} facing
 * @param {boolean} isOwn
 * @param {boolean} hasTheTurn
 */
function drawPiece(seat, facing, isOwn, hasTheTurn) {
  const nose = { class: "tv-nose", d: "M10-13L30 0 10 13z", transform: `rotate(${facing})` };
  return svg(
    "g",
    { class: "tv-piece" },
    hasTheTurn && svg("circle", { class: "tv-halo", r: 25 }),
    facing !== null && svg("path", nose),
    svg("circle", { class: "tv-rim", r: 19 }),
    svg("circle", { class: "tv-top", r: 14 }),
    svg("text", { y: 7 }, seat),
    isOwn &&
      svg("path", { class: "tv-own", d: "M-14-13q5-3 7-4L0-31l8 1-4 3 3 10q3 1 7 4-14 4-28 0z" }),
  );
}
