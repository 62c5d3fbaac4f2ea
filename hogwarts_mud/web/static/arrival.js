/** Going where the address says, or back to where one was, on each new connection. */

/** @import { Now, Received, Refusal } from "./protocol.js" */
import { send } from "./connection.js";
import { keep, recall } from "./memory.js";

const MOST_CODES = 20;
const [, kind = "", id = ""] = location.pathname.split("/");

export const onlyWatches = kind === "watch" || kind === "game";
/** The line that the address stands for, until it has been sent. */
let wanted = lineOfTheAddress();
let nameOnArrival = "";

function lineOfTheAddress() {
  const code = new URLSearchParams(location.search).get("code")?.match(/^\w+/)?.[0] ?? "";
  if (kind === "join") return `join ${id} ${code}`.trim();
  return { watch: `watch ${id}`, game: `replay ${id} player` }[kind] ?? "";
}

/**
 * Takes one's seat and name back, or follows the address. Gives the refusal of the address, if any.
 * @param {() => Now} current
 * @returns {Promise<Refusal | null>}
 */
export async function arrive(current) {
  const quietly = (/** @type {string} */ line) => send(line, { quiet: true });
  await quietly(""); // by whose answer a cookie has signed them in, and found their seat
  const { name, codes, table } = recall();
  const code = codes[(wanted && kind === "join" ? id : table) ?? ""];
  if (!onlyWatches && !current().scene.table && code) await quietly(`resume ${code}`);
  const { you } = current().scene;
  if (!(onlyWatches || you.house) && name && name !== you.name) await quietly(`name ${name}`);
  nameOnArrival = name && current().scene.you.name;

  const here = current().scene.table;
  const line = wanted || (here ? "" : history.state?.line);
  const isThere = kind === "join" && here?.id === Number(id);
  const refusal = line && !isThere ? await quietly(line) : null;
  if (refusal?.reason === "offline") return null;
  wanted = "";
  // A table that cannot be watched may have ended, and then its replay shows how.
  const watched = refusal && line.match(/^watch (\d+)/)?.[1];
  return watched && !(await quietly(`replay ${watched} player`)) ? quietly("end") : refusal;
}

/**
 * Keeps what would bring one back here.
 * @param {Now} now
 */
export function notePlace({ scene: { you, table, replay } }) {
  const canLookBack = table?.ended && (table.watchable || you.house);
  const watched = table && (!table.seat || canLookBack) && `watch ${table.id}`;
  const line = replay ? `replay ${replay.id} player` : watched || "";
  let path = "/";
  if (onlyWatches) {
    path = replay ? `/game/${replay.id}` : table ? `/watch/${table.id}` : location.pathname;
  }
  if (history.state?.line !== line || location.pathname !== path) {
    history.replaceState({ line }, "", path); // which also takes an invitation's code out of sight
  }
  const seatedAt = table?.seat && !table.ended ? table.id : null;
  if (!onlyWatches && seatedAt !== recall().table) keep({ table: seatedAt });
  if (!(onlyWatches || you.house) && you.name !== nameOnArrival) {
    nameOnArrival = you.name;
    keep({ name: you.name });
  }
}

/**
 * Keeps a seat's code, and exchanges a sign-in's for the cookie.
 * @param {Received} received
 */
export function noteCodes(received) {
  if (received.type === "table" && received.resume) {
    const latest = Object.entries(recall().codes).slice(-MOST_CODES);
    keep({ codes: { ...Object.fromEntries(latest), [received.id]: received.resume } });
  } else if (received.type === "remember") {
    fetch("/session", { method: "POST", body: received.code, keepalive: true });
  }
}

/** Leaves nothing in this browser by which its next user could pass for this one. */
export async function logOut() {
  keep({ name: "", codes: {}, table: null });
  await fetch("/session", { method: "DELETE" });
}
