/** The front page: the games, the open tables, and the room that one is in. */

/** @import { GameInfo, Now, View, Welcome } from "./protocol.js" */
import { commandButton } from "./controls.js";
import { dailyCard, followTheDay, lastDaily } from "./daily.js";
import { h, redraw } from "./dom.js";
import { icon } from "./icons.js";
import { offerOfBots, ownSeatList, ownSeats, tableList } from "./open_tables.js";
import { mountRoom } from "./room.js";
import { openHostForm, openPlayForm } from "./table_forms.js";

/**
 * The sentences that name no command, since the card has buttons for those.
 * @param {string} text
 */
function withoutCommands(text) {
  return text.replace(/[^.]*`[^`]*`[^.]*\.?/g, "");
}

/**
 * @param {Welcome} welcome
 * @param {GameInfo} game
 */
function gameCard(welcome, game) {
  const { key, title, briefing, cover } = game;
  const host = () => openHostForm(welcome, game);
  const quiet = { class: "quiet" };
  return h(
    "section",
    { class: "card game-card", "aria-label": title },
    h("img", { src: cover, alt: "" }),
    h("div", {}, h("h2", {}, title), h("p", {}, withoutCommands(briefing))),
    h(
      "div",
      { class: "game-card-play" },
      commandButton(`play ${key}`, [icon("play"), "Play now"], { class: "primary" }),
      h("button", { onclick: host }, icon("friends"), "Play with friends"),
    ),
    h(
      "div",
      { class: "game-card-more" },
      h(
        "button",
        { ...quiet, onclick: () => openPlayForm(welcome, game) },
        icon("sliders"),
        "Options",
      ),
      game.has_tutorial && commandButton(`tutorial ${key}`, [icon("hat"), "Learn"], quiet),
      commandButton(`rules ${key}`, [icon("book"), "Rules"], quiet),
    ),
  );
}

/**
 * What changes when one walks, or looks round.
 * @param {Now} now
 */
function stepOf({ topics }) {
  return topics.room?.asked_for ? topics.room : null;
}

/**
 * @param {HTMLElement} root
 * @param {Now} first
 * @returns {View}
 */
export function mountCastle(root, first) {
  const { only_watches } = first.scene.you;
  const [seats, games] = [h("div", { class: "own-seats" }), h("div", { class: "game-cards" })];
  const tables = h("div", { class: "stack" });
  const daily = h("section", { class: "card daily-card" });
  const noteTheDay = followTheDay(daily);
  const { name, motd } = first.welcome;
  const motto = only_watches
    ? "Pick a table to watch."
    : "Play with bots, or send a friend a link.";
  const room = h("section", { class: "card castle-room" });
  const showRoom = mountRoom(room);
  const toggle = h("button", { onclick: () => explore(!isExploring()) }, "Explore");
  const isExploring = () => root.classList.contains("exploring");
  let lastStep = stepOf(first);

  /**
   * Puts the room first, under a slim banner, or back at the foot of the page.
   * @param {boolean} isOn
   */
  function explore(isOn) {
    const focused = document.activeElement;
    if (isOn !== isExploring()) {
      root.classList.toggle("exploring", isOn);
      toggle.textContent = isOn ? "Games" : "Explore";
      if (isOn) seats.after(room);
      else root.querySelector(".small-print")?.before(room);
    }
    if (focused instanceof HTMLElement || focused instanceof SVGElement)
      focused.focus({ preventScroll: true });
    root.parentElement?.scrollTo(0, 0);
  }

  root.append(
    h(
      "header",
      { class: "castle-scene" },
      h("h1", {}, `Board games at ${name}`),
      h("p", {}, motto),
      !only_watches && toggle,
    ),
    h(
      "div",
      { class: "stack castle" },
      motd && h("p", { class: "card motd" }, motd),
      !only_watches && [seats, games],
      h("section", { class: "card stack" }, h("h2", {}, "Open tables"), tables),
      !only_watches && room,
      h("p", { class: "faint small-print" }, "An unofficial fan project."),
    ),
  );
  return (now) => {
    const { welcome, castle, scene } = now;
    const { you } = scene;
    if (!castle) return;
    const own = ownSeats(castle);
    redraw(seats, own, () => ownSeatList(own));
    redraw(games, [welcome.games, welcome.usual], () => [
      ...welcome.games.filter((game) => !game.is_solo).map((game) => gameCard(welcome, game)),
      daily,
    ]);
    redraw(daily, [lastDaily(now), you.name], () => dailyCard(now));
    noteTheDay(now);
    redraw(tables, [castle.tables, castle.tables_count], () =>
      [tableList(castle, you), offerOfBots(welcome, castle)].flat(),
    );
    showRoom(now);
    if (stepOf(now) && stepOf(now) !== lastStep && !only_watches) explore(true);
    lastStep = stepOf(now);
  };
}
