import { placeOf, report } from "../data.js";
import { className, html } from "../dom.js";
import { middleOf, Panel } from "../panel.js";
import { Grip } from "./grip.js";
import { movedTo } from "./movement.js";
import { live } from "./server.js";

/** @import { Dot, Picture, Point, Row, View } from "../data.js" */
/** @import { Plot } from "../plot.js" */
/** @import { Session } from "./session.js" */

/** In pixels: how near a click must be to a point of the data. */
const REACH = 6;

/**
 * A text that differs wherever two plots differ in more than their findings.
 * @param {Plot} plot
 * @param {(layer: string) => boolean} shows
 */
function backdropOf({ picture, view, width }, shows) {
  const { pair, plane, window: ends, areas, ground, nearness, regions } = picture;
  const { pinned, data } = report;
  return JSON.stringify([
    [pair, plane, ends, view, width, areas],
    ground.filter(([layer]) => shows(layer)),
    shows("regions") && regions,
    shows("data") && [nearness, data.map((dot) => [dot.shown, dot.predicted])],
    shows("pinned") && pinned && [pinned.x, pinned.shown, pinned.predicted],
  ]);
}

/** A panel in which any point of the data, or any spot, can become the instance. */
export class LivePanel extends Panel {
  /** @type {{backdrop: string, dots: Dot[]} | undefined} */
  drawn;

  /**
   * @param {string} title
   * @param {(layer: string) => boolean} shows
   * @param {(view: View | null) => void} look
   * @param {Session} session
   */
  constructor(title, shows, look, session) {
    super(title, shows, { look, select: () => {} });
    this.session = session;
    this.grip = new Grip(this);
    this.surface.after(this.grip.element);
    const name = `${this.surface.getAttribute("aria-label")} Enter explains the point or spot under the cross.`;
    this.surface.setAttribute("aria-label", name);
  }

  /**
   * @param {Row} row
   * @param {Picture} picture
   * @param {View} view
   * @param {number} [width]
   */
  draw(row, picture, view, width) {
    // An oblique plane is centred on the instance, so a new one would slide away under the pointer.
    if (this.grip.drag && picture.plane) return;
    super.draw(row, picture, view, width);
    this.element.classList.toggle("oblique", Boolean(picture.plane));
    this.grip.place();
  }

  /**
   * The data's points cost most of a drawing, and a move within the plane leaves them as they are.
   * @param {Row} row
   * @param {Plot} plot
   */
  fill(row, plot) {
    const backdrop = backdropOf(plot, this.shows);
    if (backdrop === this.drawn?.backdrop) {
      plot.shownDots = this.drawn.dots;
      this.surface.querySelector(".findings")?.replaceWith(plot.findings(this.shows));
    } else {
      super.fill(row, plot);
      this.drawn = { backdrop, dots: plot.shownDots };
    }
  }

  /**
   * The index of the drawn point of the data that is under a pixel, or -1.
   * @param {Point} pixel
   */
  dotAt(pixel) {
    const { plot } = this;
    if (!plot || !this.shows("data")) return -1;
    const distances = plot.shownDots.map((dot) => {
      const place = placeOf(plot.picture, dot);
      const [x, y] = place ? plot.pixel(place) : [Infinity, Infinity];
      return Math.hypot(x + plot.left - pixel[0], y + plot.top - pixel[1]);
    });
    const least = Math.min(...distances);
    return least <= REACH ? report.data.indexOf(plot.shownDots[distances.lastIndexOf(least)]) : -1;
  }

  /** @param {Point} pixel */
  wordsAt(pixel) {
    const index = this.dotAt(pixel);
    if (index < 0) return [...super.wordsAt(pixel), html("p", {}, ["A click moves the instance here."])];
    const { predicted, shown } = report.data[index];
    this.surface.classList.add("on-row");
    return [
      html("strong", {}, [`Row ${live.rowNumbers[index]} is predicted `, className(predicted)]),
      ...(shown === predicted ? [] : [html("div", {}, ["It is really ", className(shown)])]),
      html("p", {}, ["A click explains it. With Shift, the instance moves to this spot."]),
    ];
  }

  /** @param {MouseEvent} event */
  click(event) {
    this.explain(this.pixelOf(event), event.shiftKey);
  }

  /**
   * @param {Point} pixel
   * @param {boolean} ignoresData
   */
  explain(pixel, ignoresData) {
    const { plot, session } = this;
    if (!plot?.holds(plot.place(pixel))) return;
    const index = ignoresData ? -1 : this.dotAt(pixel);
    if (index >= 0) session.pick({ row: live.rowNumbers[index], x: report.data[index].x });
    else session.move(movedTo(plot, session.subject.current.x, plot.place(pixel)), "jump");
    this.grip.place();
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    if (event.key === "Enter" && this.plot) this.explain(middleOf(this.plot), event.shiftKey);
    else super.type(event);
  }
}
