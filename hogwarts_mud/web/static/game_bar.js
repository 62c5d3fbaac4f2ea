/** The bar above a board: what the game is waiting for, what to do about that, and its menu. */

import { commandButton, counted } from "./controls.js";
import { h, redraw } from "./dom.js";
import { openGameMenu, wayOut } from "./game_menu.js";
import { icon, iconButton } from "./icons.js";
/** @import { Now, Table, View } from "./protocol.js" */
import { gameWithKey } from "./now.js";

/**
 * What holds a player's game up, and the button that answers it.
 * @param {Table} table
 * @param {string} status which is not said again
 * @returns {[news: string, command?: string, label?: string] | null}
 */
function holdUp({ seat, seats, paused, asking_to_pause: asking }, status) {
  if (seat && seats[seat - 1]?.stand_in) return ["A bot is playing", "back", "Take my seat back"];
  if (seat && paused) return ["", "unpause", "Carry on"];
  if (seat && asking.includes(seat)) return ["You asked to pause"];
  const [asker] = seat ? asking : [];
  if (asker) return [`${seats[asker - 1]?.name} asks to pause`, "pause", "Agree to pause"];
  const awaited = seats.find((each) => seat && each.hours_left !== null && !each.stand_in);
  if (awaited?.hours_left === 0)
    return ["", `standin ${awaited.name}`, `Call a bot for ${awaited.name}`];
  if (awaited?.hours_left) return [`A bot can be called in ${counted(awaited.hours_left, "hour")}`];
  const absent = seats.filter(({ away, stand_in }) => away || stand_in);
  if (absent.length > 5) return [`${absent.length} are away`];
  const notes = absent
    .map(({ name, stand_in }) => (stand_in ? `A bot plays for ${name}` : `${name} is away`))
    .filter((note) => note !== status);
  return notes.length ? [notes.join(" · ")] : null;
}

/** @param {Now} now */
function titleOf({ welcome, state, scene }) {
  if (scene.table && !scene.replay) return scene.table.title;
  return gameWithKey(welcome, state?.game)?.title ?? "The game";
}

/**
 * @param {HTMLElement} root
 * @returns {View}
 */
export function mountGameBar(root) {
  /** @type {Now} */
  let latest;
  const [status, details] = [h("h1"), h("p")];
  const action = h("div", { role: "status" });
  const menu = iconButton("menu", "Game menu", () => openGameMenu(titleOf(latest), latest));
  root.classList.add("game-bar");
  root.append(h("div", { class: "game-bar-words" }, status, details), action, menu);
  return (now) => {
    latest = now;
    const { table, replay } = now.scene;
    const [news, command, label] =
      (!replay && table && !table.ended && holdUp(table, now.state?.status ?? "")) || [];
    const role = !(replay || table?.seat) && "Watching"; // a replay's status has its role and round
    const isSolo = gameWithKey(now.welcome, now.state?.game)?.is_solo;
    const hasRounds = !(replay || isSolo || table?.is_daily);
    const round = hasRounds && now.state?.round && `Round ${now.state.round}`;
    const level = isSolo && now.state?.level && `Level ${now.state.level}`;
    const words = command && news ? [news] : [role, round, news || titleOf(now), level];
    root.classList.toggle("own-turn", Boolean(now.decision));
    status.textContent =
      (isSolo && now.decision && now.prompt?.kind === "decision" && now.prompt.question) ||
      (now.state?.status ?? "");
    details.textContent = words.filter(Boolean).join(" · ");
    const gold = { class: "button gold-button" };
    redraw(action, [command, Boolean(table)], () =>
      replay
        ? wayOut(now, [icon("close"), "Close"], { ...gold, "aria-label": "Close the replay" })
        : command && commandButton(command, label, gold),
    );
  };
}
