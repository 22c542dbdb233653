// What the server sends. `views/` writes these. In them, side 0 is the match's first seat.

/** How bad a mistake is, or "" if it is none. */
type Grade = "" | "doubtful" | "error" | "blunder";
/** `chance` is the first seat's, after the decision. */
type Mark = [game: number, seat: Side, grade: Grade, chance: number];

interface Overview {
  language: string;
  words: Words;
  title: string;
  names: [string, string];
  facing: number[];
  chartTitle: string;
  /** Each row has a name, and a figure for each seat. */
  figures: string[][];
  judgedBy: string;
  marks: Mark[];
}

interface Choice {
  label: string;
  steps: Step[];
  arrows: [source: number, target: number][];
  /** The cube as it is drawn with this choice. */
  cube: Cube | null;
  /** Empty if it loses nothing. */
  loss: string;
  chances: [win: string, winGammon: string, loseGammon: string];
  grade: Grade;
  verdict: string;
  reason: Span[];
  /** The page sets this on a play that the reader has tried. */
  isTried?: boolean;
}

interface Decision {
  moment: string;
  question: Span[];
  scores: [string, string];
  checkers: Checkers;
  mover: Side;
  actor: Side;
  dice: number[];
  cube: Cube | null;
  /** The best comes first. The page adds the plays that the reader has tried. */
  options: Choice[];
  /** Which of the options was chosen in the match. */
  played: number;
  canTry: boolean;
  /** The chat command that starts a match against the computer here. */
  command: string;
}

/** `listedAt` is the play's place among the decision's options, if it was one of them. */
type Tried = { option: Choice; listedAt: number | null };
