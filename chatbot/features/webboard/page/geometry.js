// Where things are on the board, in units of which a checker is 96 wide.
//
// Points are numbered as the bottom player numbers them. An upright screen has the trays above and
// below the board, so that the points get all of its width.

import { BAR, OFF } from "./draft.js";

export const CHECKER = 96;
const RAIL = 54;
const EDGE = 14;
const BAR_WIDTH = 92;
const TRAY = 104;
const LEAST_FIELD = 1090;
const MOST_FIELD = 1460;

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Geometry {
  /**
   * @param {number} aspect The width of the space, divided by its height.
   * @param {boolean} isFlipped
   * @param {number[]} facing
   */
  constructor(aspect, isFlipped, facing) {
    this.isFlipped = isFlipped;
    this.facing = facing;
    this.isUpright = aspect < 0.98;
    this.isHomeAcross = facing[1] !== 24;
    const gutter = this.isUpright ? 0 : TRAY;
    this.left = EDGE + (this.isHomeAcross ? gutter : 0);
    this.top = RAIL + (this.isUpright ? TRAY : 0);
    const frame = this.left + BAR_WIDTH + gutter + EDGE;
    const leastHeight = LEAST_FIELD + 2 * this.top;
    this.pitch = Math.round(clamp((leastHeight * aspect - frame) / 12, 100, 118));
    this.width = frame + 12 * this.pitch;
    this.field = Math.round(clamp(this.width / aspect - 2 * this.top, LEAST_FIELD, MOST_FIELD));
    this.height = this.field + 2 * this.top;
    this.middle = this.height / 2;
    this.bar = this.#x(this.left + 6 * this.pitch + BAR_WIDTH / 2);
    /** The most checkers that are drawn on a point. The last of a taller stack has the count. */
    this.stack = Math.floor((this.field - 130) / 2 / CHECKER);
    this.pointLength = Math.min(this.stack * CHECKER - 20, this.field * 0.41);
  }

  /** @param {number} point */
  column(point) {
    const place = point > 12 ? point - 13 : 12 - point;
    return this.#x(this.left + (place + 0.5) * this.pitch + (place > 5 ? BAR_WIDTH : 0));
  }

  /** The place at a distance from the rail, along a point. @param {number} point */
  along(point, distance = 0) {
    const y = point > 12 ? this.top + distance : this.height - this.top - distance;
    return { x: this.column(point), y };
  }

  /** Half 0 has the bottom player's home. @param {number} half @returns {Box} */
  half(half) {
    const start = this.left + (half ? 0 : 6 * this.pitch + BAR_WIDTH);
    return this.#box(start, this.top, 6 * this.pitch, this.field);
  }

  /** @param {Side} side @returns {Box} */
  tray(side) {
    const isAcross = side === 1 && this.isHomeAcross;
    if (this.isUpright) {
      const { x, width } = this.half(Number(isAcross));
      return { x, y: side ? EDGE : this.height - TRAY, width, height: TRAY - EDGE };
    }
    const length = this.field / 2 - 65;
    const y = side ? this.top : this.height - this.top - length;
    return this.#box(isAcross ? EDGE : this.width - TRAY, y, TRAY - EDGE, length);
  }

  /** The area that answers a tap on one of the bottom player's points. @param {number} point */
  target(point) {
    if (point === OFF) {
      const { x, y, width, height } = this.tray(0);
      return { x, y, width, height: height + EDGE };
    }
    if (point === BAR) {
      return { x: this.bar - BAR_WIDTH / 2, y: this.top, width: BAR_WIDTH, height: this.field };
    }
    const y = point > 12 ? this.top - RAIL : this.middle;
    const x = this.column(point) - this.pitch / 2;
    return { x, y, width: this.pitch, height: this.field / 2 + RAIL };
  }

  /**
   * The centre of a checker, given by its side's own number for the point.
   * @param {Side} side
   * @param {number} point
   * @param {number} below How many checkers are under it.
   * @returns {Spot}
   */
  spot(side, point, below) {
    if (point === OFF) {
      const { x, y, width, height } = this.tray(side);
      const share = (below + 0.5) / 15;
      if (this.isUpright) {
        const isFromLeft = (side === 1 && this.isHomeAcross) !== this.isFlipped;
        return { x: x + width * (isFromLeft ? share : 1 - share), y: y + height / 2 };
      }
      return { x: x + width / 2, y: y + height * (side ? share : 1 - share) };
    }
    if (point === BAR) {
      const distance = 130 + CHECKER * Math.min(below, this.capacity(BAR) - 1);
      return { x: this.bar, y: this.middle + (side ? distance : -distance) };
    }
    const distance = CHECKER * (Math.min(below, this.stack - 1) + 0.5) + 2;
    return this.along(side ? this.facing[point] : point, distance);
  }

  /** @param {number} point */
  capacity(point) {
    return point === OFF ? 15 : point === BAR ? this.stack - 2 : this.stack;
  }

  /** @param {Cube} cube @param {Side} doubler @returns {Spot} */
  cube({ owner, isOffered }, doubler) {
    if (isOffered) {
      return this.dice(doubler ? 0 : 1);
    }
    const distance = owner === null ? 0 : this.field / 2 - 46;
    return { x: this.bar, y: this.middle + (owner ? -distance : distance) };
  }

  /** The middle of the half in which a side throws. @param {Side} side @returns {Spot} */
  dice(side) {
    const { x, width } = this.half(side);
    return { x: x + width / 2, y: this.middle };
  }

  /** @param {number} x */
  #x(x) {
    return this.isFlipped ? this.width - x : x;
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height */
  #box(x, y, width, height) {
    return { x: Math.min(this.#x(x), this.#x(x + width)), y, width, height };
  }
}
