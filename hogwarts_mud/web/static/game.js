/** A game that is being played, watched or replayed: its board, and what goes round that. */

import { h, redraw } from "./dom.js";
import { mountGameBar } from "./game_bar.js";
import { showNotice } from "./notices.js";
/** @import { BoardModule, GameInfo, Now, View } from "./protocol.js" */
import { gameWithKey, showEach } from "./now.js";
import * as plainBoard from "./plain_board.js";
import { mountReplay } from "./replay.js";
import { styled } from "./styled.js";
import { mountSummary } from "./summary.js";

/** @type {Map<string, Promise<BoardModule>>} */
const boards = new Map();

/**
 * Fetches a game's board, unless it has been fetched.
 * @param {GameInfo | undefined} game
 * @returns {Promise<BoardModule>}
 */
export function loadBoard(game) {
  if (!game?.board) return Promise.resolve(plainBoard);
  const { module, preload, styles } = game.board;
  if (!boards.has(game.key)) {
    const sheets = styles.map(
      (href) =>
        new Promise((onload, onerror) =>
          document.head.append(h("link", { rel: "stylesheet", href, onload, onerror })),
        ),
    );
    document.head.append(...preload.map((href) => h("link", { rel: "modulepreload", href })));
    const loading = Promise.all([import(module), ...sheets]).then(([loaded]) => loaded);
    boards.set(game.key, loading);
    loading.catch(() => boards.delete(game.key));
  }
  return /** @type {Promise<BoardModule>} */ (boards.get(game.key));
}

/**
 * @param {HTMLElement} root
 * @param {Now} first
 * @returns {View}
 */
export function mountGame(root, first) {
  const [bar, foot] = [h("div"), h("div", { class: "game-foot" })];
  const tip = h("div", { class: "tip", role: "status" });
  const board = h("div", { class: "game-board" });
  root.append(h("div", { class: "game" }, bar, tip, board, foot));
  const views = [mountGameBar(bar), first.scene.replay ? mountReplay(foot) : mountSummary(foot)];
  let latest = first;

  /** @param {BoardModule} loaded */
  function showBoard(loaded) {
    if (!(board.isConnected && first.components)) return;
    const view = loaded.mount(board, first.components);
    views.push(view);
    view({ ...latest, news: [] });
  }

  /** A browser remembers a module that it failed to fetch, until the page is loaded again. */
  function doWithout() {
    if (!board.isConnected) return;
    const again = h("button", { class: "primary", onclick: () => location.reload() }, "Try again");
    showNotice(latest, "The board could not be loaded", "The game goes on without it.", again);
    showBoard(plainBoard);
  }

  loadBoard(gameWithKey(first.welcome, first.state?.game)).then(showBoard, doWithout);
  return (now) => {
    latest = now;
    redraw(tip, now.tip, () => now.tip && styled(now.tip));
    showEach(views, now);
  };
}
