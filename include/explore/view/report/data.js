// The report's data, as report.hpp writes it. Places are in a slice's window as the unit square.

/**
 * @typedef {[number, number]} Point
 * @typedef {[x: number, y: number, size: number]} View A square, by its lower left corner.
 * @typedef {{path: string, attributes: Record<string, string | number>}} Glyph
 * @typedef {number | Glyph} GlyphRef An index among the report's glyphs, or in the server's replies the glyph.
 * @typedef {[layer: string, glyph: GlyphRef, ...lines: number[][]]} Mark A glyph with a path has one point.
 * @typedef {[x: number, y: number, sideX: number, sideY: number, gap: number, ...shift: Point]} Place
 * @typedef {{layer: string, title: string, text: string, swatch: GlyphRef[]}} Key
 * @typedef {number | Key} KeyRef
 * @typedef {(number | null)[]} Instance A category is its code, and a missing value is null.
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
 * @typedef {object} Plane
 * @property {Instance} origin
 * @property {[number[], number[]]} directions Orthonormal in range units, with 0 for a feature that is held.
 * @property {number[]} ranges
 * @property {[string, string]} titles
 *
 * @typedef {object} Picture
 * @property {number[]} pair The two features, or none if it is oblique.
 * @property {Plane} [plane] If it is oblique. Its window is then in range units, with the origin at (0, 0).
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
 * @property {KeyRef[]} keys
 * @property {string} nearness A digit for each point of the data.
 * @property {string} regions
 * @property {number} regionCount Before any were left out.
 *
 * @typedef {{title: string, text: string}} Note
 * @typedef {{title: string, unit: string, cells: string[], leading: number | null, summary: string}} Column
 * @typedef {{x: Instance, shown: number, predicted: number}} Dot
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
 * @property {import("./views/data.js").Views} [views]
 * @property {number[]} [confidence] The model's own. Live only.
 * @property {Instance | null} [counterfactual] The first one. Live only.
 * @typedef {Dot & RowFacts} Row
 *
 * @typedef {object} Kind
 * @property {"number" | "integer" | "category"} kind
 * @property {number | null} min
 * @property {number | null} max
 * @property {string[]} categories
 * @property {number[]} codes A code that is not listed is a category that the model never saw.
 * @property {boolean} acceptsMissing
 * @property {number | null} oneHot Its group.
 * @property {boolean} hasAxis
 * @property {"any" | "fixed" | "only_up" | "only_down"} change The schema's, which cannot be lifted.
 *
 * @typedef {object} Settings Features and classes are by index.
 * @property {number[]} fix
 * @property {number[]} onlyUp
 * @property {number[]} onlyDown
 * @property {number | null} radius Null is as the command line had it.
 * @property {number | null} target Null is any class.
 * @property {number[] | null} cutoffs A threshold is a list of one. Null is as the command line had it.
 *
 * @typedef {object} Live
 * @property {number} rowCount
 * @property {number[]} rowNumbers For each point of the data, its row in the file.
 * @property {{row: number, x: Instance}} first
 * @property {Point | null} pair
 * @property {Settings} settings As the command line gave them.
 * @property {"threshold" | "cuts" | null} cutoffKind
 * @property {string} radiusNote What the neighbourhood is until a radius is set. Empty if it has one.
 *
 * @typedef {object} Report
 * @property {string} title
 * @property {string} note
 * @property {string} [limits]
 * @property {Note[]} [statuses]
 * @property {string[]} omissions
 * @property {string[]} features
 * @property {Kind[]} [kinds]
 * @property {boolean} [isImage]
 * @property {{name: string, area: number, dot: number}[]} classes
 * @property {Glyph[]} glyphs
 * @property {Key[]} keys
 * @property {{wrong: number, region: number}} styles
 * @property {number[]} opacities By digit of `nearness`.
 * @property {Dot[]} data
 * @property {number} spacing Each square of this many pixels shows one point of the data. 0 shows all.
 * @property {Row[]} rows May be empty in an audit.
 * @property {Live} [live] If a server is behind the page.
 * @property {Dot} [pinned] The live page's second instance.
 * @property {import("./audit/data.js").Audit} [audit]
 * @property {unknown[][]} [auditRows]
 *
 * @typedef {{outline: number[], scores: number[][]}} Region
 */

/** @type {Report} */
export const report = JSON.parse(document.getElementById("report")?.textContent ?? "");

/** @param {GlyphRef} ref */
export function glyphOf(ref) {
  return typeof ref === "number" ? report.glyphs[ref] : ref;
}

/** @param {KeyRef} ref */
export function keyOf(ref) {
  return typeof ref === "number" ? report.keys[ref] : ref;
}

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
 * How far an instance lies along one direction of a plane, in range units. NaN if it lacks a value.
 * @param {Plane} plane
 * @param {number} axis
 * @param {Instance} x
 */
function along({ origin, directions, ranges }, axis, x) {
  return directions[axis].reduce(
    (sum, weight, i) =>
      weight === 0 ? sum : sum + (weight * ((x[i] ?? NaN) - (origin[i] ?? NaN))) / ranges[i],
    0,
  );
}

/**
 * An observation's place, or null if it lacks a value that an axis needs.
 * @param {Picture} picture
 * @param {{x: Instance}} dot
 * @returns {Point | null}
 */
export function placeOf(picture, dot) {
  const { pair, plane } = picture;
  const [x, y] = [0, 1].map((axis) =>
    toUnit(picture, axis, plane ? along(plane, axis, dot.x) : (dot.x[pair[axis]] ?? NaN)),
  );
  return Number.isNaN(x + y) ? null : [x, y];
}

/**
 * The instance `x` moved to a place of the picture. It is not rounded, and may leave the ranges.
 * @param {Picture} picture
 * @param {Instance} x
 * @param {Point} place
 * @returns {Instance}
 */
export function pointAt(picture, x, place) {
  const { pair, plane } = picture;
  const raw = place.map((value, axis) => toRaw(picture, axis, value));
  if (!plane) return x.map((value, i) => (pair.includes(i) ? raw[pair.indexOf(i)] : value));
  return plane.origin.map((value, i) => {
    const step = raw[0] * plane.directions[0][i] + raw[1] * plane.directions[1][i];
    return value === null || step === 0 ? value : value + step * plane.ranges[i];
  });
}

/**
 * @param {number} value
 * @param {number} digits
 */
export function significant(value, digits) {
  return String(Number(value.toPrecision(Math.min(Math.max(digits, 1), 17)))).replace(/^-/, "−");
}
