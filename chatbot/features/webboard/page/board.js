// Drawing a picture on the board. Only what has changed is drawn again.

import { byId, fill, svg } from "./dom.js";
import { BAR, OFF } from "./draft.js";
import { Geometry } from "./geometry.js";
import * as pieces from "./pieces.js";
import { pointName, word } from "./words.js";

/** @type {Side[]} */
const SIDES = [0, 1];
const POINTS = Array.from({ length: BAR + 1 }, (_, point) => point);

/** The number that is shown for one of the bottom player's points. @param {number} point */
function numberOf(point, /** @type {Picture} */ { numberedFor, state }) {
  return numberedFor && point !== OFF && point !== BAR ? state.facing[point] : point;
}

export class Board {
  element = /** @type {SVGSVGElement} */ (svg("svg", { role: "group" }));
  /** The buttons, by the bottom player's number for each point. */
  points = POINTS.map((point) => svg("g", { "data-point": point, role: "button" }));
  /** @type {Picture | null} */
  picture = null;
  geometry = new Geometry(1, false, []);
  isFlipped = false;
  /** The point whose top checker is being dragged, and so is not drawn there. */
  lifted = -1;
  dice = svg("g", { role: "img" });
  cube = svg("g", { role: "img" });
  dragged = svg("g", { "aria-hidden": "true" });
  #ground = svg("g", { "aria-hidden": "true" });
  #stacks = SIDES.map(() => POINTS.map(() => svg("g")));
  #checkers = svg("g", { "aria-hidden": "true" }, ...this.#stacks.flat());
  #marks = svg("g", { "aria-hidden": "true" });
  #arrows = svg("g", { "aria-hidden": "true" });

  constructor() {
    const inOrderOfPlay = [...this.points].reverse();
    const over = [this.cube, this.dice, this.#checkers, this.#arrows, this.#marks, this.dragged];
    this.element.append(this.#ground, ...inOrderOfPlay, svg("g", { class: "pieces" }, ...over));
    byId("board").prepend(this.element);
    new ResizeObserver(() => this.redraw()).observe(byId("board"));
  }

  redraw() {
    if (this.picture) {
      this.draw(this.picture);
    }
  }

  /** @param {Picture} picture */
  draw(picture) {
    this.picture = picture;
    const { clientWidth, clientHeight } = byId("board");
    const aspect = clientWidth / clientHeight || 1;
    this.geometry = new Geometry(aspect, this.isFlipped, picture.state.facing);
    const { geometry } = this;
    const layout = JSON.stringify(geometry);
    this.element.ariaLabel = word("board");
    fill(this.#ground, layout, () => {
      this.element.setAttribute("viewBox", `0 0 ${geometry.width} ${geometry.height}`);
      return pieces.emptyBoard(geometry);
    });
    for (const point of POINTS) {
      const label = numberOf(point, picture);
      fill(this.points[point], [layout, label], () => [
        svg("rect", { class: "target", ...geometry.target(point), rx: 10 }),
        ...(point === OFF || point === BAR ? [] : pieces.triangle(geometry, point, label)),
      ]);
      this.#describe(point, picture);
      for (const side of SIDES) {
        const count = picture.checkers[side][point] - Number(!side && point === this.lifted);
        const { colour } = picture.state.players[side];
        const stack = () => this.#stack(side, point, count, colour);
        fill(this.#stacks[side][point], [layout, count, colour], stack);
      }
    }
    this.#drawMarks(picture, layout);
    this.#drawArrows(picture);
    this.#drawDiceAndCube(picture, layout);
  }

  /**
   * The top checker of a stack, which is raised over all others.
   * @param {Side} side
   * @param {number} point
   */
  raise(side, point) {
    this.#checkers.append(this.#stacks[side][point]);
    return this.#stacks[side][point].lastElementChild?.firstElementChild;
  }

  /** @param {Side} side @param {number} point @param {number} count @param {number} colour */
  #stack(side, point, count, colour) {
    const drawn = Math.min(count, this.geometry.capacity(point));
    return Array.from({ length: drawn }, (_, below) => {
      const spot = this.geometry.spot(side, point, below);
      if (point === OFF) {
        return pieces.slab(spot, colour, this.geometry.tray(side));
      }
      return pieces.checker(spot, colour, count > drawn && below === drawn - 1 ? count : 0);
    });
  }

  /** @param {number} point @param {Picture} picture */
  #describe(point, picture) {
    const { state, checkers, movable, picked, reachable } = picture;
    const button = this.points[point];
    const marks = {
      movable: picked === null && movable.includes(point),
      picked: picked === point,
      reachable: reachable.has(point),
    };
    const isOnBoard = point !== OFF && point !== BAR;
    const counts = [checkers[0][point], checkers[1][isOnBoard ? state.facing[point] : point]];
    const held = SIDES.filter((side) => counts[side]);
    const facts = held.map((side) => `${state.players[side].name} ${counts[side]}`);
    const active = [];
    for (const [name, applies] of Object.entries(marks)) {
      button.toggleAttribute(`data-${name}`, applies);
      active.push(...(applies ? [word(name)] : []));
    }
    const said = [...(held.length ? facts : [word("empty")]), ...active];
    button.ariaLabel = `${pointName(numberOf(point, picture))}: ${said.join(", ")}`;
    button.setAttribute("tabindex", active.length ? "0" : "-1");
  }

  /** @param {Picture} picture @param {string} layout */
  #drawMarks({ checkers, trail, arrows, movable, picked, reachable }, layout) {
    const { geometry, lifted } = this;
    /** @type {[Spot, string, number?][]} */
    const rings = [];
    /** @param {Side} side @param {number} point @param {number} offset */
    const top = (side, point, offset = 0) =>
      geometry.spot(side, point, checkers[side][point] - 1 + offset);
    if (trail?.steps && trail.side !== undefined) {
      const arrivals = POINTS.map(() => 0);
      for (const [source, target] of trail.steps) {
        arrivals[source] -= 1;
        arrivals[target] += 1;
      }
      for (const point of POINTS.slice(1)) {
        for (let each = 0; each < arrivals[point]; each++) {
          rings.push([top(trail.side, point, -each), "trail"]);
        }
        for (let each = 0; !arrows && each < -arrivals[point]; each++) {
          rings.push([top(trail.side, point, each + 1), "trail left", 14]);
        }
      }
    }
    for (const point of picked === null ? movable : lifted < 0 ? [picked] : []) {
      rings.push([top(0, point), picked === null ? "movable" : "picked"]);
    }
    for (const [point, path] of reachable) {
      if (point !== OFF) {
        const isFar = path.length > 1;
        rings.push([top(0, point, 1), isFar ? "landing far" : "landing", isFar ? 38 : 28]);
      }
    }
    fill(this.#marks, [layout, rings], () => rings.map((each) => pieces.ring(...each)));
  }

  /** Each leads from where a checker stood to where it stands. @param {Picture} picture */
  #drawArrows({ checkers, trail, arrows = [] }) {
    const side = trail?.side ?? 0;
    const counts = [...checkers[side]];
    const ends = arrows.toReversed().map(([source, target]) => {
      const to = this.geometry.spot(side, target, Math.max(--counts[target], 0));
      const below = Math.max(counts[source]++, 0);
      const isCovered = below >= this.geometry.capacity(source);
      return { from: this.geometry.spot(side, source, below), to, isCovered };
    });
    fill(this.#arrows, ends, () => ends.map(pieces.arrow));
  }

  /** @param {Picture} picture @param {string} layout */
  #drawDiceAndCube({ state, throws, cube }, layout) {
    const { geometry } = this;
    const current = throws.find((thrown) => !thrown.isPast);
    fill(this.dice, [layout, throws], () =>
      throws.flatMap((thrown) => {
        const { colour } = state.players[thrown.side];
        return pieces.dice(geometry.dice(thrown.side), thrown, colour);
      }),
    );
    this.dice.ariaLabel = word("dice", current?.faces.join(", ") ?? "–");
    fill(this.cube, [layout, cube], () =>
      cube ? [pieces.cube(geometry.cube(cube, state.mover), cube)] : [],
    );
    const owner = cube && cube.owner !== null ? `, ${state.players[cube.owner].name}` : "";
    this.cube.ariaLabel = word("cube", cube?.value) + owner;
    this.cube.ariaHidden = String(!cube);
  }
}
