/** The menu of a game that is being played, watched or replayed. */

/** @import { Now, Table } from "./protocol.js" */
import { commandButton } from "./controls.js";
import { askFirst, openMenu } from "./dialogs.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { openMainMenu } from "./main_menu.js";
import { openLink } from "./share.js";

const WAY_BACK = "The castle has a button that brings you back.";

/**
 * @param {Parameters<typeof icon>[0]} picture
 * @param {Parameters<typeof askFirst>} question
 */
function askingItem(picture, ...question) {
  return h("button", { onclick: () => askFirst(...question) }, icon(picture), question[1]);
}

/**
 * @param {string} title
 * @param {string} path
 */
function linkItem(title, path) {
  return h("button", { onclick: () => openLink(title, path) }, icon("share"), title);
}

/**
 * @param {Table} table
 * @param {Now} now
 */
function playerItems(table, { decision }) {
  const isAlone = table.seats.flatMap(({ bot, members }) => (bot ? [] : members)).length === 1;
  const waitedFor = table.seats.filter(({ away, stand_in }) => away && !stand_in && !table.timed);
  return [
    !table.paused && commandButton("pause", [icon("pause"), isAlone ? "Pause" : "Ask to pause"]),
    decision && commandButton("auto", [icon("bot"), "Let a bot decide this once"]),
    ...waitedFor.map(({ name }) =>
      commandButton(`standin ${name}`, [icon("bot"), `Call a bot to play for ${name}`]),
    ),
    h("hr"),
    !table.timed && askingItem("moon", "away", "Step away", `The game waits for you. ${WAY_BACK}`),
    askingItem("door", "leave", "Leave the table", `A bot takes your seat. ${WAY_BACK}`),
    isAlone && askingItem("flag", "resign", "Resign", "This ends the game for good."),
  ];
}

/** @param {Now} now */
function onlookerItems({ scene: { you, table, replay } }) {
  const label = [icon("door"), "Back to the castle"];
  return [
    !replay && !table?.seat && commandButton("next", [icon("eye"), "Watch another game"]),
    h("hr"),
    you.only_watches ? h("a", { href: "/" }, label) : commandButton("leave", label),
  ];
}

/**
 * @param {string} title
 * @param {Now} now
 */
export function openGameMenu(title, now) {
  const { table, replay } = now.scene;
  const live = !replay && table && !table.ended ? table : null;
  openMenu(
    title,
    commandButton(`rules ${now.state?.game}`, [icon("book"), "How to play"]),
    h(
      "button",
      { onclick: () => openMainMenu(now) },
      icon("sliders"),
      "Sound, settings and account",
    ),
    live?.watchable && linkItem("A link for spectators", `/watch/${live.id}`),
    !live && linkItem("A link to this game", `/game/${now.state?.table}`),
    live?.seat ? playerItems(live, now) : onlookerItems(now),
  );
}
