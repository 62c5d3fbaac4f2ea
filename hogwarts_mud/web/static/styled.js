/** The server's styled lines, as elements. Only a span that it marks as typed is a command. */

/** @import { Line } from "./protocol.js" */
import { h } from "./dom.js";

const TO_FILL_IN = /\b[A-Z]+\b|\[|[^\s=]*\|/; // NAME, [SPEED] or on|off
const NEEDS_MORE = /^(say|tell|team|chat|invite|adjust|host|play|join|watch|name|login)$|^\S+=/;
const HARD_TO_UNDO = /^(leave|away|resign|quit|kick|delete|auto)\b/;

/**
 * A click sends a whole command, and leaves any other at the prompt.
 * @param {string} usage
 */
function command(usage) {
  const blank = TO_FILL_IN.exec(usage);
  const isWhole = !(blank || NEEDS_MORE.test(usage) || HARD_TO_UNDO.test(usage));
  const action = isWhole
    ? { "data-command": usage }
    : { "data-fill": blank ? usage.slice(0, blank.index) : `${usage} ` };
  // The prompt does all that these do, and a log has too many for Tab to stop at each.
  return h("span", { class: "typed", role: "link", tabindex: -1, ...action }, usage);
}

/** @param {Line} line */
function row(line) {
  const spans = line.map(([text, style]) => {
    if (style.startsWith("typed")) return command(text);
    // Ink that was chosen for a terminal's background does not suit the page's.
    const look = style.includes("on-") ? style.startsWith("black") && "reverse" : style;
    return text && look ? h("span", { class: look }, text) : text;
  });
  return h("p", { class: "line" }, spans);
}

/** @param {Line} line */
export function plain(line) {
  return line.map(([text]) => text).join("");
}

/** @param {Line} line */
export function isPicture(line) {
  return line[0]?.[1] === "picture";
}

/** @param {Line[]} lines */
export function styled(lines) {
  /** @type {HTMLElement[]} */
  const rows = [];
  const widths = lines.filter(isPicture).map((line) => plain(line).length);
  for (const line of lines) {
    if (isPicture(line) && !rows.at(-1)?.matches(".picture")) {
      rows.push(h("div", { class: "picture", "--columns": Math.max(...widths) }));
    }
    if (isPicture(line)) rows.at(-1)?.append(row(line));
    else rows.push(row(line));
  }
  return rows;
}
