/** Mystery's own fields of `components` and `state`, which docs/protocol.md explains. */

import type * as Page from "../../../web/static/protocol.js";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Square extends Point {
  id: string;
  kind: "floor" | "stairs" | "upstairs";
  links: string[];
}

export interface Room extends Box {
  id: string;
  name: string;
  label: string;
  professor: string | null;
  doors: string[];
}

export interface Passage {
  id: string;
  kind: "broken" | "secret";
  colour: string;
  squares: string[];
}

export interface Board {
  columns: number;
  rows: number;
  squares: Square[];
  rooms: Room[];
  crest: Box & { links: string[] };
  passages: Passage[];
}

export interface Card {
  id: string;
  name: string;
  short: string;
  kind: string;
}

export interface GreenCard {
  id: string;
  name: string;
  text: string;
  effect: string;
}

export interface Components extends Page.Components {
  board: Board;
  cards: Card[];
  green_cards: GreenCard[];
}

export interface Player {
  seat: number;
  place: string | null;
  cards: number;
  protected: boolean;
  lacks: string[];
  has_one_of: string[][];
}

export interface Hunch {
  round: number;
  seat: number;
  cards: string[];
  answers: { seat: number; showed: boolean; card: string | null }[];
}

export interface State extends Page.State {
  players: Player[];
  ghost: string;
  dice: number[];
  deck: number;
  opened: string[];
  hand: string[];
  advice: string[];
  checklist: Record<string, { status: "yes" | "no" | "maybe"; holder: number | null }>;
  marks: Record<string, string>;
  hunches: Hunch[];
}

/** Each field but `kind` is there only in the kinds of event that have it. */
export interface GameEvent extends Page.GameEvent {
  seat: number;
  holder: number;
  to: string;
  card: string;
  cards: string[];
  right: boolean;
}

export interface Now extends Page.Now {
  state: State;
  news: GameEvent[];
}

export interface Hint {
  command: string;
  label: string;
  reason: string;
}

export interface Odds {
  solutions: number;
  exact: boolean;
  likeliest: string[];
  chance: string;
  cards: { id: string; chance: number; words: string }[];
}

export type Piece = "hat" | "ghost";

/** What the player has begun for the open decision, and not yet sent. */
export interface Draft {
  piece: Piece | null;
  /** The place that was tapped, until the move is confirmed. */
  place: string | null;
  /** The point on which the board is magnified. */
  zoom: Point | null;
  /** The verb whose cards are being picked. */
  naming: string | null;
  /** The advice that is on show. */
  hint: Hint | null;
}

export type Revise = (change: Partial<Draft>) => void;

/** Where a piece may go, and each way of going there. */
export interface Target extends Box {
  id: string;
  name: string;
  kind: "square" | "room" | "distant" | "trapdoor";
  moves: { command: string; label: string }[];
}
