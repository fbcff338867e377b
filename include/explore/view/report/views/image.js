import { html } from "../dom.js";
import { clamp, pixelIn, showHeld, surface, viewFrame } from "./parts.js";
import { Source } from "./source.js";

/** @import { Context, Image, ImagePanel } from "./data.js" */

const HINT = "Point, tap or use the arrow keys to read one pixel in all the pictures.";
/** A printer would smooth a canvas of few pixels, so each is drawn at least this wide. */
const CANVAS_WIDTH = 256;

/**
 * @param {Image} image
 * @param {ImagePanel} panel
 */
function painted({ width, height }, { colours, title }) {
  const scale = Math.ceil(CANVAS_WIDTH / width);
  const canvas = html("canvas", {
    width: width * scale,
    height: height * scale,
    role: "img",
    "aria-label": title,
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  for (let k = 0; k < width * height; ++k) {
    pen.fillStyle = `#${colours.slice(6 * k, 6 * k + 6)}`;
    pen.fillRect((k % width) * scale, Math.floor(k / width) * scale, scale, scale);
  }
  return canvas;
}

/** @param {ImagePanel} panel */
function colourKey({ key }) {
  const entries = key.map(({ colour, text }) =>
    html("li", {}, [html("i", { style: `background:${colour}` }), text]),
  );
  return html("ul", { class: "colour-key" }, entries);
}

/** The instance as an image, beside its counterfactual, their difference and the attributions. */
export class ImageView {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    /** @type {Image | undefined} */
    this.image = undefined;
    /** @type {number[] | null} The column and the row of the pixel that is read. */
    this.cursor = null;
    this.grid = surface("The images. Arrow keys read their pixels.", (event) => this.press(event));
    this.grid.classList.add("images");
    this.status = html("p", { id: "pixel-readout", role: "status" });
    this.element = viewFrame("image", [], [this.status, this.grid], HINT);
    /** @type {Source<{image: Image}>} */
    this.source = new Source("image", this.element, () => this.show(this.context));
  }

  /** @param {Context} context */
  show(context) {
    this.context = context;
    const image = context.ask ? this.source.latest(context, {})?.image : context.row.views?.image;
    if (!image) return;
    showHeld(image.held);
    if (image === this.image) return;
    this.image = image;
    this.grid.replaceChildren(...image.panels.map((panel) => this.figure(image, panel)));
    this.read(this.cursor);
  }

  /**
   * @param {Image} image
   * @param {ImagePanel} panel
   */
  figure(image, panel) {
    const canvas = painted(image, panel);
    const point = (/** @type {PointerEvent} */ event) => {
      const [x, y] = pixelIn(event, canvas);
      this.read(
        [(x / canvas.clientWidth) * image.width, (y / canvas.clientHeight) * image.height].map(Math.floor),
      );
    };
    canvas.addEventListener("pointermove", point);
    canvas.addEventListener("pointerdown", point);
    return html("figure", {}, [
      html("figcaption", {}, [panel.title]),
      html("div", { class: "pixels" }, [canvas, html("i", { class: "pixel-cursor" })]),
      html("p", { class: "pixel-value" }),
      colourKey(panel),
      html("p", {}, [panel.text]),
    ]);
  }

  /** @param {number[] | null} wanted */
  read(wanted) {
    if (!this.image) return;
    const { width, height, panels } = this.image;
    this.cursor = wanted && [clamp(wanted[0], 0, width - 1), clamp(wanted[1], 0, height - 1)];
    this.grid.classList.toggle("reading", this.cursor !== null);
    const [column, row] = this.cursor ?? [0, 0];
    this.grid.setAttribute("style", `--columns:${width};--rows:${height};--column:${column};--row:${row}`);
    const values = panels.map((panel) => (this.cursor ? panel.values[row * width + column] : ""));
    for (const [k, cell] of this.grid.querySelectorAll(".pixel-value").entries())
      cell.textContent = values[k];
    if (!this.cursor) return this.status.replaceChildren(`${height} rows of ${width} pixels`);
    const spoken = panels.map(({ title }, k) => `. ${title}: ${values[k]}`).join("");
    this.status.replaceChildren(
      `Row ${row + 1} of ${height}, column ${column + 1} of ${width}`,
      html("span", { class: "spoken" }, [spoken]),
    );
  }

  /** @param {KeyboardEvent} event */
  press({ key }) {
    if (key === "Escape") this.read(null);
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];
    if (step) this.read(this.cursor?.map((value, axis) => value + step[axis]) ?? [0, 0]);
    return step !== undefined;
  }
}
