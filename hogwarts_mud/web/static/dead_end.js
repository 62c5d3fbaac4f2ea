/** Saying why a link, or the way back to a table, led nowhere, and what can be done instead. */

/** @import { TablePlace } from "./arrival.js" */
/** @import { Now, Refusal } from "./protocol.js" */
import { commandFor } from "./arrival.js";
import { send } from "./connection.js";
import { commandButton, sentence } from "./controls.js";
import { h } from "./dom.js";
import { showNotice } from "./notices.js";

const ASK_AGAIN = "Ask whoever sent it for a new link, or start a game of your own.";

/** @type {Record<string, [heading: string, words: string]>} by a refusal's cause */
const WORDINGS = {
  started: ["That game has already started", "Its players can invite you to the next one."],
  started_watchable: ["That game has already started", "You can watch, and play in the next one."],
  full: ["That table is full", "Every seat was taken before you came."],
  private: [
    "That table is private",
    `Its game may have started, or the link may be old or cut short. ${ASK_AGAIN}`,
  ],
  no_spectators: ["That game is not open to spectators", "Only its players can see it."],
  no_replay: [
    "That game was not open to spectators",
    "This link opens for its players who had an account. A guest can replay it only from the summary at its end.",
  ],
  seated: ["You are at another table", "Leave this one, and then you can join."],
  no_seat: [
    "Your table has gone",
    "Its game has finished, or your seat was not kept while you were away.",
  ],
  no_table: ["That table has closed", ASK_AGAIN],
};

/**
 * @param {TablePlace} place
 * @param {Refusal} refusal
 * @param {Now} now
 */
export async function explain(place, { text, cause = "" }, now) {
  const { id } = place;
  const listed = now.castle?.tables.find((each) => each.id === id);
  const hasClosed = cause === "no_table";
  const isOpen = !hasClosed && (listed?.watchable || cause === "started_watchable");
  const canWatch = isOpen && !now.scene.table;
  // A game's seed is refused to just those who may not replay it.
  const isOver = hasClosed && !(await send(`seed ${id}`, { quiet: true }));
  const wasOwn = place.verb === "resume" && (hasClosed || cause === "private");
  const wording = place.verb === "replay" && cause === "no_spectators" ? "no_replay" : cause;
  const [heading, words] = isOver
    ? ["That game has finished", "You can see how it went, or start another."]
    : (WORDINGS[wasOwn ? "no_seat" : wording] ?? ["That link did not work", sentence(text)]);
  const primary = { class: "primary" };
  showNotice(now, heading, words, [
    canWatch && commandButton(`watch ${id}`, "Watch it", primary),
    isOver && commandButton(`replay ${id} player`, "See the replay", primary),
    now.scene.table && commandButton(commandFor(place), "Join", primary),
    now.scene.you.only_watches && h("a", { class: "button", href: "/" }, "Play a game"),
  ]);
}
