/** Where the open decision lets a piece go, read from its legal commands. */

/** @import { Board, Draft, Now, Piece, Room, Target } from "./mystery.js" */
import { allows, legal, listed } from "../../../web/static/boards.js";

/**
 * The pieces that may be moved.
 * @param {Now} now
 * @returns {Piece[]}
 */
export function movable({ decision }) {
  const hat = allows(decision, "move") || allows(decision, "accuse");
  return /** @type {Piece[]} */ (
    [hat && "hat", allows(decision, "ghost") && "ghost"].filter(Boolean)
  );
}

/**
 * @param {Now} now
 * @param {Draft} draft
 */
export function pieceInHand(now, draft) {
  return draft.piece ?? movable(now)[0];
}

/**
 * @param {Board} board
 * @param {Now} now
 * @param {Piece | undefined} piece
 * @returns {Target[]}
 */
export function targetsOf(board, now, piece) {
  const squares = board.squares.map(({ id, x, y }) => ({
    ...{ id, x, y, width: 1, height: 1, name: `square ${id}` },
    kind: /** @type {const} */ ("square"),
    moves: piece === "ghost" ? ghostMoves(now, id) : hatMoves(now, id, "Move here"),
  }));
  const rooms = piece === "ghost" ? [] : board.rooms.map((room) => roomTarget(now, room));
  return [...rooms, ...squares].filter(({ kind, moves }) => moves.length || kind === "trapdoor");
}

/**
 * @param {Now} now
 * @param {string} place
 * @param {string} label
 */
function hatMoves(now, place, label) {
  const verbs = now.decision?.kind === "choose_classroom" ? "choose" : "move";
  return legal(now.decision, verbs)
    .filter(({ args }) => args?.[0]?.includes(place))
    .map(({ verb }) => ({ command: `${verb} ${place}`, label }));
}

/**
 * @param {Now} now
 * @param {string} square
 */
function ghostMoves(now, square) {
  return legal(now.decision, "ghost").flatMap(({ args: [squares, ...bumped] = [] }) => {
    const names = bumped.flat();
    const label = names.length ? `Chase ${listed(names)}` : "Move the Ghost here";
    return squares?.includes(square)
      ? { command: ["ghost", square, ...names].join(" "), label }
      : [];
  });
}

/**
 * @param {Now} now
 * @param {Room} room
 * @returns {Target}
 */
function roomTarget(now, room) {
  if (room.id === "trapdoor" && allows(now.decision, "accuse"))
    return { ...room, kind: "trapdoor", moves: [] };
  const moves = hatMoves(now, room.id, `Enter ${room.name}`);
  if (moves.length) return { ...room, kind: "room", moves };
  const mayHeadFor = legal(now.decision, "toward")[0]?.args?.[0]?.includes(room.id);
  const toward = { command: `toward ${room.id}`, label: `Head toward ${room.name}` };
  return { ...room, kind: "distant", moves: mayHeadFor ? [toward] : [] };
}

/**
 * The squares on which a tap changes to the other piece, and the place that it then picks.
 * @param {Board} board
 * @param {Now} now
 * @param {Piece | undefined} inHand
 */
export function otherPiece(board, now, inHand) {
  const { ghost, players, seat } = now.state;
  const piece = movable(now).find((each) => each !== inHand);
  if (!piece) return [];
  return board.squares.flatMap((square) => {
    const owner = players.find(({ place }) => place === square.id)?.seat;
    const isChased = piece === "ghost" && owner && ghostMoves(now, square.id).length > 0;
    const isThePiece = piece === "ghost" ? square.id === ghost : owner === seat;
    return isChased || isThePiece ? { square, piece, place: isChased ? square.id : null } : [];
  });
}
