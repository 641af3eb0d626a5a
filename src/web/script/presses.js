// What every button and box has in common: one press does one thing, and nothing typed is lost.

/** A redraw waits no longer than this for a press to end. */
const LONGEST_PRESS_MS = 600;

/** @type {Set<() => void> | null} */
let heldBack = null;

/** Sends what is being typed, as leaving its box would. */
export function sendTyping() {
  const box = document.activeElement;
  if (box?.matches("[data-sends], #source"))
    box.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Draws now, or once the press in progress is over. What moves under a finger is not what is pressed.
 * @param {() => void} draw
 */
export function betweenPresses(draw) {
  if (heldBack) heldBack.add(draw);
  else draw();
}

function release() {
  const draws = heldBack ?? [];
  heldBack = null;
  draws.forEach((draw) => draw());
}

export function wirePresses() {
  let timer = 0;
  const releaseIn = (/** @type {number} */ time) => {
    clearTimeout(timer);
    timer = setTimeout(release, time);
  };
  /** @type {(type: string, listener: (event: any) => void) => void} */
  const before = (type, listener) => addEventListener(type, listener, { capture: true });
  before("pointerdown", ({ target }) => {
    if (!target.closest?.("button, summary")) return;
    heldBack ??= new Set();
    releaseIn(LONGEST_PRESS_MS);
  });
  before("pointercancel", release);
  before("click", (event) => {
    releaseIn(0);
    const pressed = event.target.closest?.("button, summary");
    if (!pressed) return;
    // The second click of two may land on whatever the first has moved into its place.
    if (event.detail > 1 && !pressed.matches("[data-repeats]")) {
      event.stopPropagation();
      return event.preventDefault();
    }
    // On a touch screen, pressing a button need not take the focus from a box.
    sendTyping();
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.onmousedown = ({ target, detail }) => target === dialog && detail < 2 && dialog.close();
  }
}
