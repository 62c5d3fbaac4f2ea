/** What was last learned: the viewer's own news, which stays while others play, and the table's. */

/** @import { Components, GameEvent, Hunch, Now, State } from "./mystery.js" */
import { listed, watchForJumps, whose } from "../../../web/static/boards.js";
import { h, redraw } from "../../../web/static/dom.js";
import { cardFace, cardsOf, greenFace, knownAnswers, nameOf } from "./cards.js";
import { hatIcon } from "./players.js";

/**
 * @param {Components} components
 * @param {State} state
 * @param {Hunch} hunch
 */
export function drawHunch(components, state, { seat, round, cards, answers }) {
  const seen = answers.map(({ card }) => card);
  const shown = answers
    .filter(({ showed }) => showed)
    .map((answer) => {
      const [card] = cardsOf(components, [answer.card ?? ""]);
      return [
        nameOf(state, answer.seat),
        " showed ",
        card ? h("b", {}, card.short) : "a card",
        ". ",
      ];
    });
  const without = answers
    .filter(({ showed }) => !showed)
    .sort((a, b) => Number(b.seat === state.seat) - Number(a.seat === state.seat))
    .map((each) => nameOf(state, each.seat));
  const faces = cardsOf(components, cards).map((card) =>
    cardFace(card, seen.includes(card.id) ? "shown" : ""),
  );
  return h(
    "article",
    {},
    h("h3", {}, hatIcon(seat), `${whose(state, seat)} hunch`, h("small", {}, `Round ${round}`)),
    h("div", { class: "mys-four" }, faces),
    h("p", {}, shown, without.length > 0 && `${listed(without)} had none.`),
  );
}

/**
 * @param {Components} components
 * @param {string} title
 * @param {string[]} cards
 */
function drawFour(components, title, cards) {
  const faces = cardsOf(components, cards).map((card) => cardFace(card));
  return h("article", {}, h("h3", {}, title), h("div", { class: "mys-four" }, faces));
}

/**
 * An event that is about one card.
 * @param {Components} components
 * @param {State} state
 * @param {GameEvent} event
 */
function drawOne(components, state, { kind, seat, holder, card: id }) {
  const who = nameOf(state, seat);
  const green = kind === "green_card_drawn" && components.green_cards.find((c) => c.id === id);
  const [card] = cardsOf(components, [id]);
  const [title, words] = green
    ? [`${who} drew ${green.name}`, green.text]
    : kind === "card_seen"
      ? [`${who} peeked at ${card?.name}`, `${nameOf(state, holder)} had it, so it is ruled out.`]
      : [`${who} ${kind === "card_shown" ? "showed" : "got"} ${card?.name}`, "It is ruled out."];
  const face = green ? greenFace(components, green) : card && cardFace(card);
  return h(
    "article",
    { class: "mys-one" },
    face,
    h("div", {}, h("h3", {}, title), h("p", {}, words)),
  );
}

/**
 * @param {Components} components
 * @param {State} state
 * @param {GameEvent | Hunch} item
 */
function drawItem(components, state, item) {
  if (!("kind" in item)) return drawHunch(components, state, item);
  const who = nameOf(state, item.seat);
  if (item.kind === "accused") return drawFour(components, `${who} accused wrongly`, item.cards);
  if (item.kind !== "peeked") return drawOne(components, state, item);
  const cards = `${whose(state, item.holder).replace(/^Your$/, "your")} cards`;
  return h("article", {}, h("h3", {}, hatIcon(item.seat), `${who} saw one of ${cards}`));
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} stage where a card is held up for a moment
 * @param {Components} components
 */
export function mountNews(root, stage, components) {
  /** @type {{own?: GameEvent, table?: GameEvent}} without an event, each has its last hunch */
  let latest = {};
  const hasJumped = watchForJumps();
  // If it stayed, it would be held up again each time the board came back into sight.
  for (const ending of ["animationend", "animationcancel"])
    stage.addEventListener(ending, ({ target }) => /** @type {Element} */ (target).remove());

  /** @param {Now} now */
  function note({ state, news }) {
    if (hasJumped({ state, news })) latest = {};
    for (const event of news) {
      const { kind, seat, holder } = event;
      const slot = seat === state.seat ? "own" : "table";
      if (kind === "hunch_made") latest[slot] = undefined;
      if (["card_received", "card_seen", "green_card_drawn"].includes(kind)) latest[slot] = event;
      const isWrong = kind === "accused" && !event.right;
      const isPeekedAt = kind === "peeked" && holder === state.seat;
      if (isWrong) latest[slot] = event;
      if (isPeekedAt) latest.table = event;
    }
    // An accusation matters more than whatever card comes before or after it.
    if (news.some(({ kind }) => kind === "accused")) return stage.replaceChildren();
    const heldUp = news.findLast(
      ({ kind, seat }) =>
        kind === "green_card_drawn" ||
        (seat === state.seat ? ["card_received", "card_seen"] : ["card_shown"]).includes(kind),
    );
    if (heldUp && !stage.closest("[hidden]"))
      stage.replaceChildren(drawOne(components, state, heldUp));
  }

  return (/** @type {Now} */ now) => {
    note(now);
    const { state } = now;
    const own = latest.own ?? state.hunches.findLast(({ seat }) => seat === state.seat);
    const others = state.hunches.findLast(({ seat }) => seat !== state.seat);
    const isAnswering = now.decision?.kind === "show";
    const items = isAnswering ? [state.hunches.at(-1), own] : [own, latest.table ?? others];
    const answers = knownAnswers(state);
    const solution = answers.length === 4 && answers;
    redraw(root, [items, solution, state.seat, state.names], () => {
      const drawn = items.flatMap((item) => (item ? drawItem(components, state, item) : []));
      if (solution)
        drawn.splice(isAnswering ? 1 : 0, 0, drawFour(components, "Under the trapdoor", solution));
      return drawn.length
        ? drawn
        : h(
            "p",
            { class: "mys-empty" },
            "Who cast what on whom, and who caught them? Clues will show here.",
          );
    });
  };
}
