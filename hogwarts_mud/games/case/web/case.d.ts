/** A case's own fields of `components` and `state`, which docs/case.md explains. */

import type * as Page from "../../../web/static/protocol.js";
import type { Card } from "../../mystery/web/mystery.js";

export interface Components extends Page.Components {
  cards: Card[];
  rivals: { seat: number; name: string; cards: number }[];
}

export interface Hunch {
  asker: number;
  cards: string[];
  passed: number[];
  shower: number | null;
  seen: string | null;
}

export interface Verdict {
  solution: string[];
  accused: string[];
  mistakes: string[];
  steps: string[];
}

export interface State extends Page.State {
  level: number;
  advice: string;
  hand: string[];
  record: Hunch[];
  marks: Record<string, string>;
  verdict: Verdict | null;
}
