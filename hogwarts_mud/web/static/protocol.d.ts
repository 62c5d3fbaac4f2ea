/** The objects that a page is sent, which docs/protocol.md explains, and what is made of them. */

/** A line is spans, and a span is its text and the words of its style. */
export type Line = [text: string, style: string][];

export interface GameInfo {
  key: string;
  title: string;
  briefing: string;
  seats: [fewest: number, most: number];
  levels: string[];
  options: {
    name: string;
    purpose: string;
    values: string[];
    meanings: Record<string, string>;
    per_seat: boolean;
    /** Null if it depends on who plays. */
    usual: string | null;
  }[];
  has_tutorial: boolean;
  bots_play: boolean;
  /** It is for one person, and is left out of the lists of games. */
  is_solo: boolean;
  has_review: boolean;
  /** Each round is one question, which everyone answers. */
  all_at_once: boolean;
  takes_packs: boolean;
  cover: string;
  board: { module: string; preload: string[]; styles: string[] } | null;
}

export interface Welcome {
  type: "welcome";
  version: string;
  name: string;
  /** What keeps one out. While anything does, nothing after `line_length` is sent. */
  door: "banned" | "accounts" | "members" | null;
  takes_passwords: boolean;
  line_length: number;
  motd: string;
  games: GameInfo[];
  /** 0 seconds for a decision is no limit. */
  paces: Record<string, Record<"decision_seconds" | "window_seconds" | "pause_seconds", number>>;
  usual: { pace: string; bots: number; level: string };
  gestures: string[];
  rooms: {
    id: string;
    name: string;
    label: string;
    place: [x: number, y: number] | null;
    exits: Record<string, string>;
  }[];
}

export interface ListedSeat {
  name: string;
  bot: string | null;
  members: string[];
  program?: true;
}

export interface ListedTable {
  id: number;
  game: string;
  title: string;
  pace: string;
  pack: string | null;
  options: Record<string, string[]>;
  private: boolean;
  watchable: boolean;
  rated: boolean;
  round: number | null;
  paused: boolean;
  free: number;
  seats: ListedSeat[];
  command: string | null;
}

export interface Table extends ListedTable {
  seats: (ListedSeat & {
    options: Record<string, string>;
    away: boolean;
    stand_in: boolean;
    /** If an untimed game waits for this empty seat: until a bot can be called for it. */
    hours_left: number | null;
  })[];
  /** For each option that nobody has chosen, the value that only a lone player would have. */
  only_alone: Record<string, string>;
  started: boolean;
  ended: boolean;
  timed: boolean;
  asking_to_pause: number[];
  seat: number | null;
  host: string | null;
  is_host: boolean;
  /** Before the start: the host will run the game, and not play. */
  host_presides: boolean;
  is_rematch: boolean;
  /** Those who have yet to answer this rematch. */
  awaited: string[];
  is_lesson: boolean;
  is_daily: boolean;
  /** After the end, the rematch that awaits this player. */
  rematch: { from: string; game: string } | null;
  rating: string | null;
  invitation: { link: string; command: string } | null;
}

/** All that one can say under safe talk, and what names are made from. */
export interface SafeTalk {
  phrases: Record<string, string[]>;
  gestures: string[];
  pets: string[];
  teams: string[];
}

export interface Scene {
  type: "scene";
  you: {
    name: string;
    house: string | null;
    only_watches: boolean;
    must_log_in: boolean;
    settings: Record<string, boolean>;
    tells: "all" | "known" | "accounts" | "off";
    safe_talk: SafeTalk | null;
  };
  table: Table | null;
  replay: { id: number; game: string; ended: boolean; watchable: boolean } | null;
}

export interface Castle {
  type: "castle";
  room: {
    id: string;
    name: string;
    description: string;
    things: string[];
    characters: { id: string; name: string }[];
    lying: { id: string; name: string }[];
    carried: { id: string; name: string }[];
    offers: string[];
  };
  people: { name: string; house: string | null; program?: true }[];
  people_count: number;
  tables: ListedTable[];
  tables_count: number;
}

export interface DailyPuzzle {
  game: string;
  about: string;
  practice: string;
  status: "new" | "begun" | "done";
  table: number | null;
  result: string | null;
  solved: boolean;
  points: number;
  streak: { current: number; best: number } | null;
  share: string[];
  players: number;
  board: { place: number; name: string; house: string; result: string }[];
}

/** The `data` of the topic `daily`. */
export interface Daily {
  day: string;
  next_at: number;
  puzzles: DailyPuzzle[];
}

export interface Prompt {
  kind: "decision" | "side" | "confirm" | "password";
  decision: number | null;
  window: boolean;
  /** Whether a side question is open, alone or beside the decision. */
  side: boolean;
  question: string;
  /** An empty command is no move: it is the label alone that matters. */
  options: { command: string; label: string; key: string }[];
  /** The verb for words of one's own, if they are wanted. */
  free_text: string | null;
  seconds: number | null;
}

export interface Decision {
  type: "decision";
  id: number;
  kind: string;
  text: string;
  options: string[];
  seconds: number | null;
  legal: { verb: string; args?: string[][]; free?: boolean }[];
}

export interface GameEvent {
  type: "event";
  seq: number;
  kind: string;
  lines: Line[];
  flow: "opens" | "follows" | "aside";
  [field: string]: unknown;
}

export interface Components {
  type: "components";
  game: string;
}

export interface State {
  type: "state";
  game: string;
  seq: number;
  table: number;
  names: string[];
  /** A node of the last release sends none. */
  programs?: number[];
  seat: number | null;
  round: number;
  turn: number | null;
  over: boolean;
  winner: number | null;
  status: string;
  decision: number | null;
  replay: { viewer: number | string; position: number; length: number; speed: number } | null;
  look?: string[];
  /** A game for one has this. */
  level?: number;
}

export interface Text {
  type: "text";
  text: string;
  lines: Line[];
  asked_for: boolean;
  topic?: string;
  data?: Record<string, unknown>;
}

export interface Refusal {
  type: "error";
  text: string;
  lines: Line[];
  reason: string;
  cause?: string;
}

export type Received =
  | Welcome
  | Scene
  | Castle
  | Decision
  | GameEvent
  | Components
  | State
  | Text
  | Refusal
  | { type: "prompt"; prompt: Prompt | null }
  | { type: "clock"; seconds: number | null }
  | { type: "ready"; answered: number }
  | { type: "recount" }
  | { type: "table"; id: number; resume: string | null }
  | { type: "lineup" | "tip"; lines: Line[] }
  | { type: "farewell"; lines: Line[]; asked_for: boolean; refused: boolean }
  | { type: "remember"; code: string }
  | { type: "export"; data: unknown }
  | { type: "game_over"; id: number }
  | { type: "rewound" | "decision_closed" | "side_question" | "password" };

/** All that the page knows at one moment. */
export interface Now {
  welcome: Welcome;
  scene: Scene;
  castle: Castle | null;
  prompt: Prompt | null;
  /** When the prompt closes, by `Date.now()`. */
  deadline: number | null;
  /** When time runs out for everyone, in a game that is `all_at_once`. */
  commonDeadline: number | null;
  /** The open decision, with its legal commands. */
  decision: Decision | null;
  components: Components | null;
  state: State | null;
  /** The events since the last moment that was shown. It is empty after a catch-up or a jump. */
  news: GameEvent[];
  tip: Line[] | null;
  /** The latest text on each topic, such as `summary`. */
  topics: Record<string, Text | undefined>;
}

/** A part of the page. It is mounted once, and is then shown each moment. */
export type View = (now: Now) => void;

/** What a game's board.js exports. */
export interface BoardModule {
  mount(root: HTMLElement, components: Components): View;
  /** What the menu's "How to play" shows, in place of the rulebook. */
  howToPlay?(components: Components): Element[];
  /** Given a summary's `data`: a picture for the whole game, and one for each seat by its number. */
  summaryPictures?(
    summary: unknown,
    components: Components,
  ): { whole?: Element; seats?: Record<number, Element> };
}
