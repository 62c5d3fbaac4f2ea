/** Mystery's screen: its parts, and which of them are in sight at each size. */

/** @import { View } from "../../../web/static/protocol.js" */
/** @import { Components, Draft, Now, Revise } from "./mystery.js" */
import { h, redraw } from "../../../web/static/dom.js";
import { mountOdds } from "./advice.js";
import { mountAsk } from "./ask.js";
import { offersOdds } from "./cards.js";
import { icon } from "./drawings.js";
import { mountMap } from "./map.js";
import { drawHunch, mountNews } from "./news.js";
import { mountPicker } from "./picker.js";
import { drawHand, drawPlayers } from "./players.js";
import { mountSheet } from "./sheet.js";
import { showVerdict } from "./verdict.js";

export { summaryPictures } from "./summary.js";

/** @type {Draft} */
const NOTHING_BEGUN = { piece: null, place: null, zoom: null, naming: null, hint: null };
/** @type {Record<string, string>} each with its drawing */
const TABS = { Board: "door", Cards: "star", Sheet: "scroll", Hunches: "eye", Odds: "hourglass" };

/**
 * In `wide` and `tall` the board and the sheet are both in sight. The others have a tab for each.
 * @param {HTMLElement} root
 */
function layoutFor({ clientWidth: width, clientHeight: height }) {
  const fitsBoth = width >= 880 ? height >= 400 : width >= 720 && height >= 600;
  if (fitsBoth && width > height) return "wide";
  if (width >= 660 && height >= 720) return "tall";
  return width >= 480 && width > height ? "low" : "narrow";
}

/**
 * @param {string} name
 * @param {string} label
 * @param {number | null} tabindex 0 if it may scroll with no control in it
 */
function section(name, label, tabindex = null) {
  return h("section", { class: `mys-${name}`, "aria-label": label, tabindex });
}

/**
 * @param {HTMLElement} root
 * @param {Components} components
 * @returns {View}
 */
export function mount(root, components) {
  const players = h("ul", { class: "mys-players", "aria-label": "Players" });
  const [map, tabs] = [h("div", { class: "mys-map" }), h("div", { class: "mys-tabs" })];
  const [ask, hand] = [section("ask", "What to do", -1), section("hand", "Your cards", 0)];
  const [news, hunches] = [section("news", "Clues", 0), section("hunches", "Hunches so far", 0)];
  const [sheet, odds] = [section("sheet", "Your sheet"), section("odds", "The odds", 0)];
  const picker = section("picker", "Your hunch", -1); // no dialog: the sheet stays in use beside it
  const heldUp = h("div", { class: "mys-held-up", "aria-hidden": true });
  const desk = h("div", { class: "mys-desk" }, ask, hand);
  const parts = [players, map, picker, desk, news, tabs, sheet, hunches, odds];
  const screen = h("div", { class: "mystery", onkeydown }, parts);
  /** @type {Now | undefined} */
  let latest;
  /** @type {Element | null} what had the focus when the picker opened, and gets it back */
  let opener = null;
  let [draft, tab] = [NOTHING_BEGUN, "Board"];

  /** @type {Revise} */
  function revise(change) {
    draft = { ...draft, ...change };
    if (change.piece || change.naming) turnToTheBoard();
    if (latest) show({ ...latest, news: [] });
  }

  function turnToTheBoard() {
    if (!screen.classList.contains("roomy")) tab = "Board";
  }

  /** @param {Event} event */
  function onkeydown(event) {
    if (/** @type {KeyboardEvent} */ (event).key === "Escape") revise(NOTHING_BEGUN);
  }

  const views = [
    mountMap(map, components.board, revise),
    mountAsk(ask, components, revise),
    mountNews(news, heldUp, components),
    mountPicker(picker, components, revise),
    mountOdds(odds, components),
  ];
  const showSheet = mountSheet(sheet, components);
  map.append(heldUp);
  root.append(screen);
  new ResizeObserver(() => revise({})).observe(root);

  /** @param {string} name */
  function tabButton(name) {
    const onclick = () => {
      tab = name;
      revise({});
    };
    const picture = icon(TABS[name] ?? "");
    return h("button", { "data-key": name, "aria-pressed": name === tab, onclick }, picture, name);
  }

  /** @param {Now} now */
  function arrange({ state }) {
    const layout = layoutFor(root);
    const isRoomy = layout === "wide" || layout === "tall";
    const names = Object.keys(TABS)
      .slice(isRoomy ? 2 : 0)
      .filter((name) => name !== "Cards" || state.seat)
      .filter((name) => name !== "Odds" || offersOdds(state));
    const wasRoomy = screen.classList.contains("roomy");
    if (!names.includes(tab) || isRoomy !== wasRoomy) tab = names[0] ?? tab;
    const hasBoard = isRoomy || tab === "Board";
    const isPicking = hasBoard && draft.naming !== null;
    screen.className = `mystery ${layout} ${isRoomy ? "roomy" : ""}`;
    picker.hidden = !isPicking;
    ask.hidden = isPicking;
    players.hidden = isPicking && !isRoomy;
    map.hidden = news.hidden = isPicking || !hasBoard;
    hand.hidden = isRoomy ? isPicking || !state.seat : tab !== "Cards";
    sheet.hidden = tab !== "Sheet";
    hunches.hidden = tab !== "Hunches";
    odds.hidden = tab !== "Odds";
    redraw(tabs, [names, tab], () => names.map(tabButton));
  }

  /** @param {Now} now */
  function show(now) {
    const { state } = now;
    const focused = document.activeElement;
    const [hadFocus, wasPicking] = [screen.contains(focused), !picker.hidden];
    arrange(now);
    if (!(wasPicking || picker.hidden)) opener = focused;
    for (const view of views) view(now, draft);
    showSheet(state);
    const { names, seat, turn, winner, deck } = state;
    redraw(players, [state.players, state.programs, names, seat, turn, winner, deck], () =>
      drawPlayers(state),
    );
    redraw(hand, state.hand, () => drawHand(components, state));
    redraw(hunches, [!hunches.hidden && state.hunches, seat, names], () => {
      if (hunches.hidden) return null;
      const all = state.hunches.map((hunch) => drawHunch(components, state, hunch)).reverse();
      return all.length ? all : h("p", { class: "mys-empty" }, "Nobody has tested a hunch yet.");
    });
    if (hadFocus && !isInSight(document.activeElement))
      (wasPicking && isInSight(opener) ? /** @type {HTMLElement} */ (opener) : ask).focus();
  }

  /** @param {Element | null} element */
  function isInSight(element) {
    return screen.contains(element) && !element?.closest("[hidden]");
  }

  return (moment) => {
    if (!moment.state) return;
    const now = /** @type {Now} */ (moment);
    if (now.state.decision !== latest?.state.decision) draft = NOTHING_BEGUN;
    latest = now;
    show(now);
    showVerdict(components, now);
  };
}
