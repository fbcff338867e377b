import { report } from "../../data.js";
import { html } from "../../dom.js";
import { axesOf } from "../catalogue.js";
import { readDirections, readNumbers, writeDirections } from "../choices.js";
import { button, viewFrame } from "../parts.js";
import { Source } from "../source.js";
import { byWeight, Mix } from "./mix.js";
import { Player } from "./player.js";
import { ObliquePanel } from "./oblique.js";

/** @import { Picture } from "../../data.js" */
/** @import { Context } from "../data.js" */

const HINT =
  "Play, or drag the slider; on it, Page Up and Page Down go by features. Click a feature in the mix to turn to it.";
const LIVE_HINT =
  " Drag its bars to leave the tour for any plane. A click on a point or a spot explains that.";
/** The server draws any position. These are as many as the eye can follow. */
const LIVE_FRAMES_PER_LEG = 60;
/** In milliseconds. A report has few frames, and they look like a turn only if they follow quickly. */
const LONGEST_LEG = 1800;
const LONGEST_FRAME = 85;

/** A newer instance cancels a frame now and then. After this many in a row, the server has no tour to give. */
const MOST_MISSES = 8;

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** The telling plane, with its vertical axis turning through the features. */
export class TourView {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    /** @type {number[]} */
    this.features = [];
    this.oblique = new ObliquePanel(context);
    this.player = new Player(
      () => this.frame() !== this.drawnFrame && this.element.offsetParent && this.draw(),
      () => this.settle(),
    );
    this.mix = new Mix(context.ask && ((directions) => this.steer(directions)), (feature) =>
      this.turnTo(this.features.indexOf(feature)),
    );
    this.playButton = button("tour-play", "Play", () =>
      this.player.state === "playing" ? this.settle() : this.play(),
    );
    this.scrubber = html("input", {
      id: "tour-position",
      type: "range",
      min: 0,
      "aria-label": "Position in the tour",
    });
    this.scrubber.addEventListener("pointerdown", () => this.player.state !== "still" && this.settle(true));
    this.scrubber.addEventListener("input", () => {
      this.player.position = this.scrubber.valueAsNumber / this.framesPerLeg();
      this.settle(true);
    });
    this.scrubber.addEventListener("keydown", (event) => this.skip(event));
    this.caption = html("p", { id: "tour-caption" });
    const controls = [this.playButton, this.scrubber, this.oblique.buttons];
    this.element = viewFrame(
      "tour",
      controls,
      [this.caption, this.oblique.element],
      context.ask ? HINT + LIVE_HINT : HINT,
    );
    /** @type {Source<{picture: Picture, features: number[]}>} */
    this.source = new Source("plane", this.element, () => this.draw());
    this.recorded = this.address();
    this.player.position = this.chosenPosition();
    if (!context.choices.turn && !this.ownPlane() && !prefersStillness.matches)
      this.player.play(this.legTime());
  }

  address() {
    return `${this.context.choices.turn} ${this.context.choices.along}`;
  }

  chosenPosition() {
    return Math.max(readNumbers(this.context.choices.turn, 1)?.[0] ?? 0, 0);
  }

  /** The directions that the handles have set, if the reader has left the tour's path. */
  ownPlane() {
    const { ask, choices } = this.context;
    return ask && !choices.turn && this.player.state === "still" ? readDirections(choices) : undefined;
  }

  framesPerLeg() {
    return this.context.ask ? LIVE_FRAMES_PER_LEG : (this.context.row.views?.tour?.framesPerLeg ?? 1);
  }

  legTime() {
    return Math.min(LONGEST_LEG, LONGEST_FRAME * this.framesPerLeg());
  }

  frame() {
    const frames = Math.max(this.features.length, 1) * this.framesPerLeg();
    const frame = Math.round(this.player.position * this.framesPerLeg());
    return this.features.length > 0 ? frame % frames : frame;
  }

  /** @param {Context} context */
  show(context) {
    this.context = context;
    if (this.address() !== this.recorded) {
      this.recorded = this.address();
      this.player.stop();
      this.player.position = this.chosenPosition();
    }
    this.draw();
  }

  /** @param {number[][] | undefined} directions */
  picture(directions) {
    const { context } = this;
    if (!context.ask) {
      this.features = context.row.views?.tour?.features ?? [];
      return context.row.views?.tour?.frames[this.frame()];
    }
    const parameters = directions ? { directions } : { turn: this.frame() / this.framesPerLeg() };
    const reply = this.source.latest(context, parameters, true);
    if (this.source.misses >= MOST_MISSES) this.player.stop();
    if (!directions || this.features.length === 0) this.features = reply?.features ?? [];
    return reply?.picture;
  }

  draw() {
    const own = this.ownPlane();
    const picture = this.picture(own);
    const { features, context } = this;
    this.drawnFrame = this.frame();
    this.player.length = features.length;
    this.playButton.textContent = this.player.state === "playing" ? "Pause" : "Play";
    if (!picture?.plane) return;
    this.scrubber.max = String(features.length * this.framesPerLeg() - 1);
    this.scrubber.value = String(this.drawnFrame);
    this.caption.textContent = own
      ? "A plane of your own. Play or the slider leads back to the tour."
      : this.words();
    this.scrubber.setAttribute("aria-valuetext", this.caption.textContent);
    if (picture !== this.oblique.picture || context !== this.oblique.context || this.player.state === "still")
      this.oblique.show(context, picture);
    this.mix.standBy(this.oblique.element);
    const directions = own ?? picture.plane.directions;
    const [across] = directions;
    const others = axesOf(context.row).filter(
      (i) => !features.includes(i) && (context.ask || across[i] !== 0),
    );
    this.mix.show(directions, [...features, ...byWeight([across, across], others)], features);
    this.mix.mark(own ? undefined : features[Math.round(this.player.position) % features.length]);
  }

  words() {
    const { features } = this;
    const leg = Math.floor(this.frame() / this.framesPerLeg());
    const [from, to] = [leg, leg + 1].map((k) => report.features[features[k % features.length]]);
    const isAtFeature = this.frame() % this.framesPerLeg() === 0;
    return `${leg + 1} of ${features.length}: ${isAtFeature ? `${from} lies in the plane` : `turning from ${from} to ${to}`}`;
  }

  play() {
    this.source.misses = 0;
    this.player.play(this.legTime());
    this.draw();
  }

  /**
   * Stops, and puts the position in the address.
   * @param {boolean} isGesture
   */
  settle(isGesture = false) {
    this.player.stop();
    this.context.choose({ turn: String(Number((this.frame() / this.framesPerLeg()).toFixed(4))) }, isGesture);
    this.draw();
  }

  /** @param {number} position */
  turnTo(position) {
    if (!prefersStillness.matches && !this.ownPlane()) return this.player.glideTo(position);
    this.player.position = position;
    this.settle();
  }

  /** @param {number[][]} directions */
  steer(directions) {
    this.player.stop();
    this.context.choose({ along: writeDirections(directions), turn: undefined }, true);
  }

  /** @param {KeyboardEvent} event */
  skip(event) {
    const position = this.frame() / this.framesPerLeg();
    const next = { PageUp: Math.floor(position) + 1, PageDown: Math.ceil(position) - 1 }[event.key];
    if (next === undefined || this.features.length === 0) return;
    event.preventDefault();
    this.player.position = (next + this.features.length) % this.features.length;
    this.settle();
  }

  leave() {
    this.player.stop();
    this.mix.element.remove();
  }
}
