/** Words that several parts of the board share. */

/** @import { Components, State } from "./trivia.js" */

/**
 * @param {State} state
 * @param {number} seat
 */
export function nameOf(state, seat) {
  return seat === state.seat ? "you" : (state.names[seat - 1] ?? "");
}

/**
 * Such as "You cast" or "Oak casts".
 * @param {State} state
 * @param {number} seat
 * @param {string} forYou
 * @param {string} forAnother
 */
export function does(state, seat, forYou, forAnother = `${forYou}s`) {
  return seat === state.seat ? `You ${forYou}` : `${nameOf(state, seat)} ${forAnother}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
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
