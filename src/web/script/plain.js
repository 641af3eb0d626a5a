// Small helpers for text, numbers and lists.

/** @import { Json, Values } from "./protocol.js" */

/**
 * A name without its case, spacing and punctuation.
 * @param {string} name
 */
export function folded(name) {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/**
 * "87%". Only nothing is 0%, and only everything is 100%.
 * @param {number} chance
 */
export function percent(chance) {
  const whole = Math.round(chance * 100);
  if (whole === 0 && chance > 0) return "<1%";
  return whole === 100 && chance < 1 ? ">99%" : `${whole}%`;
}

/**
 * "87% ±1.2".
 * @param {{ value: number, low: number, high: number }} estimate
 */
export function withMargin({ value, low, high }) {
  // Rounded up, so that no margin reads as none.
  const tenths = Math.ceil(1000 * Math.max(high - value, value - low));
  return `${percent(value)} ±${(tenths / 10).toFixed(1)}`;
}

/**
 * "1 profile", "2,000 profiles".
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${withCommas(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} number */
export function withCommas(number) {
  return number.toLocaleString("en-US");
}

/**
 * `Map.groupBy`, which tablets that stop at Safari 16 lack.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 */
export function grouped(items, keyOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map(items.map((item) => [keyOf(item), []]));
  for (const item of items) groups.get(keyOf(item))?.push(item);
  return groups;
}

/**
 * @param {Json | undefined} value
 * @returns {value is Values}
 */
export function isTable(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
