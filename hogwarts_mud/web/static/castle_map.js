/** The castle's map. A tap on a room walks there, and the arrow keys go from room to room. */

/** @import { Welcome } from "./protocol.js" */
import { svg } from "./dom.js";

const [WIDE, HIGH] = [72, 62]; // a room's cell
const WAYS = { ArrowUp: "north", ArrowDown: "south", ArrowLeft: "west", ArrowRight: "east" };
const OUTLINE = "M-33 21v-38h10v5h9v-5h9v5h10v-5h9v5h9v-5h10v38z";
const LONGEST_LABEL = 10; // letters that fit without squeezing

/**
 * @param {Welcome["rooms"]} rooms
 * @param {string} here
 */
export function castleMap(rooms, here) {
  const placed = rooms.flatMap(({ place, ...room }) =>
    place ? [{ ...room, x: place[0] * WIDE, y: place[1] * HIGH }] : [],
  );
  const [xs, ys] = [placed.map(({ x }) => x), placed.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const box = [
    left - WIDE / 2,
    top - 38,
    Math.max(...xs) - left + WIDE,
    Math.max(...ys) - top + 66,
  ];
  const corridors = placed.flatMap((from) =>
    placed
      .filter(({ id }) => id < from.id && Object.values(from.exits).includes(id))
      .map((to) => `M${from.x} ${from.y + 4}L${to.x} ${to.y + 4}`),
  );
  const tabStop = placed.find(({ id }) => id === here) ?? placed[0];

  /** @type {SVGGElement[]} */
  const drawn = placed.map(({ id, label, exits, x, y }) => {
    /** @param {Event} event */
    function onkeydown(event) {
      const way = WAYS[/** @type {keyof typeof WAYS} */ (/** @type {KeyboardEvent} */ (event).key)];
      if (way) event.preventDefault();
      drawn[placed.findIndex((each) => each.id === exits[way])]?.focus();
    }
    const squeezed = label.length > LONGEST_LABEL ? 62 : null;
    return svg(
      "g",
      {
        role: "button",
        tabindex: id === tabStop?.id ? 0 : -1,
        "aria-label": label,
        "aria-current": id === here ? "location" : null,
        "data-command": `go ${id}`,
        transform: `translate(${x} ${y})`,
        onkeydown,
      },
      svg("rect", { x: -WIDE / 2, y: -HIGH / 2, width: WIDE, height: HIGH }),
      id === here && svg("path", { class: "pennant", d: "M0-12v-24l17 5l-17 6" }),
      svg("path", { d: OUTLINE }),
      svg("text", { y: 9, textLength: squeezed, lengthAdjust: "spacingAndGlyphs" }, label),
    );
  });
  return svg(
    "svg",
    {
      class: "castle-map",
      viewBox: box.join(" "),
      role: "group",
      "aria-label": "Map of the castle",
    },
    svg("path", { class: "corridors", d: corridors.join("") }),
    drawn,
  );
}
