/** The menu of a game that is being played, watched or replayed. */

/** @import { Now, Table } from "./protocol.js" */
import { run } from "./commands.js";
import { commandButton } from "./controls.js";
import { askFirst, openDialog, openMenu } from "./dialogs.js";
import { h } from "./dom.js";
import { loadBoard } from "./game.js";
import { icon } from "./icons.js";
import { openMainMenu } from "./main_menu.js";
import { gameWithKey, isExhibition, pathToWatch } from "./now.js";
import { linkToShare, openLink } from "./share.js";

const WAY_BACK = "The castle has a button that brings you back.";
const LATE_LINK = "A link for latecomers";
const NO_LINK =
  "This game is closed to spectators, so it has no link to share. " +
  "Those who played it with an account can open it from their profile.";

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
function playerItems(table, { decision, welcome }) {
  if (table.is_daily) {
    return [
      h("hr"),
      askingItem("moon", "away", "Step away", `Your try waits, but its time runs on. ${WAY_BACK}`),
      askingItem("flag", "resign", "Give up", "This uses up your try for today."),
    ];
  }
  if (gameWithKey(welcome, table.game)?.is_solo) {
    return [
      h("hr"),
      askingItem("moon", "leave", "Step away", `It waits for a while. ${WAY_BACK}`),
      askingItem("flag", "resign", "Give up", "This ends it for good."),
    ];
  }
  const isAlone = table.seats.flatMap(({ bot, members }) => (bot ? [] : members)).length === 1;
  return [
    !table.paused && commandButton("pause", [icon("pause"), isAlone ? "Pause" : "Ask to pause"]),
    decision && commandButton("auto", [icon("bot"), "Let a bot decide this once"]),
    h("hr"),
    !table.timed && askingItem("moon", "away", "Step away", `The game waits for you. ${WAY_BACK}`),
    askingItem("door", "leave", "Leave the table", `A bot takes your seat. ${WAY_BACK}`),
    isAlone && askingItem("flag", "resign", "Resign", "This ends the game for good."),
  ];
}

/**
 * What takes an onlooker out. A replay that was opened at a table closes to that table.
 * @param {Now} now
 * @param {import("./dom.js").Child} label
 * @param {import("./dom.js").Attributes} attributes
 */
export function wayOut({ scene: { you, table, replay } }, label, attributes = {}) {
  return you.only_watches && !(replay && table)
    ? h("a", { href: "/", ...attributes }, label)
    : commandButton("leave", label, attributes);
}

/**
 * Shows the board's own guide, or else the rulebook.
 * @param {Now} now
 */
async function explain({ welcome, state, components }) {
  const board = await loadBoard(gameWithKey(welcome, state?.game)).catch(() => null);
  if (board?.howToPlay && components) openDialog("How to play", board.howToPlay(components));
  else run(`rules ${state?.game}`);
}

/** @param {Now} now */
function onlookerItems(now) {
  const { table, replay } = now.scene;
  return [
    !replay && !table?.seat && commandButton("next", [icon("eye"), "Watch another game"]),
    h("hr"),
    wayOut(now, [icon("door"), `Back to the ${replay && table ? "summary" : "castle"}`]),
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
    h("button", { onclick: () => explain(now) }, icon("book"), "How to play"),
    h(
      "button",
      { onclick: () => openMainMenu(now) },
      icon("sliders"),
      "Sound, settings and account",
    ),
    live?.invitation &&
      h(
        "button",
        {
          onclick: () => openDialog(LATE_LINK, linkToShare(`${live.invitation?.link}`, LATE_LINK)),
        },
        icon("friends"),
        LATE_LINK,
      ),
    live?.watchable && linkItem("A link for spectators", pathToWatch(live)),
    !live &&
      (replay || !isExhibition(table)) &&
      ((replay ?? table)?.watchable
        ? linkItem("A link to this game", `/game/${now.state?.table}`)
        : !table?.is_daily && h("p", { class: "faint" }, NO_LINK)),
    live?.seat ? playerItems(live, now) : onlookerItems(now),
  );
}
