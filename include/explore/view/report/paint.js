// The pictures' colours arrive as they are on white paper. Each gets a twin for dark mode.

/** The channels of `--paper` in dark mode, which white becomes. */
const DARK_PAPER = [0x19, 0x1f, 0x28];

/** @param {string} colour As #rrggbb. */
export function channelsOf(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

/**
 * The same hue at the opposite lightness, so that tints stay behind the lines and a class keeps its colour.
 * @param {string} colour As #rrggbb, or "none".
 */
function darkTwin(colour) {
  if (colour === "none") return colour;
  const channels = channelsOf(colour);
  const [red, green, blue] = channels;
  const mirrored = 255 - Math.max(...channels) - Math.min(...channels);
  // Blue and purple look darker than their channels say, and would be lost on dark paper.
  const shift = Math.max(mirrored, 255 - 2 * (0.3 * red + 0.59 * green + 0.11 * blue));
  const twin = DARK_PAPER.map((paper, k) =>
    Math.round(paper + Math.min(channels[k] + shift, 255) * (1 - paper / 255)),
  );
  return `rgb(${twin.join()})`;
}

/**
 * The attributes that colour an SVG element in both modes.
 * @param {string} fill
 * @param {string} stroke
 */
export function paint(fill, stroke = "none") {
  const style = `--dark-fill:${darkTwin(fill)};--dark-stroke:${darkTwin(stroke)}`;
  return { class: "painted", fill, stroke, style };
}
