/** Building a hunch or an accusation, by picking a card from each pile. */

/** @import { Card, Components, Draft, Now, Revise, State } from "./mystery.js" */
import { legal } from "../../../web/static/boards.js";
import { clock, commandButton } from "../../../web/static/controls.js";
import { h, redraw } from "../../../web/static/dom.js";
import { cardFace, cardsOf, knownAnswers, pilesOf, verdict } from "./cards.js";
import { icon } from "./drawings.js";

/**
 * @param {State} state
 * @param {string} card
 */
function drawVerdict(state, card) {
  const { sign, words } = verdict(state, card);
  return h("span", { class: `mys-verdict ${sign}` }, icon(sign), h("span", {}, words));
}

/**
 * @param {string} verb
 * @param {(Card | undefined)[]} named a card of each pile, where one has been picked
 */
function inWords(verb, named) {
  const [professor, culprit, spell, victim] = named.map((card) =>
    h("b", {}, (card?.kind === "spell" ? card.name : card?.short) ?? "…"),
  );
  const deed = [culprit, " casting ", spell, " on ", victim];
  return verb === "hunch"
    ? [professor, ", did you catch ", ...deed, "?"]
    : [professor, " caught ", ...deed, "!"];
}

/**
 * @param {HTMLElement} root
 * @param {Components} components
 * @param {Revise} revise
 */
export function mountPicker(root, components, revise) {
  const [timer, footer] = [h("span"), h("footer")];
  /** @type {Map<string, Card>} by pile */
  const picked = new Map();
  /** @type {Map<string, HTMLElement>} by card */
  const verdicts = new Map();
  const piles = pilesOf(components);
  /** @type {string | null} */
  let verb = null;

  /** @param {Card} card */
  function drawChoice(card) {
    const onchange = () => {
      picked.set(card.kind, card);
      revise({});
    };
    const checked = picked.get(card.kind) === card;
    const input = h("input", { type: "radio", name: card.kind, value: card.id, checked, onchange });
    verdicts.set(card.id, h("span"));
    return h("label", {}, input, cardFace(card), verdicts.get(card.id));
  }

  /**
   * Drawn once for each opening, so that nothing shifts under a finger.
   * @param {Now} now
   * @param {string} opened the verb
   */
  function open(now, opened) {
    const { state } = now;
    const offered = legal(now.decision, opened)[0]?.args?.flat() ?? [];
    const place = state.players.find(({ seat }) => seat === state.seat)?.place;
    const professor = components.board.rooms.find(({ id }) => id === place)?.professor;
    picked.clear();
    for (const card of cardsOf(
      components,
      opened === "hunch" ? [professor ?? ""] : knownAnswers(state),
    ))
      picked.set(card.kind, card);
    const fields = piles
      .filter(({ cards }) => cards.some(({ id }) => offered.includes(id)))
      .map(({ title, cards }) =>
        h("fieldset", {}, h("legend", {}, title), h("div", {}, cards.map(drawChoice))),
      );
    const title = opened === "hunch" ? "Your hunch" : "Your accusation";
    const back = h("button", { class: "quiet", onclick: () => revise({ naming: null }) }, "Back");
    root.ariaLabel = title;
    root.replaceChildren(
      h("header", {}, h("h2", {}, title), timer, back),
      h("div", { class: "mys-piles" }, fields),
      footer,
    );
    root.focus();
  }

  return (/** @type {Now} */ now, /** @type {Draft} */ { naming }) => {
    if (naming && naming !== verb) open(now, naming);
    verb = naming;
    if (!naming) return;
    const { state, deadline } = now;
    for (const [card, holder] of verdicts)
      redraw(holder, verdict(state, card), () => drawVerdict(state, card));
    redraw(timer, deadline, () => clock(deadline));
    const named = piles.map(({ kind }) => picked.get(kind));
    redraw(footer, [naming, named], () => {
      const ids = named.slice(naming === "hunch" ? 1 : 0).map((card) => card?.id);
      const label = naming === "hunch" ? "Ask" : "Accuse";
      const send = ids.every(Boolean)
        ? commandButton([naming, ...ids].join(" "), label, { class: "gold-button" })
        : h("button", { disabled: true }, label);
      return [h("p", {}, inWords(naming, named)), send];
    });
  };
}
