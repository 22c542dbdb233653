// The shapes on the board: checkers, dice, the cube and the board itself.

import { svg } from "./dom.js";
import { CHECKER } from "./geometry.js";

const DIE = 120;
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/** @param {Spot} spot @param {string} kind @param {(Node | string)[]} children */
function placed({ x, y }, kind, ...children) {
  // The inner group can be animated without losing its place.
  const inner = svg("g", { class: kind }, ...children);
  return svg("g", { transform: `translate(${x} ${y})` }, inner);
}

/** @param {number} width @param {number} height @param {number} rx */
function centred(width, height, rx, kind = "face") {
  return svg("rect", { class: kind, x: -width / 2, y: -height / 2, width, height, rx });
}

/** @param {Spot} spot @param {number} colour @param {number} count Shown on it, unless zero. */
export function checker(spot, colour, count = 0) {
  const r = CHECKER / 2 - 2;
  return placed(
    spot,
    `checker colour-${colour}`,
    svg("circle", { class: "shadow", r: r + 2, cy: 4 }),
    svg("circle", { class: "face", r }),
    count ? svg("text", {}, String(count)) : svg("circle", { class: "groove", r: r * 0.62 }),
    svg("circle", { class: "gloss", r }),
  );
}

/**
 * A checker that lies on its edge in a tray.
 * @param {Spot} spot
 * @param {number} colour
 * @param {Box} tray
 */
export function slab(spot, colour, { width, height }) {
  const isAlong = width > height;
  const shape = isAlong
    ? centred(width / 15 - 5, height - 12, 8)
    : centred(width - 12, height / 15 - 5, 8);
  return placed(spot, `checker colour-${colour}`, shape);
}

/** @param {Spot} spot @param {string} kind */
export function ring(spot, kind, r = CHECKER / 2 - 3) {
  return placed(spot, `ring ${kind}`, svg("circle", { r }));
}

/**
 * It ends just inside the checker that has arrived, and does not hide the count of a tall stack.
 * @param {{from: Spot, to: Spot, isCovered: boolean}} ends
 */
export function arrow({ from, to, isCovered }) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const tip = Math.hypot(dx, dy) - CHECKER / 4;
  const [tail, neck] = [isCovered ? CHECKER / 3 : 0, tip - 44];
  const d = `M${tail} -7H${neck}V-24L${tip} 0L${neck} 24V7H${tail}z`;
  const transform = `translate(${from.x} ${from.y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
  return svg("path", { class: "arrow", d, transform });
}

/** @param {Spot} centre @param {Throw} thrown @param {number} colour */
export function dice(centre, { faces, used, isPast }, colour) {
  const left = [...used];
  return faces.map((face, place) => {
    const isUsed = left.includes(face) && left.splice(left.indexOf(face), 1).length > 0;
    const pips = [...PIPS[face - 1]].map(Number).map((at) => {
      const [cx, cy] = [(at % 3) - 1, Math.floor(at / 3) - 1].map((each) => each * 31);
      return svg("circle", { class: "pip", cx, cy, r: 11.5 });
    });
    const x = centre.x + (place - (faces.length - 1) / 2) * DIE * (isPast ? 0.75 : 1.15);
    const kind = `die colour-${colour} ${isPast ? "past" : isUsed ? "used" : ""}`;
    return placed({ x, y: centre.y }, kind, centred(DIE, DIE, 20), ...pips);
  });
}

/** @param {Spot} spot @param {Cube} cube */
export function cube(spot, { value, isOffered }) {
  const number = svg("text", { "font-size": value > 99 ? 36 : 52 }, String(value));
  return placed(spot, `cube ${isOffered ? "offered" : ""}`, centred(78, 78, 14), number);
}

/**
 * @param {import("./geometry.js").Geometry} geometry
 * @param {number} point
 * @param {number} label The number that is written beside it.
 */
export function triangle(geometry, point, label) {
  const [base, tip] = [geometry.along(point), geometry.along(point, geometry.pointLength)];
  const half = geometry.pitch / 2 - 3;
  const d = `M${base.x - half} ${base.y}h${2 * half}L${tip.x} ${tip.y}z`;
  const number = svg("text", geometry.along(point, -27), String(label));
  return [svg("path", { class: `triangle shade-${point % 2}`, d }), number];
}

/** @param {import("./geometry.js").Geometry} geometry */
export function emptyBoard(geometry) {
  const { width, height } = geometry;
  /** @param {string} id @param {object} shape @param {[number, string][]} stops */
  const gradient = (id, shape, stops) =>
    svg(
      "radialGradient",
      { id, ...shape },
      ...stops.map(([offset, colour]) => svg("stop", { offset, "stop-color": colour })),
    );
  const gloss = gradient("gloss", { cx: 0.35, cy: 0.25, r: 0.85 }, [
    [0, "#ffffff38"],
    [0.55, "#ffffff00"],
    [1, "#00000030"],
  ]);
  const light = gradient("light", { r: 0.8 }, [
    [0, "#ffffff14"],
    [1, "#00000038"],
  ]);
  const halves = [0, 1].map((half) => geometry.half(half));
  return [
    svg("defs", {}, gloss, light),
    svg("rect", { class: "frame", width, height, rx: 22 }),
    ...halves.map((box) => svg("rect", { class: "field", ...box })),
    ...halves.map((box) => svg("rect", { class: "light", ...box })),
    svg("rect", { class: "tray", ...geometry.tray(0), rx: 10 }),
    svg("rect", { class: "tray", ...geometry.tray(1), rx: 10 }),
  ];
}
