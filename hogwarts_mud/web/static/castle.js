/** The front page: the games, the open tables, and the room that one is in. */

/** @import { Castle, GameInfo, Now, View, Welcome } from "./protocol.js" */
import { castleMap } from "./castle_map.js";
import { commandButton, sentence } from "./controls.js";
import { dailyCard, lastDaily } from "./daily.js";
import { h, redraw } from "./dom.js";
import { icon } from "./icons.js";
import { offerOfBots, ownSeatList, ownSeats, tableList } from "./open_tables.js";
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
 * @param {string} label
 * @param {HTMLElement[]} items
 */
function group(label, items) {
  return items.length > 0 && h("div", { class: "row chips" }, h("h3", {}, label), items);
}

/**
 * @param {string} verb
 * @param {{ id: string, name: string }[]} named
 */
function buttons(verb, named) {
  return named.map(({ id, name }) => commandButton(`${verb} ${id}`, sentence(name)));
}

/**
 * @param {Welcome} welcome
 * @param {Castle["room"]} room
 */
function roomWords({ rooms }, room) {
  const { id, name, description, things, characters, lying, carried, offers } = room;
  const exits = Object.entries(rooms.find((each) => each.id === id)?.exits ?? {}).map(([way, to]) =>
    commandButton(way, `${sentence(way)}: ${rooms.find((each) => each.id === to)?.label}`),
  );
  return [
    h("h2", {}, name),
    h("p", { class: "room-description" }, description),
    group(
      "Look at",
      things.map((thing) => commandButton(`look ${thing}`, sentence(thing))),
    ),
    group("Talk to", buttons("ask", characters)),
    group("Pick up", buttons("get", lying)),
    group(
      "Try",
      offers.map((offer) => commandButton(offer, sentence(offer), { class: "primary" })),
    ),
    group("Exits", exits),
    group("You have", [...buttons("look", carried), commandButton("badges", "Badges")]),
  ];
}

/** @param {Castle} castle */
function company({ people, people_count }) {
  const items = people.map(({ name, house }) =>
    h(
      "button",
      { "data-fill": `tell ${name} `, "data-key": name, title: `Talk to ${name} alone` },
      icon("talk"),
      house ? `${name} of ${house}` : name,
    ),
  );
  if (people_count > people.length) items.push(commandButton("who", "And more"));
  return (
    group("Here with you", items) || h("p", { class: "faint" }, "You have this room to yourself.")
  );
}

/**
 * @param {HTMLElement} root
 * @param {Now} first
 * @returns {View}
 */
export function mountCastle(root, first) {
  const { only_watches } = first.scene.you;
  const [seats, games] = [h("div", { class: "own-seats" }), h("div", { class: "game-cards" })];
  const [tables, words] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const [map, people] = [h("div"), h("div")];
  const daily = h("section", { class: "card daily-card" });
  const { name, motd } = first.welcome;
  const motto = only_watches
    ? "Pick a table to watch."
    : "Play with bots, or send a friend a link.";
  const room = h(
    "section",
    { class: "card castle-room" },
    map,
    h("div", { class: "stack" }, words, people),
  );
  root.append(
    h(
      "header",
      { class: "castle-scene" },
      h("h1", {}, `Board games at ${name}`),
      h("p", {}, motto),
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
      ...welcome.games.filter((game) => !game.is_puzzle).map((game) => gameCard(welcome, game)),
      daily,
    ]);
    redraw(daily, [lastDaily(now), you.name], () => dailyCard(now));
    redraw(tables, [castle.tables, castle.tables_count], () =>
      [tableList(castle, you), offerOfBots(welcome, castle)].flat(),
    );
    redraw(map, castle.room.id, () => castleMap(welcome.rooms, castle.room.id));
    redraw(words, castle.room, () => roomWords(welcome, castle.room));
    redraw(people, [castle.people, castle.people_count], () => company(castle));
  };
}
