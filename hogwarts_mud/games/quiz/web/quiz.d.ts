import type * as protocol from "../../../web/static/protocol.js";

export interface State extends protocol.State {
  questions: number;
  quizmaster: number | null;
  players: number;
  question: {
    number: number;
    category: string | null;
    text: string;
    choices: string[];
    players: number;
    answer: string | null;
  } | null;
  answers_in: number[];
  verdicts: { seat: number; verdict: "right" | "wrong" }[];
  scores: { place: number; seat: number; total: number; points: number }[];
}

export interface Now extends Omit<protocol.Now, "state"> {
  state: State;
}
