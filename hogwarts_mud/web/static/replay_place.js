/** This tab's position and viewer in a replay, which change too often to go in `history.state`. */

/** @import { Now, State } from "./protocol.js" */
import { send } from "./connection.js";

const KEY = "hogwarts replay";

/**
 * What `as` takes for the replay's viewer.
 * @param {State} state
 */
export function viewerName({ replay, names }) {
  return typeof replay?.viewer === "number" ? names[replay.viewer - 1] : replay?.viewer;
}

/** @param {Now} now */
export function noteReplay({ state }) {
  const lines = state?.replay && [`as ${viewerName(state)}`, `position ${state.replay.position}`];
  try {
    sessionStorage.setItem(KEY, JSON.stringify(lines ? { [state.table]: lines } : {}));
  } catch {
    // The browser keeps nothing, so a reload starts the replay again.
  }
}

/** @param {number} id of the replay that has just been opened again */
export async function returnToReplay(id) {
  try {
    const lines = JSON.parse(sessionStorage.getItem(KEY) ?? "{}")[id] ?? [];
    for (const line of lines) await send(line, { quiet: true });
  } catch {
    // As above.
  }
}
