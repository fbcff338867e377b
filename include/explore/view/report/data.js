// The report's data, as report.hpp writes it. Places are in a slice's window as the unit square.

/**
 * @typedef {[number, number]} Point
 * @typedef {[x: number, y: number, size: number]} View A square, by its lower left corner.
 * @typedef {{path: string, attributes: Record<string, string | number>}} Glyph
 * @typedef {[layer: string, glyph: number, ...lines: number[][]]} Mark A glyph with a path has one point.
 * @typedef {[x: number, y: number, sideX: number, sideY: number, gap: number, ...shift: Point]} Place
 * @typedef {{layer: string, title: string, text: string, swatch: number[]}} Key
 *
 * @typedef {object} Label
 * @property {string} layer
 * @property {string[]} lines
 * @property {string} colour
 * @property {Point} size
 * @property {Place[]} places
 * @property {boolean} area
 * @property {number} clearance
 *
 * @typedef {object} Picture
 * @property {Point} pair
 * @property {boolean[]} whole For each axis, whether it takes only whole values.
 * @property {[Point, Point]} window In raw units.
 * @property {boolean} curved Its formulas are those of a stand-in for the model.
 * @property {string} held
 * @property {View} view
 * @property {View | null} closeUp
 * @property {[right: boolean, top: boolean]} inset The corner for the close-up.
 * @property {number[][][]} areas For each class, its outlines.
 * @property {Mark[]} ground
 * @property {Mark[]} marks
 * @property {Label[]} labels
 * @property {number[]} keys
 * @property {string} nearness A digit for each point of the data.
 * @property {string} regions
 * @property {number} regionCount Before any were left out.
 *
 * @typedef {{title: string, text: string}} Note
 * @typedef {{title: string, unit: string, cells: string[], leading: number | null, summary: string}} Column
 * @typedef {{x: (number | null)[], shown: number, predicted: number}} Dot
 *
 * @typedef {object} RowFacts
 * @property {string} name
 * @property {string} headline
 * @property {string} verdict How close the decision is.
 * @property {string} proof
 * @property {number | null} distance
 * @property {number | null} stays
 * @property {string} distanceText
 * @property {string} staysText
 * @property {string} staysDoubt Its bounds or its error, unless it is exact.
 * @property {number | null} leading The feature that most methods put first.
 * @property {string} support How many do.
 * @property {string} agreement
 * @property {Note[]} notes
 * @property {string[]} values
 * @property {Column[]} columns
 * @property {Picture[]} pictures The default first.
 * @typedef {Dot & RowFacts} Row
 *
 * @typedef {object} Report
 * @property {string} title
 * @property {string} note
 * @property {string} [limits]
 * @property {Note[]} [statuses]
 * @property {string[]} omissions
 * @property {string[]} features
 * @property {{name: string, area: number, dot: number}[]} classes
 * @property {Glyph[]} glyphs
 * @property {Key[]} keys
 * @property {{wrong: number, region: number}} styles
 * @property {number[]} opacities By digit of `nearness`.
 * @property {Dot[]} data
 * @property {number} spacing Each square of this many pixels shows one point of the data. 0 shows all.
 * @property {Row[]} rows May be empty in an audit.
 * @property {import("./audit/data.js").Audit} [audit]
 * @property {unknown[][]} [auditRows]
 *
 * @typedef {{outline: number[], scores: number[][]}} Region
 */

/** @type {Report} */
export const report = JSON.parse(document.getElementById("report")?.textContent ?? "");

/** @type {WeakMap<Picture, Region[]>} */
const unpacked = new WeakMap();

/**
 * Undoes `pack_region` in scene_json.hpp.
 * @param {Picture} picture
 * @returns {Region[]}
 */
export function regionsOf(picture) {
  const known = unpacked.get(picture);
  if (known) return known;
  const text = picture.regions;
  let at = 0;
  const whole = (/** @type {number} */ digits) => {
    let value = 0;
    for (let k = 0; k < digits; ++k)
      value = value * 64 + text.charCodeAt(at++) - 63 + (text[at - 1] === ">" ? 30 : 0);
    return value;
  };
  const bits = new DataView(new ArrayBuffer(4));
  const real = () => {
    bits.setUint32(0, whole(4) * 256);
    return bits.getFloat32(0);
  };
  const regions = [];
  while (at < text.length) {
    const scores = report.classes.map(() => [real(), real(), real()]);
    const outline = [];
    while (text[at] !== " ") outline.push(whole(3) / (64 ** 3 - 1));
    ++at;
    regions.push({ outline, scores });
  }
  unpacked.set(picture, regions);
  return regions;
}

/**
 * Whether a point is inside an odd number of the rings, each a list of x, y, x, y, ...
 * @param {number[][]} rings
 * @param {Point} point
 */
export function encloses(rings, [x, y]) {
  let inside = false;
  for (const ring of rings) {
    for (let a = 0, b = ring.length - 2; a < ring.length; b = a, a += 2) {
      const share = (y - ring[a + 1]) / (ring[b + 1] - ring[a + 1]);
      if (ring[a + 1] > y !== ring[b + 1] > y && x < ring[a] + share * (ring[b] - ring[a])) inside = !inside;
    }
  }
  return inside;
}

/**
 * A coordinate of the unit square, in raw units.
 * @param {Picture} picture
 * @param {number} axis
 * @param {number} value
 */
export function toRaw({ window: [lower, upper] }, axis, value) {
  return lower[axis] + value * (upper[axis] - lower[axis]);
}

/**
 * The reverse of toRaw.
 * @param {Picture} picture
 * @param {number} axis
 * @param {number} value
 */
export function toUnit({ window: [lower, upper] }, axis, value) {
  return (value - lower[axis]) / (upper[axis] - lower[axis]);
}

/**
 * An observation's place, or null if it lacks one of the two values.
 * @param {Picture} picture
 * @param {Dot} dot
 * @returns {Point | null}
 */
export function placeOf(picture, dot) {
  const [x, y] = picture.pair.map((i, axis) => toUnit(picture, axis, dot.x[i] ?? NaN));
  return Number.isNaN(x + y) ? null : [x, y];
}

/**
 * @param {number} value
 * @param {number} digits
 */
export function significant(value, digits) {
  return String(Number(value.toPrecision(Math.min(Math.max(digits, 1), 17)))).replace(/^-/, "−");
}
