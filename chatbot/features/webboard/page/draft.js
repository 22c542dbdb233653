// The steps made so far in this turn. It knows no rules, only the steps that the server allows.

export const OFF = 0;
export const BAR = 25;

/**
 * @param {Checkers} before
 * @param {Side} side
 * @param {Step[]} steps
 * @param {number[]} facing
 * @returns {Checkers}
 */
export function afterSteps(before, side, steps, facing) {
  const mine = [...before[side]];
  const theirs = [...before[1 - side]];
  for (const [source, target, , hits] of steps) {
    mine[source] -= 1;
    mine[target] += 1;
    theirs[facing[target]] -= hits;
    theirs[BAR] += hits;
  }
  return side ? [theirs, mine] : [mine, theirs];
}

/** Fewer steps are better, then fewer hits on the way, and then lower dice. @param {Step[]} path */
function cost(path) {
  const hits = path.reduce((sum, step) => sum + step[3], 0);
  return path.length * 1000 + hits * 100 + path.reduce((sum, step) => sum + step[2], 0);
}

export class Draft {
  /** The steps of each tap, since Undo takes back a whole tap. @type {Step[][]} */
  taps = [];

  /** @param {StepGraph} graph */
  constructor(graph) {
    this.graph = graph;
  }

  get steps() {
    return this.taps.flat();
  }

  get next() {
    return this.graph[this.steps.at(-1)?.[4] ?? this.graph.length - 1];
  }

  get isComplete() {
    return this.next.length === 0;
  }

  /** The dice to draw as used: all of them once the play is complete. @param {number[]} dice */
  used(dice) {
    return this.isComplete ? dice : this.steps.map((step) => step[2]);
  }

  get sources() {
    return [...new Set(this.next.map(([source]) => source))];
  }

  /** The steps as the server reads them. */
  get written() {
    return this.steps.map(([source, , die]) => `${source}-${die}`).join(" ");
  }

  /** Take over the draft that the server has. @param {Move[]} moves */
  replace(moves) {
    this.taps = [];
    for (const [source, die] of moves) {
      const step = this.next.find((each) => each[0] === source && each[2] === die);
      if (!step) {
        return;
      }
      this.taps.push([step]);
    }
  }

  /** The best path to each point that one checker can reach. @param {number} source */
  reach(source) {
    /** @type {Map<number, Step[]>} */
    const paths = new Map();
    /** @param {number} point @param {Step[]} choices @param {Step[]} before */
    const follow = (point, choices, before) => {
      for (const step of choices.filter((each) => each[0] === point)) {
        const path = [...before, step];
        const known = paths.get(step[1]);
        if (!known || cost(path) < cost(known)) {
          paths.set(step[1], path);
        }
        follow(step[1], this.#after(step), path);
      }
    };
    follow(source, this.next, []);
    return paths;
  }

  /** The step by the highest die that a checker can play. @param {number} source */
  usual(source) {
    const single = [...this.reach(source).values()].filter((path) => path.length === 1);
    return single.sort(([one], [other]) => other[2] - one[2])[0];
  }

  /** Two steps that both land on a point, if there are any. @param {number} point */
  making(point) {
    for (const first of this.next.filter((each) => each[1] === point)) {
      const second = this.#after(first).find((each) => each[1] === point);
      if (second) {
        return [first, second];
      }
    }
    return undefined;
  }

  /** @param {Step} step */
  #after(step) {
    return this.graph[step[4] ?? 0];
  }
}
