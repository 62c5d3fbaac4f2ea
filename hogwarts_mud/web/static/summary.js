/** The end of a game: its summary, which covers the board until it is put aside, and what next. */

/** @import { Now, Text, View } from "./protocol.js" */
/** @import { Summary } from "./summary_result.js" */
import { commandButton } from "./controls.js";
import { h, redraw } from "./dom.js";
import { loadBoard } from "./game.js";
import { icon, iconButton } from "./icons.js";
import { banner, result } from "./summary_result.js";

/**
 * The commands that the summary's last line suggests to this reader.
 * @param {Text} text
 */
function suggested({ lines }) {
  return (lines.at(-1) ?? []).filter(([, style]) => style.startsWith("typed")).map(([is]) => is);
}

/**
 * Someone else's offer to play again, if there is one.
 * @param {Now} now
 */
function rematchOffer({ topics, state }) {
  const offer = /** @type {{ from: string, table: number, game: string, command: string }} */ (
    topics.invitation?.data
  );
  return offer?.command.startsWith("rematch") && offer.table > (state?.table ?? 0) ? offer : null;
}

/**
 * The buttons that start another game. The first is the likeliest.
 * @param {Text} text
 * @param {Now} now
 */
function waysToPlay(text, now) {
  const { games } = now.welcome;
  const offer = rematchOffer(now);
  const ways = suggested(text).flatMap((command) => {
    const [verb, key] = command.split(" ");
    const title = games.find((game) => game.key === key)?.title;
    if (command === "rematch" && offer) {
      const here = now.state?.game;
      const same = commandButton(`rematch ${here}`, "Ask for this game");
      return [commandButton(offer.command, "Accept"), ...(offer.game === here ? [] : [same])];
    }
    if (command === "rematch") return commandButton(command, "Play again");
    if (command === "next") return commandButton(command, "Watch another game");
    if (!title || command === offer?.command) return [];
    if (verb === "play") return commandButton(command, "Play a real game");
    return commandButton(command, `${verb === "tutorial" ? "Learn" : "Play"} ${key}`, { title });
  });
  ways[0]?.classList.add("gold-button");
  return ways;
}

/**
 * @param {Text} text
 * @param {Now} now
 */
function nextSteps(text, now) {
  const { welcome, state, scene } = now;
  const offer = rematchOffer(now);
  const offered = welcome.games.find(({ key }) => key === offer?.game)?.title;
  const castle = [icon("door"), "Castle"];
  const toTheCastle = { "aria-label": "Back to the castle" };
  return [
    offer && h("p", { class: "summary-offer" }, `${offer.from} would like a rematch: ${offered}`),
    h("div", { class: "options" }, waysToPlay(text, now)),
    h(
      "div",
      { class: "options" },
      welcome.games.find(({ key }) => key === state?.game)?.has_review &&
        commandButton(`review ${state?.table}`, [icon("ranks"), "Review"]),
      commandButton(`replay ${state?.table}`, [icon("play"), "Replay"]),
      scene.you.only_watches
        ? h("a", { class: "button", href: "/", ...toTheCastle }, castle)
        : commandButton("leave", castle, toTheCastle),
    ),
  ];
}

/**
 * @param {HTMLElement} root under the board
 * @returns {View}
 */
export function mountSummary(root) {
  const [story, steps] = [h("div", { tabindex: 0 }), h("div", { class: "summary-steps" })];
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
    const offer = rematchOffer(now);
    const label = offer ? `${offer.from} would like a rematch` : "See the result";
    redraw(back, label, () => [icon("cup"), label]);
    redraw(steps, [text.lines.at(-1), offer], () => nextSteps(text, now));
    if (text === shown) return;
    shown = text;
    loadBoard(now.welcome.games.find(({ key }) => key === now.state?.game))
      .catch(() => null)
      .then((board) => {
        story.replaceChildren(banner(summary, now), result(summary, now, board?.summaryPictures));
        cover(true);
      });
  };
}
