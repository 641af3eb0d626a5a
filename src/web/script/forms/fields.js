// A field for any key, chosen and bounded by the scenario's JSON Schema.

/** @import { Json, Keys, Schema, Values } from "../protocol.js" */
/** @import { Option } from "./controls.js" */
/** @import { ComponentChildren, VNode } from "preact" */
import { h } from "preact";
import { button } from "../dom.js";
import { isTable } from "../plain.js";
import { checkBox, chips, choice, menu, stepper, textBox } from "./controls.js";
import { NUMBER_WORDS, hintFor, labelFor, lookUp, titled } from "./wording.js";

/**
 * Where a card's changes go. Keys lead from the card.
 * @typedef {object} Editor
 * @property {(keys: string[], value: Json, label: string) => unknown} set
 * @property {(keys: string[], at?: number, to?: Json) => unknown} item changes, adds or removes one
 * @property {(keys: string[]) => { typed: string, message: string } | undefined} mistake
 * @property {(keys: string[]) => ComponentChildren} remark on what could not be added to a list
 * @property {(keys: string[]) => string[] | undefined} names those that a key can name
 * @property {Json} [scale] of its range bands
 */
/**
 * A table being edited.
 * @typedef {object} Sheet
 * @property {Editor} editor
 * @property {string[]} path its keys from the card
 * @property {Keys} keys
 * @property {Values} values
 * @property {string} owner tells its controls from another table's, to a screen reader
 */

/**
 * @param {Schema} schema
 * @returns {Schema[]}
 */
export function alternatives(schema) {
  return schema.anyOf?.flatMap(alternatives) ?? [schema];
}

/** @param {Json | undefined} value */
export function namesIn(value) {
  return Array.isArray(value) ? value.map(String) : [];
}

/** @type {(names: string[]) => Option[]} */
export const asOptions = (names) => names.map((name) => [name, name]);

/**
 * The table under `key`.
 * @param {Sheet} sheet
 * @param {string} key
 * @returns {Sheet}
 */
export function within({ editor, path, keys, values, owner }, key) {
  const inner = values[key];
  return {
    editor,
    path: [...path, key],
    keys: alternatives(keys[key] ?? {}).find((form) => form.properties)?.properties ?? {},
    values: isTable(inner) ? inner : {},
    owner: `${owner} ${key === "start" ? "at the start" : key}`.trim(),
  };
}

/**
 * @param {Sheet} sheet
 * @param {string} key
 * @param {Json} value
 */
export function set(sheet, key, value, label = labelFor([...sheet.path, key])) {
  return sheet.editor.set([...sheet.path, key], value, nameOf(sheet, label));
}

/** @type {(sheet: Sheet, label: string) => string} */
export const nameOf = (sheet, label) => `${sheet.owner} ${label.toLowerCase()}`.trim();

/**
 * A grid of fields.
 * @param {Sheet} sheet
 * @param {string[]} names
 * @param {string} [layout] a class
 * @param {ComponentChildren} [last] comes after the fields
 * @returns {VNode<any>}
 */
export function fieldGrid(sheet, names = Object.keys(sheet.keys), layout = "", last) {
  const fields = names.filter((name) => name in sheet.keys).map((name) => field(sheet, name));
  return h("div", { class: `fields ${layout}` }, fields, last);
}

/**
 * A field on a row of its own, with what it means.
 * @param {ComponentChildren} field
 * @param {ComponentChildren} [hint]
 * @returns {VNode<any>}
 */
export function row(field, hint) {
  return h("div", { class: "rule" }, field, hint && h("small", {}, hint));
}

/**
 * Fields one under another.
 * @param {Sheet} sheet
 * @param {string[]} names
 * @returns {VNode<any>[]}
 */
export function fieldList(sheet, names = Object.keys(sheet.keys)) {
  return names.map((key) =>
    isTable(sheet.values[key])
      ? row(tableField(sheet, key, fieldList(within(sheet, key))))
      : row(field(sheet, key), hintFor([...sheet.path, key], sheet.keys[key]?.description)),
  );
}

/**
 * @param {Sheet} sheet
 * @param {string[]} shown
 */
export function keysBesides(sheet, shown) {
  return Object.keys(sheet.values).filter((key) => !shown.includes(key));
}

/**
 * A control with its label, and with any mistake that was made in it.
 * @param {Sheet} sheet
 * @param {string} key
 * @param {string} label
 * @param {VNode<any>} control
 * @returns {ComponentChildren}
 */
export function labelled(sheet, key, label, control) {
  const mistake = sheet.editor.mistake([...sheet.path, key]);
  const kind = ["input", "select"].includes(String(control.type)) ? "label" : "div";
  const classes = `field${control.type === "ul" ? " long" : ""}${mistake ? " mistaken" : ""}`;
  return [
    h(kind, { class: classes, key, "data-key": key }, h("span", {}, label), control),
    mistake &&
      h(
        "p",
        { class: "mistake", role: "alert", key: `${key} mistake` },
        `${label}: ${mistake.message}`,
      ),
    sheet.editor.remark([...sheet.path, key]),
  ];
}

/**
 * One key, with its label.
 * @param {Sheet} sheet
 * @param {string} key
 * @returns {ComponentChildren}
 */
export function field(sheet, key, label = labelFor([...sheet.path, key])) {
  if (isTable(sheet.values[key])) return tableField(sheet, key, [fieldGrid(within(sheet, key))]);
  return labelled(sheet, key, label, control(sheet, key, label));
}

/**
 * @param {Sheet} sheet
 * @param {string} key
 * @param {ComponentChildren} fields
 */
function tableField(sheet, key, fields) {
  const isOptional = alternatives(sheet.keys[key] ?? {}).some((form) => form.const === "none");
  const clear = isOptional && button("Clear", () => set(sheet, key, "none"), { class: "quiet" });
  return h("fieldset", { key }, h("legend", {}, labelFor([...sheet.path, key])), fields, clear);
}

/**
 * The words that a key can take. The nearest range band has one name at each scale.
 * @param {Sheet} sheet
 * @param {string} key
 * @returns {Option[] | undefined}
 */
export function optionsFor({ keys, editor, path }, key) {
  const names = editor.names([...path, key]);
  if (names) return asOptions(names);
  const numbered = lookUp(NUMBER_WORDS, [...path, key]);
  if (numbered) return numbered.map((word, number) => [String(number), word]);
  const forms = alternatives(keys[key] ?? {});
  const words = (forms[0]?.items ?? forms.find((form) => form.enum))?.enum;
  const elsewhere =
    words?.includes("extreme") && (editor.scale === "planetary" ? "engaged" : "close");
  return words
    ?.filter((word) => word !== elsewhere)
    .map((word) => [String(word), titled(word, key)]);
}

/**
 * @param {Sheet} sheet
 * @param {string} key
 * @param {string} label
 * @returns {VNode<any>}
 */
function control(sheet, key, label) {
  const [name, value] = [nameOf(sheet, label), sheet.values[key] ?? null];
  const forms = alternatives(sheet.keys[key] ?? {});
  const optional = forms.some((form) => form.const === "none");
  const send = (/** @type {Json} */ to) =>
    set(sheet, key, to === "" && optional ? "none" : to, label);
  const [form = {}] = forms;
  const mistake = sheet.editor.mistake([...sheet.path, key]);
  const attributes = { "aria-invalid": Boolean(mistake) };
  const shown = (/** @type {string} */ text) => mistake?.typed ?? text;
  const options = form.type === "boolean" ? YES_NO : optionsFor(sheet, key);
  if (form.type === "boolean" && !optional) return checkBox(value === true, name, send);
  if (form.type === "array") return listControl(sheet, key, name, form, options);
  if (options) {
    const chosen = typeof value === "boolean" ? (value ? "yes" : "no") : String(value ?? "none");
    return choice(
      optional ? [["none", "None"], ...options] : options,
      shown(chosen),
      name,
      send,
      attributes,
    );
  }
  if (form.properties) return h("span", {}, "None");
  if (form.type === "integer" && forms.every((it) => it.type !== "string")) {
    return stepper(form, shown(String(value ?? "")), name, send, { optional, attributes });
  }
  return textBox(shown(String(value ?? "")), name, send, attributes);
}

/** @type {Option[]} */
const YES_NO = [
  ["yes", "Yes"],
  ["no", "No"],
];

/**
 * @param {Sheet} sheet
 * @param {string} key
 * @param {string} name
 * @param {Schema} form
 * @param {Option[] | undefined} options
 * @returns {VNode<any>}
 */
function listControl(sheet, key, name, form, options) {
  const [keys, items] = [[...sheet.path, key], namesIn(sheet.values[key])];
  const itemForms = alternatives(form.items ?? {});
  if (itemForms.some((item) => item.properties || item.items)) {
    const clear = button(`Clear ${items.length}`, () => set(sheet, key, []), {
      "aria-label": `Clear ${name}`,
    });
    return h("span", {}, items.length > 0 ? clear : "None");
  }
  if (options) {
    const left = options.filter(([value]) => !items.includes(value));
    const add = menu(
      "Add…",
      left,
      (item) => sheet.editor.item(keys, undefined, item),
      `Add to ${name}`,
    );
    const labels = items.map((item) =>
      h("span", {}, options.find(([value]) => value === item)?.[1] ?? item),
    );
    return chips(labels, items, (at) => sheet.editor.item(keys, at), add);
  }
  const [joint, split] = itemForms[0]?.type === "integer" ? ["+", /\s*[+,]\s*/] : [", ", /\s*,\s*/];
  const mistake = sheet.editor.mistake(keys);
  const send = (/** @type {string} */ text) => set(sheet, key, text ? text.split(split) : []);
  return textBox(mistake?.typed ?? items.join(joint), name, send, {
    "aria-invalid": Boolean(mistake),
  });
}
