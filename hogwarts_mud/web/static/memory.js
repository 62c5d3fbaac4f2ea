/** What the browser keeps between visits. It may refuse to keep anything. */

/**
 * @typedef {object} Seat
 * @property {string} code that resumes it
 * @property {string} title its game's
 * @property {boolean} isListed whether the castle lists its table for anyone
 *
 * @typedef {object} Kept
 * @property {string} name the one that a guest chose
 * @property {string} givenName the one that the server first gave them
 * @property {Record<string, Seat>} seats a guest's, by table
 * @property {number | null} table the one at which they were last seated, if they did not get up
 * @property {boolean} sound
 * @property {boolean} knowsTheCase whether they have read how to solve one
 */

const KEY = "hogwarts";
const MOST_SEATS = 5;
/** @type {Kept} */
let kept = { name: "", givenName: "", seats: {}, table: null, sound: false, knowsTheCase: false };

export function recall() {
  try {
    kept = { ...kept, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    // What was kept since this page opened will do.
  }
  return kept;
}

/** @param {Partial<Kept>} changes */
export function keep(changes) {
  kept = { ...recall(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
  } catch {
    // As above.
  }
}

/**
 * @param {number} table
 * @param {Seat | null} seat null forgets it
 */
export function keepSeat(table, seat) {
  const others = Object.entries(recall().seats).filter(([id]) => Number(id) !== table);
  const seats = seat ? [...others, [table, seat]] : others;
  keep({ seats: Object.fromEntries(seats.slice(-MOST_SEATS)) });
}
