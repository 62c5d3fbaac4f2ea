/** The room that one is in, and all that can be tapped there. */

/** @import { Castle, Now, View, Welcome } from "./protocol.js" */
import { labelled } from "./boards.js";
import { castleMap } from "./castle_map.js";
import { commandButton, sentence } from "./controls.js";
import { h, redraw } from "./dom.js";
import { icon } from "./icons.js";
import { openGestures, openOwls } from "./room_dialogs.js";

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
    commandButton(
      way,
      `${sentence(way)}: ${rooms.find((each) => each.id === to)?.name.replace(/^the /, "")}`,
    ),
  );
  return [
    h("h2", {}, name),
    h("p", { class: "room-description" }, description),
    group("Talk to", buttons("ask", characters)),
    group("Pick up", buttons("get", lying)),
    group(
      "Try",
      offers.map((offer) => commandButton(offer, sentence(offer), { class: "primary" })),
    ),
    group(
      "Look at",
      things.map((thing) => commandButton(`look ${thing}`, sentence(thing))),
    ),
    group("Exits", exits),
    group("You have", [
      ...buttons("look", carried),
      commandButton("badges", "Badges"),
      commandButton("hint", "Hint"),
    ]),
  ];
}

/** @param {Castle} castle */
function company({ people, people_count }) {
  const items = people.map(({ name, house, program }) =>
    h(
      "button",
      { "data-fill": `tell ${name} `, "data-key": name, title: `Talk to ${name} alone` },
      icon("talk"),
      house ? `${labelled(name, program)} of ${house}` : name,
    ),
  );
  if (people_count > people.length) items.push(commandButton("who", "And more"));
  return (
    group("Here with you", items) || h("p", { class: "faint" }, "You have this room to yourself.")
  );
}

/**
 * @param {HTMLElement} root
 * @returns {View}
 */
export function mountRoom(root) {
  /** @type {Now} */
  let latest;
  const [words, people, map] = [h("div", { class: "stack" }), h("div"), h("div")];
  const deeds = group("You could", [
    h("button", { onclick: () => openGestures(latest) }, "Gesture"),
    h("button", { onclick: () => openOwls(latest) }, "Send an owl"),
  ]);
  root.append(h("div", { class: "stack" }, words, people, deeds), map);
  return (now) => {
    const { welcome, castle } = now;
    latest = now;
    if (!castle) return;
    redraw(map, castle.room.id, () => castleMap(welcome.rooms, castle.room.id));
    redraw(words, castle.room, () => roomWords(welcome, castle.room));
    redraw(people, [castle.people, castle.people_count], () => company(castle));
  };
}
