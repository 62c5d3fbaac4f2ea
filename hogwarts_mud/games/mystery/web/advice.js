/** The server's help: a move that it advises, and the odds of each card. */

/** @import { Components, Hint, Now, Odds } from "./mystery.js" */
import { send } from "../../../web/static/connection.js";
import { commandButton, counted, sentence } from "../../../web/static/controls.js";
import { h } from "../../../web/static/dom.js";
import { showToast } from "../../../web/static/log.js";
import { cardFace, cardsOf, emblem, pilesOf } from "./cards.js";

/**
 * The data of the reply, or nothing if it was refused.
 * @param {"hint" | "odds"} verb
 */
async function askFor(verb) {
  /** @type {unknown} */
  let data;
  const refusal = await send(verb, {
    quiet: true,
    replied: (text) => {
      data = text.data;
    },
  });
  if (refusal) showToast(refusal.lines);
  return data;
}

export async function askForAHint() {
  return /** @type {Hint | undefined} */ (await askFor("hint"));
}

/**
 * A label without a square's name, which this board does not show.
 * @param {string} label
 */
export function plainLabel(label) {
  return sentence(label.replace(/,? to square \w+$/, ""));
}

/** @param {Hint} hint */
export function drawHint({ command, label, reason }) {
  const button = commandButton(command, plainLabel(label), { class: "gold-button" });
  return h(
    "div",
    { class: "mys-advice" },
    h("p", { role: "status" }, `${sentence(reason)}.`),
    button,
  );
}

/**
 * @param {Components} components
 * @param {Odds} odds
 * @param {number} round
 */
function drawOdds(components, odds, round) {
  const piles = pilesOf(components).map(({ kind, title, cards }) => {
    const rows = odds.cards
      .filter(({ chance }) => chance > 0)
      .sort((a, b) => b.chance - a.chance)
      .flatMap(({ id, chance, words }) =>
        cards
          .filter((card) => card.id === id)
          .map((card) =>
            h(
              "li",
              {},
              emblem(card),
              card.short,
              h("i", { "--chance": chance }),
              h("b", {}, words),
            ),
          ),
      );
    return h("article", { class: `mys-${kind}` }, h("h3", {}, title), h("ul", {}, rows));
  });
  const guess = h(
    "article",
    {},
    h("h3", {}, `Best guess: ${odds.chance}`, h("small", {}, `Round ${round}`)),
    h(
      "div",
      { class: "mys-four" },
      cardsOf(components, odds.likeliest).map((card) => cardFace(card)),
    ),
    h(
      "p",
      {},
      `${counted(odds.solutions, "solution")} left. `,
      "The bars show how likely each card is to be under the trapdoor, going by how the others play.",
    ),
  );
  return [guess, ...piles];
}

/**
 * Odds cost the server work, so they are asked for only on opening and when the player is to act.
 * @param {HTMLElement} root
 * @param {Components} components
 */
export function mountOdds(root, components) {
  let [askedWith, wasHidden] = ["", true];
  return async (/** @type {Now} */ { state, prompt }) => {
    const isDue = !root.hidden && (wasHidden || prompt);
    wasHidden = Boolean(root.hidden);
    if (!isDue) return;
    const clues = JSON.stringify([state.checklist, state.hunches, state.deck]);
    if (clues === askedWith) return;
    askedWith = clues;
    const odds = /** @type {Odds | undefined} */ (await askFor("odds"));
    if (odds) root.replaceChildren(...drawOdds(components, odds, state.round));
    else askedWith = "";
  };
}
