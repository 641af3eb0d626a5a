// Boxes, steppers, lists to choose from and chips. They know nothing of scenarios.

/** @import { Schema } from "../protocol.js" */
/** @import { ComponentChildren, VNode } from "preact" */
import { h } from "preact";
import { button, repeatingButton } from "../dom.js";

/** @typedef {[value: string, label: string]} Option */

/**
 * A box's `ref`, in place of its `value`. A change is sent only when the box is left, so a redraw
 * for some other change must not wipe what is being typed.
 * @param {string} value
 */
function showing(value) {
  return (/** @type {HTMLInputElement | null} */ input) => {
    const beingTyped = input === document.activeElement && input?.defaultValue === value;
    if (input && !beingTyped) input.value = input.defaultValue = value;
  };
}

/**
 * Sends what is in a box, once for each change.
 * @param {HTMLInputElement} input
 * @param {(text: string) => unknown} send
 */
function commit(input, send) {
  if (input.value === input.defaultValue) return;
  input.defaultValue = input.value;
  return send(input.value.trim());
}

/**
 * @param {string} value
 * @param {string} name
 * @param {(text: string) => unknown} send
 * @param {object} [attributes]
 * @returns {VNode<any>}
 */
export function textBox(value, name, send, attributes = {}) {
  return h("input", {
    ref: showing(value),
    "aria-label": name,
    "data-sends": "",
    placeholder: "none",
    autocomplete: "off",
    onChange: ({ currentTarget }) => commit(currentTarget, send),
    ...attributes,
  });
}

/**
 * A number between a minus and a plus. From the keyboard, the arrow keys do their work. It sends
 * whatever is typed, so that a slip can be named.
 * @param {Schema} bounds
 * @param {string} value empty for none
 * @param {string} name
 * @param {(text: string) => unknown} send
 * @param {{ optional?: boolean, attributes?: object }} [options]
 */
export function stepper({ minimum = 0, maximum = Infinity }, value, name, send, options = {}) {
  /** @type {(input: HTMLInputElement, step: number) => unknown} */
  const nudge = (input, step) => {
    const now = input.value.trim() === "" ? minimum - 1 : Number(input.value);
    const next = Number.isInteger(now) ? Math.min(now + step, maximum) : minimum;
    input.value = options.optional && next < minimum ? "" : String(Math.max(next, minimum));
    return commit(input, send);
  };
  /** @type {(sign: string, verb: string, step: number, end: number | string) => VNode<any>} */
  const side = (sign, verb, step, end) =>
    repeatingButton(
      sign,
      (/** @type {any} */ { currentTarget }) =>
        nudge(currentTarget.parentElement.querySelector("input"), step),
      { "aria-label": `${verb} ${name}`, tabIndex: -1, disabled: value === String(end) },
    );
  const onKeyDown = (/** @type {any} */ event) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[String(event.key)];
    if (step) event.preventDefault();
    return step && nudge(event.currentTarget, step);
  };
  return h(
    "span",
    { class: "stepper" },
    side("−", "Decrease", -1, options.optional ? "" : minimum),
    textBox(value, name, send, {
      role: "spinbutton",
      placeholder: "–",
      inputMode: "numeric",
      onKeyDown,
      ...options.attributes,
    }),
    side("+", "Increase", 1, maximum),
  );
}

/**
 * A stepper for a number that is only the page's, and is kept within its bounds.
 * @param {[number, number]} bounds
 * @param {number} value
 * @param {string} name
 * @param {(value: number) => unknown} set
 */
export function counter([minimum, maximum], value, name, set) {
  const within = (/** @type {number} */ typed) =>
    Math.max(minimum, Math.min(maximum, Math.round(typed)));
  return stepper({ minimum, maximum }, String(value), name, (text) =>
    set(isNaN(+text) ? value : within(+text)),
  );
}

/**
 * @param {Option[]} options
 * @param {string} chosen
 * @param {string} name
 * @param {(value: string) => unknown} set
 * @returns {VNode<any>}
 */
export function choice(options, chosen, name, set, attributes = {}) {
  const all = options.some(([value]) => value === chosen)
    ? options
    : [...options, [chosen, chosen]];
  /** @param {{ currentTarget: HTMLSelectElement }} event */
  const onChange = ({ currentTarget }) => set(currentTarget.value);
  return h(
    "select",
    { value: chosen, "aria-label": name, onChange, ...attributes },
    all.map(([value, label]) => h("option", { value }, label)),
  );
}

/**
 * A list that does something with what is picked, and then shows its `prompt` again.
 * @param {string} prompt
 * @param {Option[]} options
 * @param {(value: string) => unknown} pick
 */
export function menu(prompt, options, pick, name = prompt.replace("…", "")) {
  const onChange = (/** @type {any} */ { currentTarget }) => {
    const { value } = currentTarget;
    currentTarget.value = "";
    return pick(value);
  };
  // On a shut list an arrow key would pick the first at once.
  const onKeyDown = (/** @type {any} */ event) => {
    if (!event.key.startsWith("Arrow") || !event.currentTarget.showPicker) return;
    event.preventDefault();
    event.currentTarget.showPicker();
  };
  return (
    options.length > 0 &&
    choice([["", prompt], ...options], "", name, pick, { onChange, onKeyDown, class: "menu" })
  );
}

/**
 * @param {boolean} checked
 * @param {string} name
 * @param {(checked: boolean) => unknown} set
 * @returns {VNode<any>}
 */
export function checkBox(checked, name, set) {
  const onChange = (/** @type {any} */ { currentTarget }) => set(currentTarget.checked);
  return h("input", { type: "checkbox", "aria-label": name, checked, onChange });
}

/**
 * A box that hands over what is typed or picked in it, and is then empty again.
 * @param {string} noun
 * @param {string} suggestions the id of a datalist
 * @param {(text: string) => unknown} add
 */
export function adder(noun, suggestions, add) {
  return h("input", {
    list: suggestions,
    placeholder: `Add ${noun}…`,
    "aria-label": `Add ${noun}`,
    "data-sends": "",
    onChange: ({ currentTarget }) => {
      const text = currentTarget.value.trim();
      currentTarget.value = "";
      if (text) add(text);
    },
  });
}

/**
 * @param {ComponentChildren[]} items
 * @param {string[]} names
 * @param {(at: number) => unknown} remove
 * @param {ComponentChildren} last what adds one
 */
export function chips(items, names, remove, last) {
  const chip = (/** @type {ComponentChildren} */ item, /** @type {number} */ at) =>
    h(
      "li",
      {},
      item,
      button("×", () => remove(at), { "aria-label": `Remove ${names[at]}` }),
    );
  return h("ul", { class: "chips" }, items.map(chip), h("li", { class: "new", key: "new" }, last));
}

/** Which sections are open. The body of one is drawn only while it is. */
export class Folds {
  /** @type {Set<string>} */
  opened = new Set();

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** @param {string} key */
  toggle(key) {
    if (!this.opened.delete(key)) this.opened.add(key);
    this.redraw();
  }

  /**
   * @param {string} key
   * @param {string} title
   * @param {string} hint
   * @param {() => ComponentChildren} body
   * @returns {VNode<any>}
   */
  fold(key, title, hint, body) {
    const open = this.opened.has(key);
    const onClick = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.toggle(key);
    };
    const summary = h("summary", { onClick }, title, h("span", {}, hint));
    return h("details", { class: "fold", key, open }, summary, open && body());
  }
}
