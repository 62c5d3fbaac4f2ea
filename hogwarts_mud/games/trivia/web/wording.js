/** Words that several parts of the board share. */

/** @import { Components, State } from "./trivia.js" */
import { isYou, shown } from "../../../web/static/boards.js";

/**
 * @param {State} state
 * @param {number} seat
 */
export function nameOf(state, seat) {
  return isYou(state, seat) ? "you" : shown(state, seat);
}

/**
 * Such as "You cast" or "Oak casts".
 * @param {State} state
 * @param {number} seat
 * @param {string} forYou
 * @param {string} forAnother
 */
export function does(state, seat, forYou, forAnother = `${forYou}s`) {
  return isYou(state, seat) ? `You ${forYou}` : `${nameOf(state, seat)} ${forAnother}`;
}

/**
 * @param {Components} components
 * @param {string} place
 */
export function placeName({ board, categories }, place) {
  const space = board.spaces.find(({ id }) => id === place);
  if (space) return `a ${categories.find(({ id }) => id === space.kind)?.name ?? "Spell"} space`;
  const room = [...board.houses, ...board.detentions].find(({ id }) => id === place);
  return room?.name ?? "the Entrance Hall";
}
