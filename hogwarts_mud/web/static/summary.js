/** The end of a game: its summary, which covers the board until it is put aside, and what next. */

import { openRegister } from "./account.js";
import { commandButton } from "./controls.js";
import { dailyResult, lastDaily, waysOnFromAPuzzle } from "./daily.js";
import { h, redraw } from "./dom.js";
import { loadBoard } from "./game.js";
import { wayOut } from "./game_menu.js";
import { icon, iconButton } from "./icons.js";
/** @import { Now, Text, View } from "./protocol.js" */
/** @import { Summary } from "./summary_result.js" */
import { gameWithKey, isExhibition } from "./now.js";
import { waysToWatchBots } from "./open_tables.js";
import { banner, result } from "./summary_result.js";

/**
 * The buttons that start another game. The first is the likeliest.
 * @param {Now} now
 */
function waysToPlay(now) {
  const { welcome, scene } = now;
  const { table } = scene;
  if (table && isExhibition(table)) return waysToWatchBots(welcome);
  if (!table?.seat) return [commandButton("next", "Watch another game")];
  if (table.is_daily || gameWithKey(welcome, table.game)?.is_solo) return waysOnFromAPuzzle(now);
  const offer = table.rematch;
  const others = welcome.games.filter(
    ({ key, is_solo }) => !is_solo && key !== table.game && key !== offer?.game,
  );
  if (table.is_lesson) {
    const lessons = others
      .filter(({ has_tutorial }) => has_tutorial)
      .map(({ key, title }) => commandButton(`tutorial ${key}`, `Learn ${key}`, { title }));
    return [commandButton(`play ${table.game}`, "Play a real game"), ...lessons];
  }
  const ways = others.map(({ key, title }) =>
    commandButton(`rematch ${key}`, `Play ${key}`, { title }),
  );
  if (offer && offer.game !== table.game) {
    ways.unshift(commandButton(`rematch ${table.game}`, "Ask for this game"));
  }
  return [
    offer
      ? commandButton(`rematch ${offer.game}`, "Accept")
      : commandButton("rematch", "Play again"),
    ...ways,
  ];
}

/** @param {Now} now */
function nextSteps(now) {
  const { welcome, state, scene } = now;
  const [offer, ways] = [scene.table?.rematch, waysToPlay(now)];
  const offered = gameWithKey(welcome, offer?.game)?.title;
  ways[0]?.classList.add("gold-button");
  const isKept = !isExhibition(scene.table);
  const isPractice = gameWithKey(welcome, state?.game)?.is_solo && !scene.table?.is_daily;
  const isGuest = scene.table?.seat && !scene.you.house && !scene.table.is_lesson && !isPractice;
  const register =
    welcome.takes_passwords &&
    h("button", { class: "quiet", onclick: () => openRegister(now) }, "Make one");
  return [
    offer && h("p", { class: "summary-offer" }, `${offer.from} would like a rematch: ${offered}`),
    h("div", { class: "options" }, ways),
    h(
      "div",
      { class: "options" },
      isKept &&
        gameWithKey(welcome, state?.game)?.has_review &&
        commandButton(`review ${state?.table}`, [icon("ranks"), "Review"]),
      isKept && commandButton(`replay ${state?.table}`, [icon("play"), "Replay"]),
      wayOut(now, [icon("door"), "Castle"], {
        class: "button",
        "aria-label": "Back to the castle",
      }),
    ),
    isGuest &&
      h(
        "p",
        { class: "summary-guest faint" },
        scene.table?.is_daily
          ? "An account would give you a streak, a place and house points. "
          : "An account would keep your future wins. ",
        register,
      ),
  ];
}

/**
 * @param {HTMLElement} root under the board
 * @returns {View}
 */
export function mountSummary(root) {
  const [story, steps] = [h("div", { tabindex: 0 }), h("div", { class: "summary-steps" })];
  const daily = h("div");
  const aside = iconButton("close", "See the board", () => {
    cover(false);
    back.focus();
  });
  const card = h("div", { class: "summary-card" }, story, steps, aside);
  const named = { "aria-label": "How the game ended", tabindex: -1 };
  const sheet = h("section", { class: "summary", hidden: true, ...named }, card);
  const back = h("button", { class: "gold-button", onclick: () => cover(true) });
  const bar = h("div", { class: "summary-bar", hidden: true }, back);
  sheet.addEventListener("click", ({ target }) => target === sheet && aside.click());
  sheet.addEventListener("keydown", ({ key }) => key === "Escape" && aside.click());
  root.append(sheet, bar);
  /** @type {Text | undefined} */
  let shown;

  /** @param {boolean} covers */
  function cover(covers) {
    [sheet.hidden, bar.hidden] = [!covers, covers];
    root.parentElement?.querySelector(".game-board")?.toggleAttribute("inert", covers);
    if (covers && !document.activeElement?.matches("#line")) sheet.focus();
  }

  return (now) => {
    const text = now.topics.summary;
    const summary = /** @type {Summary | undefined} */ (text?.data);
    if (!(text && summary && summary.table === now.state?.table)) return;
    const offer = now.scene.table?.rematch;
    const label = offer ? `${offer.from} would like a rematch` : "See the result";
    redraw(back, label, () => [icon("cup"), label]);
    const { table, you } = now.scene;
    redraw(steps, [table?.seat, offer, you, lastDaily(now)], () => nextSteps(now));
    redraw(daily, [table?.id, you, lastDaily(now)], () => dailyResult(now));
    if (text === shown) return;
    shown = text;
    loadBoard(gameWithKey(now.welcome, now.state?.game))
      .catch(() => null)
      .then((board) => {
        story.replaceChildren(
          banner(summary, now),
          daily,
          result(summary, now, board?.summaryPictures),
        );
        cover(true);
      });
  };
}
