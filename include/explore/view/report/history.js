// Each choice is a step in the browser's history, so that Back shows the view before it.

/** Milliseconds without a move, after which a drag or a turn of the wheel has ended. */
const GESTURE_PAUSE = 500;
/** Browsers limit how often the address may change. */
const ADDRESS_DELAY = 150;

let lastMove = -Infinity;
let waitingAddress = "";
let timer = 0;

function writeWaitingAddress() {
  if (waitingAddress) history.replaceState(null, "", waitingAddress);
  waitingAddress = "";
}

/** @param {string} address */
export function recordStep(address) {
  writeWaitingAddress();
  lastMove = -Infinity;
  if (address !== location.hash) history.pushState(null, "", address);
}

/**
 * All the moves of one gesture are one step.
 * @param {string} address
 */
function recordMove(address) {
  if (performance.now() - lastMove > GESTURE_PAUSE) {
    if (address === location.hash) return;
    recordStep(address);
  } else {
    waitingAddress = address;
    clearTimeout(timer);
    timer = window.setTimeout(writeWaitingAddress, ADDRESS_DELAY);
  }
  lastMove = performance.now();
}

/**
 * @param {string} address
 * @param {boolean} isGesture
 */
export function record(address, isGesture) {
  if (isGesture) recordMove(address);
  else recordStep(address);
}

// A gesture that Back cuts short must not overwrite the step that the reader went to.
addEventListener("popstate", () => {
  waitingAddress = "";
  lastMove = -Infinity;
});
