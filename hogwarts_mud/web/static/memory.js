/** What the browser keeps between visits. It may refuse to keep anything. */

/**
 * @typedef {object} Kept
 * @property {string} name a guest's
 * @property {Record<string, string>} codes the resume codes of a guest's seats, by table
 * @property {number | null} table the one at which they are seated
 * @property {boolean} sound
 */

const KEY = "hogwarts";
/** @type {Kept} */
let kept = { name: "", codes: {}, table: null, sound: false };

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
