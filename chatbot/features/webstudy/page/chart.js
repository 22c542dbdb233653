// The chart of winning chances, on which a tap or a drag leads to a decision.

import { byId, fill, svg } from "../../webboard/page/dom.js";

const MARGIN = 7;
/** A tap within this many pixels of an error's dot is meant for it. */
const REACH = { mouse: 7, finger: 16 };
const DRAG_DISTANCE = 6;
const RADIUS = { "": 0, doubtful: 2, error: 3, blunder: 4 };

/** @typedef {import("./outline.js").Outline} Outline */

export class Chart {
  #element = byId("chart");
  #course = svg("g");
  #cursor = svg("path", { class: "cursor" });
  /** @type {[outline: Outline, index: number, bottom: Side] | null} */
  #shown = null;

  /** @param {(index: number) => void} goTo */
  constructor(goTo) {
    const element = this.#element;
    element.append(svg("svg", { "aria-hidden": "true" }, this.#course, this.#cursor));
    new ResizeObserver(() => this.#shown && this.draw(...this.#shown)).observe(element);
    /** Where the pointer went down, until it is dragged. */
    let start = 0;
    element.addEventListener("pointerdown", (event) => {
      if (!event.button) {
        element.setPointerCapture(event.pointerId);
        start = event.clientX;
        goTo(this.#indexAt(event, event.pointerType === "mouse" ? REACH.mouse : REACH.finger));
      }
    });
    element.addEventListener("pointermove", (event) => {
      const isHeld = element.hasPointerCapture(event.pointerId);
      if (isHeld && Math.abs(event.clientX - start) > DRAG_DISTANCE) {
        start = Infinity;
        goTo(this.#indexAt(event, 0));
      }
    });
  }

  /**
   * @param {Outline} outline
   * @param {number} index
   * @param {Side} bottom The seat whose chances rise from the bottom.
   */
  draw(outline, index, bottom) {
    this.#shown = [outline, index, bottom];
    const { clientWidth: width, clientHeight: height } = this.#element;
    fill(this.#course, [width, height, outline.whose, bottom], () => this.#drawn(outline, bottom));
    this.#cursor.setAttribute("d", `M${this.#spot(index).x} 0v${height}`);
    this.#element.ariaValueMax = String(outline.marks.length);
    this.#element.ariaValueNow = String(index + 1);
  }

  /** @param {Outline} outline @param {Side} bottom */
  #drawn({ marks, errors }, bottom) {
    const { clientWidth: width, clientHeight: height } = this.#element;
    const spots = marks.map((_, index) => this.#spot(index));
    const line = `M0 ${spots[0].y}${spots.map(({ x, y }) => `L${x} ${y}`).join("")}H${width}`;
    const starts = [...marks.keys()].filter((at) => at && marks[at][0] !== marks[at - 1][0]);
    const partings = starts.map((at) => `M${(spots[at - 1].x + spots[at].x) / 2} 0v${height}`);
    const dots = errors.map((at) => ({ at, grade: marks[at][2] }));
    return [
      svg("path", { class: `share colour-${1 - bottom}`, d: `${line}V0H0z` }),
      svg("path", { class: `share colour-${bottom}`, d: `${line}V${height}H0z` }),
      svg("path", { class: "even", d: `M0 ${height / 2}h${width}` }),
      svg("path", { class: "partings", d: partings.join("") }),
      ...dots
        .sort((one, other) => RADIUS[one.grade] - RADIUS[other.grade])
        .map(({ at, grade }) =>
          svg("circle", { class: grade, cx: spots[at].x, cy: spots[at].y, r: RADIUS[grade] }),
        ),
    ];
  }

  /** @param {number} index @returns {Spot} */
  #spot(index) {
    const { clientWidth: width, clientHeight: height } = this.#element;
    const marks = this.#shown?.[0].marks ?? [];
    const chance = marks[index][3];
    return {
      x: MARGIN + ((width - 2 * MARGIN) * (index + 0.5)) / marks.length,
      y: MARGIN / 2 + (height - MARGIN) * (this.#shown?.[2] ? chance : 1 - chance),
    };
  }

  /** @param {PointerEvent} event @param {number} reach */
  #indexAt({ clientX, clientY }, reach) {
    const { left, top, width } = this.#element.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    const outline = /** @type {Outline} */ (this.#shown?.[0]);
    const [nearest] = outline.errors
      .map((at) => ({ at, distance: Math.hypot(this.#spot(at).x - x, this.#spot(at).y - y) }))
      .sort((one, other) => one.distance - other.distance);
    const under = Math.floor(((x - MARGIN) / (width - 2 * MARGIN)) * outline.marks.length);
    return nearest?.distance < reach ? nearest.at : outline.nearest(under);
  }
}
