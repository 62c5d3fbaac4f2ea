/** Trivia's `components` and `state`, which docs/protocol.md explains. */

import type * as protocol from "../../../web/static/protocol.js";

export interface Space {
  id: string;
  x: number;
  y: number;
  links: string[];
}

export interface House {
  id: string;
  name: string;
  colour: string;
  corner: string;
}

export interface Detention {
  id: string;
  name: string;
  label: string;
  rolls: number[] | null;
  gate: string;
}

export interface Board {
  columns: number;
  rows: number;
  spaces: (Space & { kind: string })[];
  hall: Space;
  houses: House[];
  detentions: Detention[];
}

export interface Card {
  id: string;
  kind: string;
  name: string;
  text: string;
  flavour: string;
  effect: string;
}

export interface Components extends protocol.Components {
  board: Board;
  categories: { id: string; name: string }[];
  charms: { id: string; name: string; sign: string }[];
  spells: Card[];
  curses: Card[];
}

export interface Player {
  seat: number;
  house: string;
  place: string;
  came_from: string | null;
  charms: string[];
  score: number;
  target: number;
  side_score: number | null;
  spells: number;
  roll: number | null;
  turns_to_miss: number;
  detention: { rolls: number[]; tries: number } | null;
}

export interface Question {
  number: number;
  seat: number;
  category: string | null;
  text: string;
  final: boolean;
  choices: string[];
  challenger: number | null;
  replies: { seat: number; verdict: "right" | "allowed" | "wrong" | "vague" | "silent" }[];
  answer: string | null;
}

export interface State extends protocol.State {
  players: Player[];
  hand: string[];
  last_move: { seat: number; start: string } | null;
  question: Question | null;
  previous_question: Question | null;
}

/** The events that are acted out. The page is sent other kinds too. */
export type GameEvent =
  | { kind: "rolled"; seat: number; die: number }
  | { kind: "moved" | "sent"; seat: number; to: string; spaces?: number }
  | { kind: "spell_cast"; seat: number; card: string; target: number | null }
  | { kind: "spell_backfired" | "curse_drawn"; seat: number; card: string }
  | { kind: "hermione_called"; seat: number }
  | { kind: "charms_drawn"; seat: number; charms: string[] }
  | { kind: "question_read" | "appeal_heard" }
  | { kind: "answered"; seat: number; typed: string | null; verdict: "right" | "vague" | "wrong" }
  | { kind: "answer_revealed"; answer: string }
  | { kind: "side_answers_marked"; right: number[]; wrong: number[] };

export interface Now extends Omit<protocol.Now, "state" | "news"> {
  state: State;
  news: GameEvent[];
}

export type View = (now: Now) => void;
