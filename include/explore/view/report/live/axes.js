// The choice of the slice's two features.

import { report } from "../data.js";
import { byId, html } from "../dom.js";
import { state } from "../state.js";
import { onPress, setUsable } from "./controls.js";
import { kinds } from "./movement.js";
import { live } from "./server.js";

/** @import { Instance } from "../data.js" */
/** @import { Session } from "./session.js" */

/**
 * The reader's pair or else the command line's, if it spans a slice through x. Otherwise the server picks one.
 * @param {Instance} x
 */
export function pairFor(x) {
  const spansSlice = (/** @type {number[]} */ pair) =>
    pair.length === 2 && pair[0] !== pair[1] && pair.every((i) => kinds[i]?.hasAxis && x[i] !== null);
  return [state.pair, live.pair ?? []].find(spansSlice);
}

/**
 * @param {Session} session
 * @returns {(pair: number[]) => void} Shows the pair of a picture.
 */
export function startAxes(session) {
  const menus = ["horizontal", "vertical"].map((id) => /** @type {HTMLSelectElement} */ (byId(id)));
  /** @type {number[]} */
  let shown = [];
  menus.forEach((menu, axis) => {
    const options = report.features.map((name, value) => html("option", { value }, [name]));
    menu.replaceChildren(...options.filter((_, i) => kinds[i].hasAxis));
    menu.addEventListener("change", () => {
      const pair = menus.map(({ value }) => Number(value));
      // Choosing the other axis's feature swaps the two.
      if (pair[0] === pair[1]) pair[1 - axis] = shown[axis];
      show(pair);
      session.chooseAxes(pair);
    });
  });
  onPress("default-axes", () => session.chooseAxes([]));

  /** @param {number[]} pair */
  function show(pair) {
    const { x } = session.subject.current;
    shown = pair;
    menus.forEach((menu, axis) => {
      for (const option of menu.options) option.disabled = x[Number(option.value)] === null;
      if (menu.value !== String(pair[axis])) menu.value = String(pair[axis]);
    });
    setUsable("default-axes", state.pair.length > 0);
  }
  return show;
}
