// Finding the way through a match's decisions, of both players or of one.

export class Outline {
  /** @param {Mark[]} marks @param {Side | null} whose */
  constructor(marks, whose) {
    this.marks = marks;
    this.whose = whose;
  }

  /** @param {number} index */
  fits(index, mustBeError = false) {
    const [, seat, grade] = this.marks[index];
    return (this.whose ?? seat) === seat && (grade !== "" || !mustBeError);
  }

  /** The next decision that fits, forwards or back. @param {number} index @param {number} step */
  neighbour(index, step, mustBeError = false) {
    for (let at = index + step; at >= 0 && at < this.marks.length; at += step) {
      if (this.fits(at, mustBeError)) {
        return at;
      }
    }
    return null;
  }

  /** The decision that fits at an index, or else the next, or else the last. @param {number} index */
  nearest(index) {
    const at = Math.min(Math.max(index, 0), this.marks.length - 1);
    return this.neighbour(at - 1, 1) ?? this.neighbour(at, -1) ?? at;
  }

  get errors() {
    return [...this.marks.keys()].filter((index) => this.fits(index, true));
  }
}
