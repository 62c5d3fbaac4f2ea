/** What the games' boards share: ways to read a moment, some words, and two shapes. */

/** @import { Decision, State } from "./protocol.js" */

/**
 * The decision's legal commands that have this verb.
 * @param {Decision | null} decision
 * @param {string} verb
 */
export function legal(decision, verb) {
  return decision?.legal.filter((entry) => entry.verb === verb) ?? [];
}

/**
 * @param {Decision | null} decision
 * @param {string} verb
 */
export function allows(decision, verb) {
  return legal(decision, verb).length > 0;
}

/**
 * Whether the seat is the person's own. In a replay none is, whoever's view it shows.
 * @param {State} state
 * @param {number | null} seat
 */
export function isYou(state, seat) {
  return seat !== null && seat === state.seat && !state.replay;
}

/** @type {(name: string | undefined, isProgram: boolean | undefined) => string} */
export const labelled = (name, isProgram) => `${name ?? ""}${isProgram ? " [program]" : ""}`;

/** @type {(state: State, seat: number) => string} a seat's name, to be read and not typed */
export const shown = (state, seat) =>
  labelled(state.names[seat - 1], state.programs?.includes(seat));

/**
 * "Your", or such as "Ann's".
 * @param {State} state
 * @param {number | null} seat
 */
export function whose(state, seat) {
  return isYou(state, seat) ? "Your" : `${shown(state, seat ?? 0)}'s`;
}

/** Gives a function that is shown each moment, and says if its news does not lead from the last. */
export function watchForJumps() {
  /** @type {State | undefined} */
  let before;
  return (/** @type {{state: State, news: unknown[]}} */ { state, news }) => {
    const isNewViewer = state.replay?.viewer !== before?.replay?.viewer;
    const hasSkipped = !news.length && state.seq !== before?.seq;
    before = state;
    return isNewViewer || hasSkipped;
  };
}

/** @param {string[]} words */
export function listed(words) {
  return new Intl.ListFormat("en-GB").format(words);
}

/** @type {(x: number, y: number, radius: number) => string} the path of a circle */
export const disc = (x, y, r) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** @type {(x: number, y: number, radius: number) => string} the path of a four-pointed star */
export const spark = (x, y, r) =>
  `M${x} ${y - r}q0 ${r} ${r} ${r}q${-r} 0 ${-r} ${r}q0 ${-r} ${-r} ${-r}q${r} 0 ${r} ${-r}z`;
