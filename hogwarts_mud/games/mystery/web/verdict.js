/** What a player is told on accusing wrongly. */

/** @import { Components, Now } from "./mystery.js" */
import { isYou } from "../../../web/static/boards.js";
import { openDialog } from "../../../web/static/dialogs.js";
import { h } from "../../../web/static/dom.js";
import { cardFace, cardsOf, knownAnswers } from "./cards.js";

export const ONCE_EXPELLED =
  "You can watch to the end, or leave from the menu. Keep the answer secret!";

/**
 * @param {Components} components
 * @param {Now} now
 */
export function showVerdict(components, { state, news }) {
  const wrong = news.find(
    ({ kind, seat, right }) => kind === "accused" && !right && isYou(state, seat),
  );
  if (!wrong) return;
  const answers = knownAnswers(state);
  const right = wrong.cards.filter((card) => answers.includes(card)).length;
  /** @type {(title: string, cards: string[]) => HTMLElement[]} */
  const row = (title, cards) => [
    h("h3", {}, title),
    h(
      "div",
      { class: "mys-four" },
      cardsOf(components, cards).map((card) =>
        cardFace(card, answers.includes(card.id) ? "" : "wrong"),
      ),
    ),
  ];
  const close = h(
    "button",
    { class: "primary", onclick: () => dialog.close() },
    state.over ? "Close" : "Watch the rest",
  );
  const dialog = openDialog(
    right ? `Good try! You had ${right} of the 4` : "Good try, but not this time",
    h(
      "div",
      { class: "mys-compared" },
      row("You said", wrong.cards),
      row("Under the trapdoor", answers),
    ),
    h("p", {}, "A wrong accusation puts you out of this game. ", !state.over && ONCE_EXPELLED),
    close,
  );
}
