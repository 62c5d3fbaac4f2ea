/** Folding the objects that arrive into all that the page knows. */

/** @import { Now, Received, View, Welcome } from "./protocol.js" */

const MOST_NEWS = 40; // events; more at once are a catch-up, and are not acted out

/** Gives a function that takes each object, and returns the whole at the end of each batch. */
export function folding() {
  const known = /** @type {Now} */ ({}) /* the first batch fills it */;
  let isCatchingUp = true;
  /** @type {number | string | undefined} */
  let tipIsFor; // the decision, or side question, that was open when it came

  /** @param {Received} received */
  return (received) => {
    switch (received.type) {
      case "welcome":
        Object.assign(known, nothingKnown(), { welcome: received });
        break;
      case "scene":
        if (received.table) received.table.seats ??= known.scene?.table?.seats ?? [];
        known.scene = received;
        break;
      case "castle":
      case "components":
      case "decision":
      case "state":
        Object.assign(known, { [received.type]: received });
        break;
      case "prompt":
        known.prompt = received.prompt;
        known.deadline = after(received.prompt?.seconds ?? null);
        break;
      case "clock":
        known.commonDeadline = after(received.seconds);
        break;
      case "event":
        known.news.push(received);
        break;
      case "lineup":
      case "rewound":
        known.tip = null;
        isCatchingUp = true;
        break;
      case "tip":
        [known.tip, tipIsFor] = [received.lines, undefined];
        break;
      case "text":
        if (received.topic) known.topics[received.topic] = received;
        if (received.topic === "news")
          known.topics.daily = { ...received, data: Object(received.data?.daily) };
        break;
      case "ready": {
        const asked = known.prompt?.decision ?? known.prompt?.question;
        tipIsFor ??= asked;
        if (tipIsFor !== asked) known.tip = null;
        const now = settled(known, isCatchingUp);
        [known.news, known.tip, isCatchingUp] = [[], now.tip, false];
        return now;
      }
    }
    return null;
  };
}

/**
 * A fault in one view does not keep the others from being drawn.
 * @param {View[]} views
 * @param {Now} now
 */
export function showEach(views, now) {
  for (const view of views) {
    try {
      view(now);
    } catch (error) {
      reportError(error);
    }
  }
}

/**
 * @param {Welcome} welcome
 * @param {unknown} key
 */
export function gameWithKey({ games }, key) {
  return games.find((game) => game.key === key);
}

/** @param {number | null} seconds */
function after(seconds) {
  return seconds === null ? null : Date.now() + seconds * 1000;
}

function nothingKnown() {
  const game = { prompt: null, deadline: null, decision: null, components: null, state: null };
  return { ...game, commonDeadline: null, castle: null, news: [], tip: null, topics: {} };
}

/**
 * A copy without what no longer holds.
 * @param {Now} known
 * @param {boolean} isCatchingUp
 * @returns {Now}
 */
function settled(known, isCatchingUp) {
  const { scene, state, prompt, decision, news } = known;
  const shown = scene.replay?.id ?? (scene.table?.started ? scene.table.id : null);
  const isCurrent = state?.table === shown && Boolean(state?.replay) === Boolean(scene.replay);
  return {
    ...known,
    state: isCurrent ? state : null,
    decision: decision?.id === prompt?.decision ? decision : null,
    news: isCatchingUp || news.length > MOST_NEWS ? [] : news,
    tip: prompt && isCurrent ? known.tip : null,
  };
}

/**
 * Whether it is a game between bots, which is not stored.
 * @param {{ id: number } | null} table
 */
export function isExhibition(table) {
  return table !== null && table.id < 0;
}

/** @param {{ id: number, game: string }} table */
export function pathToWatch(table) {
  return isExhibition(table) ? `/watch/bots/${table.game}` : `/watch/${table.id}`;
}
