/** @import { ButtonHTMLAttributes, ComponentChildren } from "preact" */
import { Idiomorph } from "idiomorph";
import { h, render } from "preact";

/**
 * @param {ComponentChildren} text
 * @param {ButtonHTMLAttributes<HTMLButtonElement>["onClick"]} onClick
 * @param {ButtonHTMLAttributes<HTMLButtonElement>} attributes
 */
export function button(text, onClick, attributes = {}) {
  return h("button", { type: "button", onClick, ...attributes }, text);
}

/**
 * A button that is meant to be pressed many times running. Any other takes a double click as one.
 * @type {typeof button}
 */
export function repeatingButton(text, onClick, attributes = {}) {
  const repeats = { "data-repeats": "" };
  return button(text, onClick, { ...attributes, ...repeats });
}

/**
 * A button with a name, and a line about it underneath.
 * @param {string} name
 * @param {ComponentChildren} about
 * @param {() => unknown} onClick
 */
export function titleButton(name, about, onClick) {
  return button([h("strong", {}, name), h("small", {}, about)], onClick, { class: "title" });
}

/**
 * Markup that the engine wrote and escaped.
 * @param {string} html
 */
export function markup(html, tag = "span", attributes = {}) {
  return h(tag, { ...attributes, dangerouslySetInnerHTML: { __html: html } });
}

/** @param {string} id */
export function dialog(id) {
  return byId(id, HTMLDialogElement);
}

export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) open.close();
}

/** @param {{ name: string, text: string }} file */
export function saveFile({ name, text }) {
  const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/**
 * @param {string} name
 * @param {string} ending
 */
export function fileName(name, ending) {
  return `${(name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["encounter"]).join("-")}.${ending}`;
}

/**
 * The element of index.html with this id.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (element);
}

/**
 * Gives `parent` markup that the engine wrote and escaped, keeping focus and scrolling.
 * @param {Element} parent
 * @param {string} markup
 */
export function renderMarkup(parent, markup) {
  Idiomorph.morph(parent, markup, { morphStyle: "innerHTML" });
}

/**
 * Makes the buttons of a tab list switch between the panels that they control.
 * @param {HTMLElement} list
 * @param {(panel: string) => void} shown
 */
export function wireTabs(list, shown) {
  const tabs = [...list.querySelectorAll("button")];
  tabs.forEach((tab, place) => {
    tab.onclick = () => {
      for (const other of tabs) {
        other.setAttribute("aria-selected", String(other === tab));
        other.tabIndex = other === tab ? 0 : -1;
        byId(other.getAttribute("aria-controls") ?? "").hidden = other !== tab;
      }
      shown(tab.getAttribute("aria-controls") ?? "");
    };
    tab.onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = step ? tabs.at((place + step) % tabs.length) : undefined;
      next?.focus();
      next?.click();
    };
  });
}

/** @param {string} panel */
export function showTab(panel) {
  const tab = document.querySelector(`[aria-controls="${panel}"]`);
  if (tab instanceof HTMLElement) tab.click();
}

let toastTimer = 0;

export function dismissToast() {
  render(null, byId("toasts"));
}

/**
 * Says something briefly at the foot of the page.
 * @param {string} text
 * @param {() => unknown} [undo] takes back what it tells of
 */
export function toast(text, undo) {
  const shelf = byId("toasts");
  // Outside an open dialog, nothing can be pressed.
  const host = [...document.querySelectorAll("dialog")].findLast(({ open }) => open);
  host?.addEventListener("close", () => showToasts(document.body), { once: true });
  dismissToast();
  const action = undo && button("Undo", undo);
  render(h("div", { class: "toast", onClick: dismissToast }, h("span", {}, text), action), shelf);
  showToasts(host ?? document.body);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(dismissToast, (undo ? 15_000 : 5000) + 40 * text.length);
}

/** @param {HTMLElement} host */
function showToasts(host) {
  const shelf = byId("toasts");
  host.append(shelf);
  shelf.showPopover?.();
}
