/** Choosing what fills the stage: the castle, a table that is gathering, or a game. */

import { mountCastle } from "./castle.js";
import { h } from "./dom.js";
import { mountDoor } from "./door.js";
import { loadBoard, mountGame } from "./game.js";
import { mountGathering } from "./gathering.js";
import { closeReply } from "./log.js";
/** @import { Now, View } from "./protocol.js" */
import { gameWithKey } from "./now.js";

/**
 * @param {HTMLElement} stage
 * @returns {View}
 */
export function mountStage(stage) {
  let shown = "";
  /** @type {View} */
  let view = () => {};
  return (now) => {
    const [name, mount] = viewFor(now);
    if (name !== shown) {
      const takesFocus = shown && !document.activeElement?.closest("#dock");
      const root = h("div", { class: "view", tabindex: -1 });
      stage.replaceChildren(root);
      stage.scrollTop = 0;
      closeReply();
      [shown, view] = [name, mount(root, now)];
      if (takesFocus) root.focus();
    }
    view(now);
  };
}

/**
 * A name that changes when the stage must be drawn afresh, and what draws it.
 * @param {Now} now
 * @returns {[string, (root: HTMLElement, first: Now) => View]}
 */
function viewFor({ scene: { table }, state, welcome }) {
  if (welcome.door) return [`door ${welcome.door}`, mountDoor];
  if (state) return [`${state.replay ? "replay" : "game"} ${state.table}`, mountGame];
  if (!table) return ["castle", mountCastle];
  loadBoard(gameWithKey(welcome, table.game)).catch(() => {});
  return [`gathering ${table.id} ${table.game}`, mountGathering];
}
