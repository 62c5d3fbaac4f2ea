/** Trivia's board: it lays out the parts, and keeps the focus on what is to be done. */

/** @import * as protocol from "../../../web/static/protocol.js" */
/** @import { Components, Now } from "./trivia.js" */
import { h } from "../../../web/static/dom.js";
import { mountAsking } from "./asking.js";
import { mountHand, mountPlayed } from "./cards.js";
import { mountMap } from "./map.js";
import { sign, tile } from "./pictures.js";
import { mountPlayers, mountStrip } from "./players.js";
import { mountQuestion } from "./question.js";

export { summaryPictures } from "./summary.js";

/**
 * @param {HTMLElement} root
 * @param {Components} components
 * @returns {protocol.View}
 */
export function mount(root, components) {
  const map = h("div", { class: "tv-map" });
  const played = h("div", { class: "tv-played" });
  const players = h("ul", { class: "tv-players", "aria-label": "The players" });
  const question = h("div", { class: "tv-questions" });
  const asking = h("div", {
    class: "tv-asking",
    role: "group",
    tabindex: -1,
    "aria-labelledby": "tv-asked",
  });
  const [hand, strip] = [h("div", { class: "tv-hand" }), h("p", { class: "tv-strip" })];
  const table = h(
    "section",
    { class: "tv-table", "aria-label": "The table", tabindex: 0 },
    map,
    players,
    key(components),
  );
  const panel = h(
    "section",
    { class: "tv-panel", "aria-label": "The turn" },
    strip,
    question,
    asking,
    hand,
  );
  const whole = h("div", { class: "tv" }, table, panel);
  const views = [
    mountMap(map, components),
    mountPlayed(played, components),
    mountPlayers(players, components),
    mountStrip(strip, components),
    mountQuestion(question, components),
    mountAsking(asking, components),
    mountHand(hand, components),
  ];
  map.append(played);
  root.append(whole);
  let lastAsked = "";

  return (received) => {
    if (!received.state) return;
    const now = /** @type {Now} */ (/** @type {unknown} */ (received));
    const { prompt, decision, state } = now;
    const focused = document.activeElement;
    whole.dataset.asked = prompt?.side ? "side" : (decision?.kind ?? "");
    for (const view of views) view(now);
    const asked = prompt ? `${prompt.kind} ${prompt.decision} ${state.question?.number}` : "";
    const hasLostFocus = focused !== document.body && isNothingFocused();
    if (hasLostFocus || (asked && asked !== lastAsked)) moveFocus(asking, now);
    lastAsked = asked;
  };
}

/** @param {Components} components */
function key({ categories }) {
  const kinds = [...categories, { id: "spell", name: "Draw a spell" }];
  const items = kinds.map(({ id, name }) => h("li", {}, tile(id), name));
  const side = h(
    "li",
    { class: "tv-side-key" },
    sign("right"),
    "Side points: others’ questions that you knew, for fun",
  );
  return h("ul", { class: "tv-key", "aria-label": "The key" }, items, side);
}

function isNothingFocused() {
  return document.activeElement?.matches("body, .tv [hidden] *") ?? true;
}

/**
 * Takes the focus to what is asked, unless the person is busy somewhere else.
 * @param {HTMLElement} asking
 * @param {Now} now
 */
function moveFocus(asking, { decision }) {
  const focused = isNothingFocused() ? null : document.activeElement;
  if (focused?.closest("input, textarea, select, dialog")) return;
  const isOwnQuestion = decision?.kind === "answer";
  if (focused && !isOwnQuestion && !focused.matches(".tv *, .view")) return;
  // A keyboard on the screen would hide the board at every other player's question.
  const mayType = isOwnQuestion || matchMedia("(pointer: fine)").matches;
  const field = mayType ? asking.querySelector("form:not([hidden]) input") : null;
  // No other button is focused, since a stray Enter would then give an answer or play a card.
  const roll = decision?.kind === "roll" ? asking.querySelector(".options button") : null;
  /** @type {HTMLElement} */ (field ?? roll ?? asking).focus();
}
