/** Where the places are in the drawing, and the way from one to another. */

/** @import { Board, Space } from "./trivia.js" */

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {Point & { width: number, height: number, inward: number }} Room
 * `x` and `y` are its middle. `inward` is 1 on the left of the board, and -1 on the right.
 */

export const CELL = 40;
const MOST_SKIPPED = 5; // spaces that other pieces are on
/** The seats' places in the Hall, on both sides of the die. */
const IN_THE_HALL = [
  [-46, 10],
  [46, 10],
  [-80, 22],
  [80, 22],
  [-44, 46],
  [44, 46],
];

export class Geometry {
  /** @param {Board} board */
  constructor(board) {
    this.hall = board.hall;
    /** @type {Map<string, Space>} */
    this.spaces = new Map([...board.spaces, board.hall].map((each) => [each.id, each]));
    /** @type {Map<string, Room>} */
    this.rooms = new Map();
    /** @type {Map<string, string[]>} */
    this.links = new Map([...this.spaces.values()].map(({ id, links }) => [id, [...links]]));
    for (const { id, corner } of board.houses) {
      this.#addRoom(id, corner, [3.5, 1.55], 220, 72);
      this.links.get(corner)?.push(id);
    }
    for (const { id, gate } of board.detentions) this.#addRoom(id, gate, [2.5, 0.52], 144, 64);
  }

  /**
   * @param {string} id
   * @param {string} door the space beside it
   * @param {[number, number]} offset in cells, from that space towards the Hall
   * @param {number} width
   * @param {number} height
   */
  #addRoom(id, door, [across, down], width, height) {
    const [from, to] = [this.middle(door), this.middle(this.hall.id)];
    const inward = Math.sign(to.x - from.x);
    const [x, y] = [
      from.x + inward * across * CELL,
      from.y + Math.sign(to.y - from.y) * down * CELL,
    ];
    this.rooms.set(id, { x, y, width, height, inward });
    this.links.set(id, [door]);
  }

  /**
   * @param {string} place
   * @returns {Point}
   */
  middle(place) {
    const { x, y } = this.spaces.get(place) ?? this.hall;
    return this.rooms.get(place) ?? { x: x * CELL, y: y * CELL };
  }

  /**
   * Where a piece stands.
   * @param {string} place
   * @param {number} index among those that are there
   * @param {number} count of those
   * @returns {Point}
   */
  stand(place, index, count) {
    const [{ x, y }, room] = [this.middle(place), this.rooms.get(place)];
    if (room) {
      // From the door inward, which leaves the room's name in sight for the longest.
      const along = 22 + index * Math.min(36, (room.width - 24) / count);
      return { x: x + room.inward * (along - room.width / 2), y: y + 12 };
    }
    const [across = 0, down = 0] = (place === this.hall.id && IN_THE_HALL[index]) || [];
    return { x: x + across, y: y + down };
  }

  /**
   * The way that a piece faces, in degrees clockwise from east. In a room it faces none.
   * @param {string} place
   * @param {string | null} cameFrom
   */
  facing(place, cameFrom) {
    const ahead = this.spaces.get(place)?.links.find((link) => link !== cameFrom);
    if (!ahead || place === this.hall.id) return null;
    const [from, to] = [this.middle(place), this.middle(ahead)];
    return (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  }

  /**
   * The places between two, on the walk whose length is nearest to `steps`.
   * @param {string} start
   * @param {string} end
   * @param {number} steps negative for going back, and 0 for a jump
   * @returns {string[]}
   */
  between(start, end, steps) {
    if (steps < 0) return this.between(end, start, -steps).reverse();
    /** @type {(walk: string[]) => string[][]} */
    const finish = (walk) => {
      const here = walk.at(-1) ?? start;
      if (walk.length > 1 && here === end) return [walk];
      if (walk.length > steps + MOST_SKIPPED || (walk.length > 1 && here === this.hall.id))
        return [];
      const onward = this.links.get(here)?.filter((link) => link !== walk.at(-2)) ?? [];
      return onward.flatMap((link) => finish([...walk, link]));
    };
    const miss = (/** @type {string[]} */ walk) => Math.abs(walk.length - 1 - steps);
    const [best = []] = steps ? finish([start]).sort((a, b) => miss(a) - miss(b)) : [];
    return best.slice(1, -1);
  }
}
