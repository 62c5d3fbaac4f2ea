/** Notices above the stage, which stay until they are closed or one comes to another table. */

import { commandButton } from "./controls.js";
import { byId, h, redraw, returnFocus } from "./dom.js";
import { iconButton } from "./icons.js";
/** @import { Child } from "./dom.js" */
/** @import { Now, Text, View } from "./protocol.js" */
import { gameWithKey } from "./now.js";

const [explanation, invitation, closing] = [h("div"), h("div"), h("div", { class: "closing" })];
/** @type {number | undefined} */
let explainedAt; // the table, or replay

/** @param {Now} now */
function whereabouts({ scene: { table, replay } }) {
  return replay?.id ?? table?.id;
}

/**
 * @param {string} heading
 * @param {string} words
 * @param {Child} actions
 * @param {() => void} [closed]
 */
function notice(heading, words, actions, closed) {
  function close() {
    returnFocus(banner);
    banner.remove();
    closed?.();
  }
  const banner = h(
    "section",
    { class: "banner" },
    h("div", {}, h("h2", {}, heading), h("p", {}, words)),
    h("div", { class: "row" }, actions),
    iconButton("close", "Close this notice", close),
  );
  return banner;
}

/**
 * @param {Now} now
 * @param {string} heading
 * @param {string} words
 * @param {Child} actions
 */
export function showNotice(now, heading, words, actions) {
  explainedAt = whereabouts(now);
  explanation.replaceChildren(notice(heading, words, actions));
}

/** @param {Text | undefined} news of a shutdown */
function showClosing(news) {
  redraw(closing, [news?.data], () => {
    if (!news?.data?.seconds) return null;
    const seconds = Number(news.data.seconds);
    const at = new Date(Date.now() + seconds * 1000);
    const time = at.toLocaleTimeString([], { timeStyle: "short" });
    const when = seconds < 60 ? "in a moment" : `at ${time}`;
    return notice(`The castle closes ${when}`, `${news.data.words}`, null);
  });
}

/** @returns {View} */
export function mountNotices() {
  byId("notices").append(closing, explanation, invitation);
  /** @type {Text | undefined} */
  let answered;
  /** @type {Text | undefined} */
  let sorted;
  return (now) => {
    showClosing(now.topics.shutdown);
    const [{ table }, here, latest] = [now.scene, whereabouts(now), now.topics.invitation];
    if (here && here !== explainedAt) explanation.replaceChildren();
    if (now.topics.sorted && now.topics.sorted !== sorted) {
      sorted = now.topics.sorted;
      const heading = `The Sorting Hat puts you in ${sorted.data?.house}!`;
      showNotice(now, heading, "The points that you win go to your house.", null);
    }
    if (latest?.data?.table === table?.id) answered = latest;
    const isRematch = `${latest?.data?.command}`.startsWith("rematch");
    const isOnTheSummary = isRematch && !(now.scene.replay && table?.rematch);
    const offer = latest === answered || isOnTheSummary ? undefined : latest?.data;
    const isSeated = Boolean(table?.seat && !table.ended);
    redraw(invitation, [offer, isSeated], () => {
      if (!offer) return null;
      const title = gameWithKey(now.welcome, offer.game)?.title;
      const close = () => {
        answered = now.topics.invitation;
      };
      const attributes = { class: "primary", onrefused: close };
      return notice(
        `${offer.from} ${isRematch ? "would like a rematch" : "invites you to play"}`,
        isSeated ? `${title}. To join, first leave your table.` : `${title}`,
        !isSeated && commandButton(`${offer.command}`, isRematch ? "Accept" : "Join", attributes),
        close,
      );
    });
  };
}
