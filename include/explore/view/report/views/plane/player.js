/** In milliseconds: how long a tour rests at each feature. */
const REST = 700;
/** The longest that a turn to a chosen feature takes. */
const GLIDE = 900;

/** Moves a tour's position with the clock. The position is k at the tour's k-th feature, and goes round. */
export class Player {
  /**
   * @param {() => void} moved
   * @param {() => void} arrived At the end of `glideTo`.
   */
  constructor(moved, arrived) {
    this.moved = moved;
    this.arrived = arrived;
    this.position = 0;
    /** The number of features. */
    this.length = 0;
    /** @type {"still" | "playing" | "gliding"} */
    this.state = "still";
    this.request = 0;
  }

  stop() {
    cancelAnimationFrame(this.request);
    this.state = "still";
  }

  /**
   * @param {"playing" | "gliding"} state
   * @param {(elapsed: number) => void} advance
   */
  run(state, advance) {
    this.stop();
    this.state = state;
    let last = performance.now();
    const tick = () => {
      const now = performance.now();
      this.request = requestAnimationFrame(tick);
      // After a stall, or in a hidden tab, it goes on from where it was.
      advance(Math.min(now - last, 100));
      last = now;
    };
    this.request = requestAnimationFrame(tick);
  }

  /** @param {number} leg Milliseconds from one feature to the next. */
  play(leg) {
    let rest = 0;
    this.run("playing", (elapsed) => {
      rest -= elapsed;
      if (rest > 0 || this.length === 0) return;
      const next = Math.floor(this.position) + 1;
      const reached = Math.min(this.position + elapsed / leg, next);
      if (reached === next) rest = REST;
      this.position = reached % this.length;
      this.moved();
    });
  }

  /** @param {number} target It turns the shorter way round. */
  glideTo(target) {
    let left = ((target - this.position + 1.5 * this.length) % this.length) - this.length / 2;
    const speed = Math.max(Math.abs(left), 1) / GLIDE;
    this.run("gliding", (elapsed) => {
      left = Math.sign(left) * Math.max(Math.abs(left) - speed * elapsed, 0);
      this.position = (target - left + this.length) % this.length;
      if (left !== 0) return this.moved();
      this.stop();
      this.arrived();
    });
  }
}
