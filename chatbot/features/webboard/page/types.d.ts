// What the server sends. `views/` and `connection.py` write these.

/** 0 is at the bottom of the page, and 1 at the top. */
type Side = 0 | 1;
/** Each side's 26 counts, in its own numbers: off, the points 1 to 24, and the bar. */
type Checkers = [number[], number[]];
type Step = [source: number, target: number, die: number, hits: number, leadsTo?: number];
/** The steps that lead on from each draft. Node 0 is a complete play, and the last is the start. */
type StepGraph = Step[][];
type Move = [source: number, die: number];

type Span = { kind: string; text: string };
type Button = { label: string; data: string; style: string };
type Player = { name: string; colour: number; score: string; rating: string };
type Cube = { value: number; owner: Side | null; isOffered: boolean };
type Clock = { allowance: number; deadline: number | null; warning: number; reserves: number[] };

/** Who sits where, which is all that the board needs to know of a match. */
interface Seating {
  players: [Player, Player];
  /** The other side's number for each of one side's points. */
  facing: number[];
  mover: Side;
  /** Who must decide or, at the end, who won. */
  actor: Side | null;
}

interface State extends Seating {
  match: number;
  key: string;
  decision: number;
  title: string;
  isSeated: boolean;
  /** Whether the players leave between their turns. */
  isSlow: boolean;
  isOver: boolean;
  checkers: Checkers;
  dice: number[];
  cube: Cube | null;
  clock: Clock | null;
  /** The stored draft, or null if the viewer is not to play a roll. */
  draft: Move[] | null;
  /** The viewer's play that the tutor is holding, which `checkers` does not include. */
  held: Step[];
  /** Whether the prompt is the tutor's verdict on a play or a cube decision. */
  isBlunder: boolean;
  awaitsShowing: boolean;
  prompt: Span[];
  controls: Button[];
  answers: Button[];
  menu: Button[];
  /** The key of the rematch, once it has begun. */
  rematch: string | null;
  /** The relative address of the match's study, once it is over. */
  study: string | null;
}

interface Entry {
  number: number;
  kind: string;
  text: Span[];
  side?: Side;
  dice?: number[];
  steps?: Step[];
  isForced?: boolean;
}

type Look = { language: string; theme: string; flip: boolean };
type Words = Record<"labels" | "themes" | "languages", Record<string, string>>;
type Reply = { text: Span[]; keyboard: Button[][]; picture: string | null; altText: string };

interface Listed {
  match: number;
  key: string;
  opponent: string;
  score: string;
  title: string;
  isMyTurn: boolean;
}

interface Message {
  now?: number;
  token?: string | null;
  version?: string;
  look?: Look;
  words?: Words;
  state?: State;
  log?: Entry[];
  steps?: StepGraph;
  matches?: Listed[] | null;
  reply?: Reply;
  answered?: string;
  refusal?: Span[] | null;
  isWaiting?: boolean;
  refused?: string;
  isTemporary?: boolean;
}

// What the scripts pass to each other.

type Spot = { x: number; y: number };
type Box = Spot & { width: number; height: number };
type Throw = { side: Side; faces: number[]; used: number[]; isPast?: boolean };

/** All that the board shows at one moment. */
interface Picture {
  state: Seating;
  checkers: Checkers;
  cube: Cube | null;
  throws: Throw[];
  /** The last play, if it is to be marked. */
  trail: Pick<Entry, "side" | "steps"> | null;
  /** Arrows for that play, each from one of its side's points to another. */
  arrows?: [source: number, target: number][];
  /** Whose numbers are written on the points, if not the bottom player's. */
  numberedFor?: Side;
  movable: number[];
  picked: number | null;
  reachable: Map<number, Step[]>;
}

interface Control {
  label: string;
  style: string;
  isEnabled: boolean;
  /** Whether a press cannot be taken back, and so must not be made by accident. */
  isWeighty?: boolean;
  act(): void;
}

interface Window {
  TelegramWebviewProxy?: { postEvent(name: string, json: string): void };
}
