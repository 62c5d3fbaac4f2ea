/**
 * Going where the address says, or back to where one was, on each new connection.
 * Each tab has its own place, in `history.state`, which lasts through a reload.
 */

/** @import { Now, Received, Refusal, Table } from "./protocol.js" */
import { send } from "./connection.js";
import { showError } from "./log.js";
import { keep, keepSeat, recall } from "./memory.js";
import { isExhibition } from "./now.js";
import { noteReplay, returnToReplay } from "./replay_place.js";

/**
 * @typedef {{ verb: "join" | "resume" | "watch" | "replay", id: number, code?: string }} TablePlace
 * @typedef {TablePlace | { verb: "go", room: string } | { verb: "bots", game: string } | null} Place
 */

const [, kind = "", number = "", game = ""] = location.pathname.split("/");
export const onlyWatches = kind === "watch" || kind === "game";
/** @type {Place} */
let place = history.state ?? placeOfTheAddress();
let name = ""; // as it was last seen
/** @type {Table | null} */
let seat = null; // likewise
let newCode = "";
let isSignedIn = false;

/** @returns {Place} */
function placeOfTheAddress() {
  const [id, { table }] = [Number(number), recall()];
  const code = new URLSearchParams(location.search).get("code")?.match(/^\w+/)?.[0] ?? "";
  if (kind === "join") return { verb: "join", id, code };
  if (onlyWatches && !id) return number === "bots" ? { verb: "bots", game } : null;
  if (onlyWatches) return { verb: kind === "game" ? "replay" : "watch", id };
  return table ? { verb: "resume", id: table } : null;
}

/** @param {NonNullable<Place>} place */
export function commandFor(place) {
  if (place.verb === "go") return `go ${place.room}`;
  if (place.verb === "bots") return `watch bots ${place.game}`.trim();
  const more = { join: place.code ?? "", replay: "player", resume: "", watch: "" }[place.verb];
  return `${place.verb} ${place.id} ${more}`.trim();
}

/** @param {string} line */
function quietly(line) {
  return send(line, { quiet: true });
}

/**
 * Takes one's seat and name back, and goes to one's place. If that is refused, it says so.
 * @param {() => Now} current
 * @param {boolean} isKeptOut another welcome follows if one is let in
 * @returns {Promise<{ place: TablePlace, refusal: Refusal } | null>}
 */
export async function arrive(current, isKeptOut) {
  // It changes nothing, and by its answer a cookie has signed them in and found their seat.
  if ((await quietly("set")) || isKeptOut) return null;
  const wanted = place;
  if (wanted?.verb === "join" || wanted?.verb === "resume")
    await resumeAsAGuest(wanted.id, current);
  const [{ you }, chosen] = [current().scene, recall().name || recall().givenName];
  const needsName = chosen && chosen !== you.name && !(you.only_watches || you.house);
  if (needsName && !current().scene.table) await quietly(`name ${chosen}`);
  name = current().scene.you.name;
  if (!(chosen || you.only_watches || you.house)) keep({ givenName: name });

  const { table } = current().scene;
  if (!wanted || (table && (wanted.verb !== "join" || wanted.id === table.id))) return null;
  let refusal = await quietly(commandFor(wanted));
  if (wanted.verb === "resume" && refusal?.cause === "no_seat") {
    refusal = await quietly(commandFor({ ...wanted, verb: "join" })); // it may still be gathering
  }
  if (!refusal && wanted.verb === "replay") await returnToReplay(wanted.id);
  if (refusal && wanted.verb === "watch" && !(await quietly(`replay ${wanted.id} player`))) {
    await quietly("end"); // the game is over, and this shows how it ended
    return null;
  }
  if (refusal && wanted.verb === "resume" && wanted.id === recall().table) keep({ table: null });
  return refusal && "id" in wanted ? { place: wanted, refusal } : null;
}

/**
 * @param {number} id
 * @param {() => Now} current
 */
async function resumeAsAGuest(id, current) {
  const code = recall().seats[id]?.code;
  if (!code || current().scene.table) return;
  if ((await quietly(`resume ${code}`))?.reason === "illegal") keepSeat(id, null);
}

/**
 * @param {Now} now
 * @returns {Place}
 */
function placeOf({ scene: { table, replay }, castle }) {
  if (replay) return { verb: "replay", id: replay.id };
  if (table && isExhibition(table)) return { verb: "bots", game: table.game };
  if (table) {
    const code = table.invitation && new URL(table.invitation.link).searchParams.get("code");
    return { verb: table.seat ? "resume" : "watch", id: table.id, code: code ?? "" };
  }
  return { verb: "go", room: castle?.room.id ?? "" };
}

/**
 * Keeps what would bring one back here.
 * @param {Now} now
 */
export function notePlace(now) {
  if (now.scene.you.must_log_in) return;
  place = placeOf(now);
  isSignedIn = now.scene.you.house !== null;
  noteReplay(now);
  if (location.hash || JSON.stringify(place) !== JSON.stringify(history.state)) {
    history.replaceState(place, "", pathOf(place)); // an invitation's code goes out of sight
  }
  if (!onlyWatches) noteSeatAndName(now);
}

/** @param {Place} place */
function pathOf(place) {
  if (!onlyWatches) return "/";
  if (place?.verb === "replay") return `/game/${place.id}`;
  if (place?.verb === "bots") return `/watch/bots/${place.game}`;
  return place?.verb === "watch" ? `/watch/${place.id}` : location.pathname;
}

/**
 * It writes only what has changed in this tab, since another may be at another table.
 * @param {Now} now
 */
function noteSeatAndName({ scene: { you, table } }) {
  const seatedAt = table?.seat ? table : null;
  if (seat && seat.id !== seatedAt?.id) {
    keep({ table: null });
    if (!seat.started || seat.ended) keepSeat(seat.id, null); // it cannot be resumed
  }
  if (seatedAt && seatedAt.id !== seat?.id) keep({ table: seatedAt.id });
  if (seatedAt && newCode && !you.house) {
    keepSeat(seatedAt.id, { code: newCode, title: seatedAt.title, isListed: !seatedAt.private });
  }
  if (you.name !== name && !you.house) keep({ name: you.name });
  [name, seat, newCode] = [you.name, seatedAt, ""];
}

/** @param {string} code */
async function staySignedIn(code) {
  const request = { method: "POST", body: code, keepalive: true };
  const response = await fetch("/session", request).catch(() => null);
  if (!response?.ok) showError("You are logged in, but will have to log in again after a reload.");
}

/**
 * Notes a seat's code, and exchanges a sign-in's for the cookie.
 * @param {Received} received
 */
export function noteCodes(received) {
  if (received.type === "table" && received.resume) {
    newCode = received.resume;
  } else if (received.type === "game_over" && seat?.id === received.id) {
    seat = { ...seat, ended: true }; // one who resigns is sent no scene that says so
  } else if (received.type === "remember") {
    staySignedIn(received.code);
  } else if (received.type === "farewell" && received.asked_for && isSignedIn) {
    keep({ name: "", givenName: "", seats: {}, table: null }); // so that the browser's next user starts afresh
    history.replaceState(null, "");
  }
}
