/** The detective's sheet: a row for each card, a column for each player, and marks by tap. */

/** @import { Card, Components, Player, State } from "./mystery.js" */
import { seatColour } from "../../../web/static/controls.js";
import { h, redraw } from "../../../web/static/dom.js";
import { emblem, nameOf, pilesOf, verdict } from "./cards.js";
import { icon } from "./drawings.js";
import { hatIcon } from "./players.js";

/** @type {Record<string, string>} what a tap adds to `mark CARD`, for each mark that is there */
const NEXT_FOR_A_CARD = { "": " no", no: " yes", yes: "" };
/** @type {Record<string, {next: string, sign: string, words: string}>} */
const CELL_MARKS = {
  has: { next: "lacks", sign: "yes", words: "marked as held" },
  lacks: { next: "maybe", sign: "dash", words: "marked as not held" },
  maybe: { next: "clear", sign: "maybe", words: "marked as maybe" },
};
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/**
 * @param {string} key
 * @param {string} label
 * @param {import("../../../web/static/dom.js").Attributes} action
 * @param {import("../../../web/static/dom.js").Child[]} content
 */
function cellButton(key, label, action, ...content) {
  const own = { "data-key": key, "aria-label": label, title: label, tabindex: -1 };
  const isInert = !Object.values(action).some(Boolean);
  return h("button", { ...own, ...action, "aria-disabled": isInert }, ...content);
}

/** @param {State} state */
function mayMark(state) {
  return state.seat !== null && !state.replay && !state.over;
}

/**
 * @param {State} state
 * @param {Card} card
 */
function drawName(state, card) {
  const { sign, words, isOwnMark } = verdict(state, card.id);
  const mark = state.marks[card.id] ?? "";
  const next = NEXT_FOR_A_CARD[mark];
  const isNote = next === undefined; // which a tap must not lose
  const action = isNote
    ? { "data-fill": `mark ${card.id} ${mark}` }
    : { "data-command": `mark ${card.id}${next}` };
  const ownSign = isNote ? "note" : mark || (isOwnMark && sign);
  const button = cellButton(
    card.id,
    `${card.short}: ${words}${mark && `, marked ${mark}`}`,
    mayMark(state) ? action : {},
    emblem(card),
    h("span", {}, card.short),
    sign === "yes" && !isOwnMark && icon("yes"),
    ownSign && icon(ownSign, { class: "mys-icon mys-own" }),
  );
  return h("th", { scope: "row", class: sign }, button);
}

/**
 * @param {State} state
 * @param {Card} card
 * @param {Player} player
 */
function drawCell(state, card, { seat, lacks, has_one_of }) {
  const key = `${card.id}:${seat}`;
  const mark = CELL_MARKS[state.marks[key] ?? ""];
  const [has, hasNot] = [state.checklist[card.id]?.holder === seat, lacks.includes(card.id)];
  const clues = has_one_of
    .map((cards, index) => (cards.includes(card.id) ? String.fromCharCode(65 + (index % 26)) : ""))
    .join("");
  const facts = [has && "held", hasNot && "not held", clues && `clue ${clues}`, mark?.words];
  const label = `${card.short}, ${state.names[seat - 1]}: ${facts.filter(Boolean).join(", ") || "unknown"}`;
  const button = cellButton(
    key,
    label,
    // By number, since a name such as Potter could be read as part of the card's.
    { "data-command": mayMark(state) ? `mark ${card.id} ${seat} ${mark?.next ?? "has"}` : null },
    has && h("i", { class: "mys-held", "--seat": seatColour(seat) }),
    hasNot && icon("dash", { class: "mys-icon mys-lacks" }),
    clues && h("small", {}, clues),
    mark && icon(mark.sign, { class: "mys-icon mys-own" }),
  );
  return h("td", {}, button);
}

/**
 * @param {State} state
 * @param {Card} card
 */
function drawRow(state, card) {
  const hasReasons = !state.replay && state.checklist[card.id]?.status !== "maybe";
  const why = { "data-command": `why ${card.id}`, class: "mys-why" };
  return [
    drawName(state, card),
    ...state.players.map((player) => drawCell(state, card, player)),
    h("td", {}, hasReasons && cellButton(`why ${card.id}`, `Why ${card.short}?`, why, "Why")),
  ];
}

/**
 * @param {State} state
 * @param {string} title
 * @param {boolean} isFirst
 */
function drawHeading(state, title, isFirst) {
  const players = state.names.map((name, index) =>
    h(
      "th",
      { scope: "col", title: name },
      hatIcon(index + 1),
      h("span", { class: isFirst ? "mys-column" : "unseen" }, nameOf(state, index + 1)),
    ),
  );
  return [h("th", { scope: "col" }, title), ...players, h("td")];
}

/** @param {State} state */
function signsInUse({ players }) {
  return {
    lacks: players.some(({ lacks }) => lacks.length),
    clues: players.some(({ has_one_of }) => has_one_of.length),
  };
}

/** @param {State} state */
function drawKey(state) {
  const { lacks, clues } = signsInUse(state);
  return [
    h("span", {}, h("i", { class: "mys-held" }), "holds it"),
    lacks && h("span", {}, icon("dash", { class: "mys-icon mys-lacks" }), "does not hold it"),
    h("span", {}, h("s", {}, "ruled out")),
    clues && h("span", {}, h("b", {}, "A"), "holds one of these"),
    mayMark(state) && h("span", {}, icon("yes", { class: "mys-icon mys-own" }), "tap to mark"),
  ];
}

/**
 * @param {HTMLElement} root
 * @param {Components} components
 */
export function mountSheet(root, components) {
  const piles = pilesOf(components).map(({ kind, title, cards }) => {
    const [heading, rows] = [
      h("tr", { class: "mys-heading" }),
      cards.map((card) => ({ card, row: h("tr") })),
    ];
    const body = h(
      "tbody",
      { class: `mys-${kind}` },
      heading,
      rows.map(({ row }) => row),
    );
    return { title, heading, rows, body };
  });
  const grid = piles.flatMap(({ rows }) => rows.map(({ row }) => row));
  const attributes = { role: "grid", "aria-label": "Who holds each card", onkeydown, onfocusin };
  const table = h(
    "table",
    attributes,
    piles.map(({ body }) => body),
  );
  const key = h("p", { class: "mys-key" });
  root.append(table, key);

  /** @param {Event} event */
  function onfocusin({ target }) {
    table.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    /** @type {HTMLElement} */ (target).tabIndex = 0;
  }

  /** @param {Event} event */
  function onkeydown(event) {
    const arrow = ARROWS[/** @type {KeyboardEvent} */ (event).key];
    const cell = /** @type {Element} */ (event.target).closest("td, th");
    if (!(arrow && cell instanceof HTMLTableCellElement)) return;
    event.preventDefault();
    const row = grid[grid.findIndex((each) => each.contains(cell)) + arrow[0]];
    const buttons = [...(row?.querySelectorAll("button") ?? [])];
    buttons[Math.min(cell.cellIndex + arrow[1], buttons.length - 1)]?.focus();
  }

  return (/** @type {State} */ state) => {
    const { names, players, checklist, marks, hand } = state;
    for (const [index, { title, heading, rows }] of piles.entries()) {
      redraw(heading, [names, state.seat], () => drawHeading(state, title, index === 0));
      for (const { card, row } of rows) {
        const { id } = card;
        const cells = players.map(({ seat, lacks, has_one_of }) => [
          marks[`${id}:${seat}`],
          lacks.includes(id),
          has_one_of.map((clue) => clue.includes(id)),
        ]);
        const inputs = [names, cells, checklist[id], marks[id], hand.includes(id), mayMark(state)];
        redraw(row, inputs, () => drawRow(state, card));
      }
    }
    if (!table.querySelector("[tabindex='0']"))
      table.querySelector("button")?.setAttribute("tabindex", "0");
    redraw(key, [signsInUse(state), mayMark(state)], () => drawKey(state));
  };
}
