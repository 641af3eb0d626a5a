// Form controls, chosen and bounded by the scenario's JSON Schema.

/** @import { Json, Keys, Schema, Values } from "./protocol.js" */
/** @import { ComponentChildren, VNode } from "preact" */
import { h } from "preact";
import { button, capitalised } from "./dom.js";

/** @typedef {(path: string[], value: Json) => unknown} Setter */

/**
 * A table being edited.
 * @typedef {object} Sheet
 * @property {Keys} keys
 * @property {Values} values
 * @property {Setter} set
 * @property {Json} [scale] of its range bands
 * @property {string} owner tells its controls from another table's, to a screen reader
 */

/** @param {string | number} word such as `melee_defense` or `party-first` */
export function titled(word) {
  const text = String(word).replace(/_|(?<=party|adversaries)-/g, " ");
  return text === "pc" ? "PC" : capitalised(text);
}

/**
 * @param {Schema} schema
 * @returns {Schema[]}
 */
export function alternatives(schema) {
  return schema.anyOf?.flatMap(alternatives) ?? [schema];
}

/**
 * @param {Json | undefined} value
 * @returns {value is Values}
 */
export function isTable(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * The table under `key`.
 * @param {Sheet} sheet
 * @param {string} key
 * @returns {Sheet}
 */
export function within({ keys, values, set, owner, scale }, key) {
  const inner = values[key];
  return {
    keys: alternatives(keys[key] ?? {}).find((form) => form.properties)?.properties ?? {},
    values: isTable(inner) ? inner : {},
    set: (path, value) => set([key, ...path], value),
    owner: `${owner} ${key}`.trim(),
    scale,
  };
}

/**
 * A grid of fields.
 * @param {Sheet} sheet
 * @param {string[]} names
 * @param {string} [layout] a class
 * @param {ComponentChildren} [last] comes after the fields
 * @returns {VNode<any>}
 */
export function fieldGrid(sheet, names = Object.keys(sheet.keys), layout = "", last) {
  return h(
    "div",
    { class: `fields ${layout}` },
    names.filter((name) => name in sheet.keys).map((name) => field(sheet, name)),
    last,
  );
}

/**
 * Fields one under another, each with what it means.
 * @param {Sheet} sheet
 * @param {string[]} names
 * @returns {VNode<any>[]}
 */
export function fieldList(sheet, names = Object.keys(sheet.keys)) {
  const row = (/** @type {string} */ key) =>
    isTable(sheet.values[key])
      ? [tableField(sheet, key, (key === "start" ? startFields : fieldList)(within(sheet, key)))]
      : [field(sheet, key), h("small", {}, sheet.keys[key]?.description)];
  return names.map((key) => h("div", { class: "rule" }, row(key)));
}

/** The keys of `start` that matter before a fight has begun. */
const EVERYDAY_START = [
  ...["wounds", "strain", "criticals", "injuries", "stimpacks_used", "range", "in_cover", "prone"],
  ...["hull_trauma", "system_strain", "speed", "critical_hits"],
];

/**
 * @param {Sheet} start
 * @returns {VNode<any>[]}
 */
function startFields(start) {
  const everyday = EVERYDAY_START.filter((key) => key in start.keys);
  const others = fieldList(start, keysBesides(start, everyday));
  return [
    ...fieldList(start, everyday),
    h("details", { class: "fold" }, h("summary", {}, "In a fight under way"), others),
  ];
}

/**
 * @param {Sheet} sheet
 * @param {string[]} shown
 */
export function keysBesides(sheet, shown) {
  return Object.keys(sheet.values).filter((key) => !shown.includes(key));
}

/**
 * One key, with its label.
 * @param {Sheet} sheet
 * @param {string} key
 */
export function field(sheet, key, label = titled(key)) {
  const schema = sheet.keys[key] ?? {};
  if (isTable(sheet.values[key])) return tableField(sheet, key, [fieldGrid(within(sheet, key))]);
  const name = `${sheet.owner} ${label.toLowerCase()}`.trim();
  const input = control(sheet, key, name);
  return h(
    input.type === "span" ? "div" : "label",
    { class: "field", title: schema.description, key, "data-key": key },
    h("span", {}, label),
    input,
  );
}

/**
 * @param {Sheet} sheet
 * @param {string} key
 * @param {VNode<any>[]} fields
 */
function tableField(sheet, key, fields) {
  const forms = alternatives(sheet.keys[key] ?? {});
  const plain = forms.find((form) => form.const)?.const ?? forms[0]?.enum?.[0];
  return h(
    "fieldset",
    { key },
    h("legend", {}, titled(key)),
    fields,
    plain && button(`Back to ${plain}`, () => sheet.set([key], plain), { class: "quiet" }),
  );
}

/**
 * The words that a key can take. The nearest range band has one name at each scale.
 * @param {Sheet} sheet
 * @param {string} key
 */
export function wordsFor({ keys, scale }, key) {
  const elsewhere = scale === "planetary" ? "engaged" : "close";
  const words = alternatives(keys[key] ?? {}).find((form) => form.enum)?.enum;
  return words?.filter((word) => word !== elsewhere);
}

/**
 * @param {Sheet} sheet
 * @param {string} key
 * @param {string} name
 * @returns {VNode<any>}
 */
function control(sheet, key, name) {
  const value = sheet.values[key] ?? null;
  const set = (/** @type {Json} */ to) => sheet.set([key], to);
  const forms = alternatives(sheet.keys[key] ?? {});
  const optional = forms.some((form) => form.const === "none");
  const [form = {}] = forms;
  const words = form.type === "boolean" ? ["yes", "no"] : wordsFor(sheet, key);
  if (form.type === "boolean" && !optional) {
    const onChange = (/** @type {any} */ { currentTarget }) => set(currentTarget.checked);
    return h("input", { type: "checkbox", "aria-label": name, checked: value === true, onChange });
  }
  if (alternatives(form.items ?? {}).some((item) => item.properties)) {
    const count = Array.isArray(value) ? value.length : 0;
    return h("span", {}, `${count || "None"} listed. Change these in the text.`);
  }
  if (form.type === "array" || Array.isArray(value)) {
    const [joint, split] = form.items?.type === "integer" ? ["+", /\s*[+,]\s*/] : [", ", /\s*,\s*/];
    const items = Array.isArray(value) ? value.join(joint) : "";
    return textBox(items, name, (text) => set(text ? text.split(split) : optional ? "none" : []));
  }
  if (words) {
    const chosen = typeof value === "boolean" ? (value ? "yes" : "no") : (value ?? "none");
    return choice(optional ? ["none", ...words] : words, String(chosen), name, set);
  }
  if (form.type === "integer" && forms.every((it) => it.type !== "string")) {
    return stepper(form, typeof value === "number" ? value : null, name, set, optional);
  }
  return textBox(String(value ?? ""), name, (text) => set(text || (optional ? "none" : "")));
}

/**
 * @param {(string | number)[]} words
 * @param {string} chosen
 * @param {string} name
 * @param {(word: string) => unknown} set
 */
export function choice(words, chosen, name, set) {
  const all = [...new Set([...words.map(String), chosen])];
  /** @param {{ currentTarget: HTMLSelectElement }} event */
  const onChange = ({ currentTarget }) => set(currentTarget.value);
  return h(
    "select",
    {
      value: chosen,
      "aria-label": name,
      onChange,
    },
    all.map((word) => h("option", { value: word }, titled(word))),
  );
}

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
 * @param {string} value
 * @param {string} name
 * @param {(text: string) => unknown} set
 */
function textBox(value, name, set) {
  return h("input", {
    ref: showing(value),
    "aria-label": name,
    placeholder: "none",
    autocomplete: "off",
    onChange: ({ currentTarget }) => set(currentTarget.value.trim()),
  });
}

/**
 * A number between a minus and a plus. From the keyboard, the arrow keys do their work.
 * @param {Schema} bounds
 * @param {number | null} value
 * @param {string} name
 * @param {(value: number | "none") => unknown} set
 */
export function stepper({ minimum, maximum }, value, name, set, optional = false) {
  /** @param {HTMLInputElement} input */
  const commit = (input) => input.reportValidity() && set(input.value ? +input.value : "none");
  /** @type {(sign: string, verb: string, step: number, disabled: boolean) => VNode<any>} */
  const nudge = (sign, verb, step, disabled) => {
    const press = (/** @type {any} */ { currentTarget }) => {
      const input = currentTarget.parentElement.querySelector("input");
      if (optional && step < 0 && input.value === input.min) input.value = "";
      else input.stepUp(step);
      commit(input);
    };
    return button(sign, press, { "aria-label": `${verb} ${name}`, tabIndex: -1, disabled });
  };
  return h(
    "span",
    { class: "stepper" },
    nudge("−", "Decrease", -1, value === (optional ? null : minimum)),
    h("input", {
      type: "number",
      min: minimum,
      max: maximum,
      ref: showing(String(value ?? "")),
      placeholder: "none",
      required: !optional,
      "aria-label": name,
      onChange: ({ currentTarget }) => commit(currentTarget),
    }),
    nudge("+", "Increase", 1, value === maximum),
  );
}

/**
 * A list of names to take from and add to.
 * @param {string[]} items
 * @param {string} noun
 * @param {string} suggestions the id of a datalist
 * @param {(items: string[]) => unknown} set
 */
export function chips(items, noun, suggestions, set) {
  const chip = (/** @type {string} */ item, /** @type {number} */ place) =>
    h(
      "li",
      {},
      h("input", {
        ref: showing(item),
        size: Math.max(item.length, 2),
        "aria-label": noun,
        onChange: ({ currentTarget }) =>
          set(items.with(place, currentTarget.value.trim()).filter(Boolean)),
      }),
      button("×", () => set(items.toSpliced(place, 1)), { "aria-label": `Remove ${item}` }),
    );
  return h(
    "ul",
    { class: "chips" },
    items.map(chip),
    h(
      "li",
      { class: "new", key: "new" },
      adder(noun, suggestions, (item) => set([...items, item])),
    ),
  );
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
    onChange: ({ currentTarget }) => {
      const text = currentTarget.value.trim();
      currentTarget.value = "";
      if (text) add(text);
    },
  });
}

/**
 * A section that opens. Its body is drawn only while it is open.
 * @param {Set<string>} opened
 * @param {string} key
 * @param {string} title
 * @param {string} hint
 * @param {() => ComponentChildren} body
 * @param {() => void} redraw
 */
export function fold(opened, key, title, hint, body, redraw) {
  const onToggle = (/** @type {any} */ { currentTarget }) => {
    if (currentTarget.open === opened.has(key)) return;
    if (!opened.delete(key)) opened.add(key);
    redraw();
  };
  return h(
    "details",
    { class: "fold", key, open: opened.has(key), onToggle },
    h("summary", {}, title, h("span", {}, hint)),
    opened.has(key) && body(),
  );
}
