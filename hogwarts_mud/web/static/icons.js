/** Small line drawings, to go beside words. */

import { h, svg } from "./dom.js";

const PATHS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6L6 18",
  person: "M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M4 21q1-6 8-6t8 6",
  friends: "M5 9a3 3 0 1 0 6 0a3 3 0 1 0-6 0M2 20q1-5 6-5t6 5M15 5a3 3 0 1 1 0 6M17 14q4 1 5 5",
  bot: "M5 9h14v11H5zM12 9V5M11 4h2M9 13v2M15 13v2M2 13v3M22 13v3",
  book: "M12 7Q8 4 3 5v14q5-1 9 2q4-3 9-2V5q-5-1-9 2v14",
  hat: "M2 20h20M6 20l5-15l6-2l-2 5l3 12M8 16h8",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 6 5 6M17 6h4q0 6-5 6M12 15v5M8 20h8",
  ranks: "M3 20v-8h6M9 20V5h6v15M15 14h6v6H3",
  play: "M7 4l13 8l-13 8z",
  previous: "M15 5l-7 7l7 7",
  next: "M9 5l7 7l-7 7",
  pause: "M8 5v14M16 5v14",
  eye: "M2 12q10-13 20 0q-10 13-20 0M10 12a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  door: "M13 4H5v16h8M10 12h11M17 8l4 4l-4 4",
  flag: "M5 21V4h14l-3 4l3 5H5",
  moon: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: "M12 15V3M8 7l4-4l4 4M5 12v8h14v-8",
  key: "M3 15a4 4 0 1 0 8 0a4 4 0 1 0-8 0M10 12l9-8M16 7l3 3",
  talk: "M4 5h16v11h-9l-4 4v-4H4z",
  plus: "M12 5v14M5 12h14",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  const drawing = svg("path", { d: PATHS[name] });
  return svg("svg", { class: "line-icon", viewBox: "0 0 24 24", "aria-hidden": true }, drawing);
}

/**
 * @param {keyof typeof PATHS} name
 * @param {string} label
 * @param {EventListener} onclick
 */
export function iconButton(name, label, onclick) {
  const named = { "aria-label": label, title: label, "data-key": label };
  return h("button", { type: "button", class: "quiet icon-button", onclick, ...named }, icon(name));
}
