/** How to solve a case, with a worked example. */

/** @import { Components, Hunch } from "./case.js" */
import { h } from "../../../web/static/dom.js";
import { pilesOf } from "../../mystery/web/cards.js";
import { clue } from "./record.js";

const YOU = 1;

/** @param {Components} components */
export function howToPlay(components) {
  const asked = pilesOf(components).flatMap(({ cards }) => cards.slice(0, 1));
  const [first, , , last] = asked.map(({ short }) => short);
  const [one, two] = components.rivals;
  if (!(one && two)) return [];
  /** @param {Partial<Hunch>} hunch */
  const example = (hunch) => {
    const usual = { asker: YOU, cards: asked.map(({ id }) => id), passed: [], seen: null };
    const words = clue(components, [], { ...usual, shower: two.seat, ...hunch });
    return h("p", { class: "case-clue" }, words);
  };
  return [
    h(
      "div",
      { class: "case-guide" },
      h(
        "p",
        {},
        h("b", {}, "Four cards are hidden under the trapdoor: "),
        "a professor, a culprit, a spell and a victim. ",
        `Three friends hold ${one.cards} cards each. The clues tell you which four nobody holds.`,
      ),
      h("h3", {}, "An example, not from your case"),
      example({ passed: [one.seat], seen: asked[0]?.id }),
      h(
        "ul",
        {},
        h("li", {}, `${two.name} has ${first}, so it is not hidden. Tap it to cross it off.`),
        h("li", {}, `${one.name} has none of the four. Tap their boxes under ${one.name}: ✕.`),
      ),
      h("h3", {}, "In harder cases"),
      h(
        "ul",
        {},
        h("li", {}, "A card with ✕ in all three boxes is hidden."),
        h(
          "li",
          {},
          `“${two.name} showed one” keeps the card secret. `,
          `But if ${two.name} cannot have the other three, it was ${last}: ✓.`,
        ),
      ),
      h(
        "p",
        {},
        "Grey cards are yours, so nobody else has them. When one of each kind is left, tap ",
        h("b", {}, "Accuse"),
        ". You get one try.",
      ),
    ),
  ];
}
