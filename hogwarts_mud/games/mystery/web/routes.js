/** A way for a piece to be seen to go. The server says only where a move ends. */

/** @import { Board } from "./mystery.js" */

/**
 * The places that are one step from each.
 * @param {Board} board
 * @param {string[]} opened
 */
function steps(board, opened) {
  const links = new Map(board.squares.map(({ id, links }) => [id, [...links]]));
  links.set("crest", board.crest.links);
  for (const { id, doors } of board.rooms) {
    for (const door of doors) links.get(door)?.push(id);
    links.set(id, doors);
  }
  for (const { id, kind, squares } of board.passages) {
    for (const square of squares) {
      if (kind === "broken" && !opened.includes(id)) links.delete(square);
      if (kind === "secret" && opened.includes(id)) links.get(square)?.push(...squares);
    }
  }
  return links;
}

/**
 * The places after `start` on a shortest route to `end`; or that alone, if there is no route.
 * @param {Board} board
 * @param {string[]} opened
 * @param {string} start
 * @param {string} end
 * @param {(string | null)[]} taken
 */
export function route(board, opened, start, end, taken) {
  const links = steps(board, opened);
  const barred = new Set([...taken, ...board.rooms.map(({ id }) => id)]);
  const routes = new Map([[start, /** @type {string[]} */ ([])]]);
  for (const [place, before] of routes) {
    if (place === end) return before;
    if (place !== start && barred.has(place)) continue;
    for (const next of links.get(place) ?? []) {
      if (!routes.has(next)) routes.set(next, [...before, next]);
    }
  }
  return [end];
}
