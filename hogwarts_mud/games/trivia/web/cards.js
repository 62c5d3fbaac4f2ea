/** Spells and curses as cards: your hand, and those that have just been played. */

/** @import { Card, Components, GameEvent, Now, State, View } from "./trivia.js" */
import { listed, watchForJumps, whose } from "../../../web/static/boards.js";
import { commandButton, counted, seatBadge, sentence } from "../../../web/static/controls.js";
import { openDialog } from "../../../web/static/dialogs.js";
import { h, redraw } from "../../../web/static/dom.js";
import { charm, sign } from "./pictures.js";
import { does, nameOf } from "./wording.js";

const SHOWN_MS = 5000;
const MOST_SHOWN = 2;

/** @param {Card} card */
function face(card) {
  return [
    h("span", { class: "tv-art" }, sign(card.effect)),
    h("b", {}, card.name),
    h("span", { class: "tv-rule" }, sentence(card.text)),
  ];
}

/**
 * The commands that would play a card now: one for each target, if it takes one.
 * @param {Card} card
 * @param {Now["decision"]} decision
 * @returns {{ command: string, target?: string }[]}
 */
function plays({ kind, effect }, decision) {
  return (decision?.legal ?? []).flatMap(({ verb, args: [kinds, targets] = [] }) => {
    if (verb === effect) return [{ command: verb }];
    if (verb !== "cast" || !kinds?.includes(kind)) return [];
    const command = `cast ${kind}`;
    return targets?.map((target) => ({ command: `${command} ${target}`, target })) ?? [{ command }];
  });
}

/**
 * @param {HTMLElement} root
 * @param {Components} components
 * @returns {View}
 */
export function mountHand(root, components) {
  /** @type {HTMLDialogElement | undefined} */
  let aiming;

  /** @type {(card: Card, ways: ReturnType<typeof plays>, state: State) => void} */
  function aim(card, ways, state) {
    const close = () => aiming?.close();
    const targets = ways.map(({ command, target = "" }) => {
      const { seat, score, spells } = state.players[state.names.indexOf(target)] ?? {};
      const has = `${counted(score ?? 0, "charm")}, ${counted(spells ?? 0, "spell")}`;
      const label = [seat && seatBadge(seat), target, h("small", { class: "faint" }, has)];
      return commandButton(command, label, { onclick: close });
    });
    aiming = openDialog(
      `Cast ${card.name} at whom?`,
      h("p", {}, `${sentence(card.text)}.`),
      h("div", { class: "options" }, targets),
    );
  }

  /** @type {(card: Card, copies: number, now: Now) => HTMLElement} */
  function draw(card, copies, { decision, state }) {
    const ways = plays(card, decision);
    const [only] = ways;
    const inside = [...face(card), copies > 1 && h("small", {}, `×${copies}`)];
    if (!only) return h("div", { class: "tv-card" }, inside);
    const attributes = { type: "button", class: "tv-card", "data-key": card.kind };
    if (ways.length === 1) return commandButton(only.command, inside, attributes);
    const onclick = () => aim(card, ways, state);
    return h("button", { ...attributes, "aria-haspopup": "dialog", onclick }, inside);
  }

  return (now) => {
    const { state, decision } = now;
    if (decision?.kind !== "roll") aiming?.close();
    root.hidden = !state.hand.length || state.over;
    redraw(root, [state.hand, state.seat, decision?.id], () => {
      const cards = state.hand.flatMap((id) => components.spells.filter((each) => each.id === id));
      const kinds = [...new Map(cards.map((card) => [card.kind, card])).values()];
      const title = `${whose(state, state.seat)} spells`;
      return [
        h("h2", {}, decision?.kind === "roll" ? `${title}: cast before you roll` : title),
        ...kinds.map((card) =>
          draw(card, cards.filter(({ kind }) => kind === card.kind).length, now),
        ),
      ];
    });
  };
}

/**
 * Such as "wizard money ×2".
 * @param {Components} components
 * @param {string[]} ids
 */
function charmNames({ charms }, ids) {
  const names = [...new Set(ids)].map((id) => {
    const name = charms.find((each) => each.id === id)?.name ?? id;
    const copies = ids.filter((each) => each === id).length;
    return copies > 1 ? `${name} ×${copies}` : name;
  });
  return listed(names);
}

/**
 * @param {Components} components
 * @param {State} state
 * @param {GameEvent} event
 */
function played(components, state, event) {
  /** @type {(deck: Card[], id: string, look: string, caption: string) => HTMLElement[]} */
  const shown = (deck, id, look, caption) =>
    deck
      .filter((card) => card.id === id)
      .map((card) =>
        h(
          "div",
          { class: `tv-card ${look}` },
          h("p", {}, caption),
          face(card),
          h("i", {}, card.flavour),
        ),
      );
  const hermione = components.spells
    .filter(({ effect }) => effect === "hermione")
    .map(({ id }) => id);
  switch (event.kind) {
    case "hermione_called":
      return shown(components.spells, hermione[0] ?? "", "", does(state, event.seat, "call"));
    case "spell_cast": {
      if (hermione.includes(event.card)) return []; // it was shown when it was called
      const aim = event.target ? ` at ${nameOf(state, event.target)}` : "";
      return shown(components.spells, event.card, "", does(state, event.seat, "cast") + aim);
    }
    case "spell_backfired":
      return shown(components.spells, event.card, "tv-curse", does(state, event.seat, "draw"));
    case "curse_drawn":
      return shown(components.curses, event.card, "tv-curse", does(state, event.seat, "draw"));
    case "charms_drawn": {
      if (event.seat !== state.seat) return [];
      const pictures = event.charms.map((id) => charm(components, id));
      const inside = [
        h("p", {}, does(state, event.seat, "get")),
        h("span", {}, pictures),
        h("b", {}, charmNames(components, event.charms)),
      ];
      return [h("div", { class: "tv-card tv-prize" }, inside)];
    }
  }
  return [];
}

/**
 * Lays each card on the board for a few seconds, and for as long as it may be countered.
 * @param {HTMLElement} root
 * @param {Components} components
 * @returns {View}
 */
export function mountPlayed(root, components) {
  const hasJumped = watchForJumps();
  let mayCounter = false;
  const sweep = () => {
    for (const card of mayCounter ? [] : root.querySelectorAll("[data-stale]")) card.remove();
  };
  return ({ state, news, decision }) => {
    if (hasJumped({ state, news }) || (state.replay && news.length)) root.replaceChildren();
    mayCounter = decision?.kind === "counter";
    for (const event of news) {
      const isOwn = "seat" in event && event.seat === state.seat;
      const isAimedAtYou = event.kind === "spell_cast" && event.target === (state.seat ?? 0);
      if (isOwn && event.kind === "rolled") root.replaceChildren();
      for (const card of played(components, state, event)) {
        if (root.children.length === MOST_SHOWN) {
          (root.querySelector(".tv-card:not([data-own])") ?? root.firstChild)?.remove();
        }
        root.appendChild(card).toggleAttribute("data-own", isOwn || isAimedAtYou);
        setTimeout(() => card.toggleAttribute("data-stale") && sweep(), SHOWN_MS);
      }
    }
    sweep();
  };
}
