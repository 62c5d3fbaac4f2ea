/** How cards look, and what the viewer's sheet says of each. */

/** @import { Card, Components, GreenCard, State } from "./mystery.js" */
import { isYou, shown } from "../../../web/static/boards.js";
import { h } from "../../../web/static/dom.js";
import { icon } from "./drawings.js";
import { tint } from "./floor.js";

/** @type {Record<string, string>} */
// biome-ignore format: a line for each pile
const EMBLEMS = {
  snape: "cauldron", mcgonagall: "teacup", quirrell: "garlic", hooch: "broom",
  sprout: "plant", pince: "books", filch: "lantern", binns: "scroll",
  draco: "snake", crabbe: "cake", goyle: "drumstick", fred: "rocket", george: "sweet",
  petrificus: "statue", locomotor: "boots", leviosa: "feather", forgetfulness: "flask", sleeping: "moon",
  harry: "spectacles", ron: "knight", hermione: "book", neville: "toad", norris: "cat",
};
/** @type {Record<string, {emblem: string, title: string}>} */
const PILES = {
  faculty: { emblem: "hat", title: "Professor" },
  culprit: { emblem: "mask", title: "Culprit" },
  spell: { emblem: "wand", title: "Spell" },
  victim: { emblem: "star", title: "Victim" },
};
/** @type {Record<string, string>} */
const EFFECTS = { open: "key", protect: "shield", peek: "eye" };

/**
 * @param {State} state
 * @param {number} seat
 */
export function nameOf(state, seat) {
  return isYou(state, seat) ? "You" : shown(state, seat);
}

/**
 * Whether the viewer may ask for `odds` and a `hint`.
 * @param {State} state
 */
export function offersOdds(state) {
  return state.advice.includes("odds") && isYou(state, state.seat) && !state.over;
}

/**
 * The cards that the sheet knows to be under the trapdoor.
 * @param {State} state
 */
export function knownAnswers({ checklist }) {
  return Object.keys(checklist).filter((card) => checklist[card]?.status === "yes");
}

/**
 * @param {Pick<Components, "cards">} components
 * @param {string[]} ids
 */
export function cardsOf(components, ids) {
  return ids.flatMap((id) => components.cards.filter((card) => card.id === id));
}

/** @param {Pick<Components, "cards">} components */
export function pilesOf(components) {
  return Object.entries(PILES).map(([kind, { title }]) => ({
    kind,
    title,
    cards: components.cards.filter((card) => card.kind === kind),
  }));
}

/** @param {Card} card */
export function emblem({ id, kind }) {
  return icon(EMBLEMS[id] ?? PILES[kind]?.emblem ?? "star");
}

/**
 * @param {Card} card
 * @param {string} look more classes
 */
export function cardFace(card, look = "") {
  return h(
    "span",
    { class: `mys-card mys-${card.kind} ${look}`, title: card.name },
    h("span", { class: "mys-art" }, emblem(card)),
    h("span", { class: "mys-name" }, card.short),
  );
}

/**
 * @param {Components} components
 * @param {GreenCard} card
 */
export function greenFace(components, card) {
  const passage = components.board.passages.find(({ id }) => id === card.id);
  const picture = passage?.kind === "secret" ? "footsteps" : (EFFECTS[card.effect] ?? "door");
  return h(
    "span",
    { class: "mys-card mys-green", "--tint": tint(passage) },
    h("span", { class: "mys-art" }, icon(picture)),
    h("span", { class: "mys-name" }, card.name),
  );
}

/**
 * What the sheet knows of a card, or else what the player has marked on it.
 * @param {State} state
 * @param {string} card
 * @returns {{sign: "yes" | "no" | "maybe", words: string, isOwnMark?: boolean}}
 */
export function verdict(state, card) {
  const { status, holder } = state.checklist[card] ?? {};
  if (status === "yes") return { sign: "yes", words: "Answer" };
  if (state.hand.includes(card)) return { sign: "no", words: "In hand" };
  if (holder) return { sign: "no", words: `${state.names[holder - 1]}'s` };
  if (status === "no") return { sign: "no", words: "Ruled out" };
  const isHeld = state.players.some(({ seat }) => state.marks[`${card}:${seat}`] === "has");
  if (state.marks[card] === "yes") return { sign: "yes", words: "Your pick", isOwnMark: true };
  if (state.marks[card] === "no" || isHeld)
    return { sign: "no", words: "Crossed off", isOwnMark: true };
  return { sign: "maybe", words: "Maybe" };
}
