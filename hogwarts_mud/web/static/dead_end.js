/** Saying why a link, or the way back to a table, led nowhere, and what can be done instead. */

/** @import { TablePlace } from "./arrival.js" */
/** @import { Now, Refusal } from "./protocol.js" */
import { commandFor } from "./arrival.js";
import { send } from "./connection.js";
import { commandButton, sentence } from "./controls.js";
import { h } from "./dom.js";
import { showNotice } from "./notices.js";

const ASK_AGAIN = "Ask whoever sent it for a new link, or start a game of your own.";

/**
 * The server's refusals are worded for a terminal. These are for a page.
 * @type {[refusal: RegExp, heading: string, words: string][]}
 */
const WORDINGS = [
  [/has started/, "That game has already started", "Its players can invite you to the next one."],
  [/is full/, "That table is full", "Every seat was taken before you came."],
  [
    /is private/,
    "That table is private",
    `Its game may have started, or the link may be old or cut short. ${ASK_AGAIN}`,
  ],
  [/spectators/, "That game is not open to spectators", "Only its players can see it."],
  [/You are seated/, "You are at another table", "Leave this one, and then you can join."],
  [
    /no seat/,
    "Your table has gone",
    "Its game has finished, or your seat was not kept while you were away.",
  ],
  [/No table|No game/, "That table has closed", ASK_AGAIN],
];

/**
 * @param {TablePlace} place
 * @param {Refusal} refusal
 * @param {Now} now
 */
export async function explain(place, { text }, now) {
  const { id } = place;
  const listed = now.castle?.tables.find((each) => each.id === id);
  const isOpen = listed?.watchable || text.includes(`\`watch ${id}\``);
  const canWatch = isOpen && !now.scene.table;
  // A game's seed is refused to just those who may not replay it.
  const isOver =
    !isOpen && /No table|no seat/.test(text) && !(await send(`seed ${id}`, { quiet: true }));
  const [, heading = "That link did not work", words = sentence(text)] = isOver
    ? [null, "That game has finished", "You can see how it went, or start another."]
    : (WORDINGS.find(([pattern]) => pattern.test(text)) ?? []);
  const primary = { class: "primary" };
  showNotice(now, heading, words, [
    canWatch && commandButton(`watch ${id}`, "Watch it", primary),
    isOver && commandButton(`replay ${id} player`, "See the replay", primary),
    now.scene.table && commandButton(commandFor(place), "Join", primary),
    now.scene.you.only_watches && h("a", { class: "button", href: "/" }, "Play a game"),
  ]);
}
