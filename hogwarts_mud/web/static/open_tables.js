/** The tables that one can join, watch or go back to. */

/** @import { Castle, ListedTable, Now } from "./protocol.js" */
import { labelled } from "./boards.js";
import { commandButton, counted } from "./controls.js";
import { h, returnFocus } from "./dom.js";
import { keepSeat, recall } from "./memory.js";

/**
 * @param {string} title
 * @param {string} details
 * @param {import("./dom.js").Child} buttons
 */
function row(title, details, buttons) {
  const words = h("div", {}, h("strong", {}, title), h("p", { class: "faint" }, details));
  return h("li", {}, words, buttons);
}

/** @param {ListedTable} table */
function details({ id, seats, round, free, paused, rated }) {
  const people = seats
    .filter(({ bot }) => !bot)
    .map(({ name, program }) => labelled(name, program));
  const bots = seats.length - people.length;
  const company = [...people, bots && counted(bots, "bot")].filter(Boolean);
  const stage = round === null ? (free ? `${free} free` : "Full") : `Round ${round}`;
  const parts = [`Table ${id}`, company.join(", "), stage, paused && "Paused", rated && "Rated"];
  return parts.filter(Boolean).join(" · ");
}

/**
 * The seats that wait for one: an account's as the server lists them, and a guest's by their codes.
 * @param {Castle} castle
 */
export function ownSeats({ tables, tables_count }) {
  const seats = tables
    .filter(({ command }) => command?.startsWith("resume"))
    .map(({ id, title }) => ({ id, title, command: `resume ${id}` }));
  for (const [key, { code, title, isListed }] of Object.entries(recall().seats)) {
    const id = Number(key);
    const hasClosed = isListed && tables_count <= tables.length && !tables.some((t) => t.id === id);
    if (!(hasClosed || seats.some((each) => each.id === id))) {
      seats.push({ id, title, command: `resume ${code}` });
    }
  }
  return seats;
}

/** @param {ReturnType<typeof ownSeats>} seats */
export function ownSeatList(seats) {
  const rows = seats.map(({ id, title, command }) => {
    function onrefused() {
      keepSeat(id, null);
      returnFocus(item);
      (item.matches(":only-child") ? item.parentElement : item)?.remove();
    }
    const button = commandButton(command, "Go back", { class: "gold-button", onrefused });
    const item = row(title, `Your seat at table ${id} is kept`, button);
    return item;
  });
  return rows.length > 0 && h("ul", { class: "card listing", "aria-label": "Your seats" }, rows);
}

/** @param {Now["welcome"]} welcome */
export function waysToWatchBots({ games }) {
  return games
    .filter(({ bots_play }) => bots_play)
    .map(({ key, title }) =>
      commandButton(`watch bots ${key}`, `Watch ${key}`, { title: `Bots play ${title}` }),
    );
}

/**
 * Shown while no game can be watched.
 * @param {Now["welcome"]} welcome
 * @param {Castle} castle
 */
export function offerOfBots(welcome, { tables }) {
  const isLive = tables.some(
    ({ round, watchable, paused }) => round !== null && watchable && !paused,
  );
  const heading = h("h3", {}, "The bots will play for you");
  return !isLive && h("div", { class: "row chips" }, heading, waysToWatchBots(welcome));
}

/**
 * @param {Castle} castle
 * @param {Now["scene"]["you"]} you
 */
export function tableList({ tables, tables_count }, { only_watches }) {
  if (!tables.length) return h("p", { class: "faint" }, "Nobody has a table open just now.");
  const rows = tables.map((table) => {
    const { id, command, watchable } = table;
    const canJoin = command?.startsWith("join") && !only_watches;
    return row(table.title, details(table), [
      canJoin &&
        commandButton(`join ${id}`, "Join", { class: "primary", "aria-label": `Join table ${id}` }),
      watchable && commandButton(`watch ${id}`, "Watch", { "aria-label": `Watch table ${id}` }),
    ]);
  });
  const more =
    tables_count > tables.length && commandButton("tables", `All ${tables_count} tables`);
  return [h("ul", { class: "listing" }, rows), more];
}
