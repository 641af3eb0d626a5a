/** @import { ButtonHTMLAttributes, ComponentChildren } from "preact" */
import { Idiomorph } from "idiomorph";
import { h, render } from "preact";

/**
 * @param {string} text
 * @param {ButtonHTMLAttributes<HTMLButtonElement>["onClick"]} onClick
 * @param {ButtonHTMLAttributes<HTMLButtonElement>} attributes
 */
export function button(text, onClick, attributes = {}) {
  return h("button", { type: "button", onClick, ...attributes }, text);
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

/**
 * Says something briefly at the foot of the page.
 * @param {string} text
 * @param {ComponentChildren} [action]
 */
export function toast(text, action) {
  const shelf = byId("toasts");
  const dismiss = () => render(null, shelf);
  dismiss();
  render(h("div", { class: "toast", onClick: dismiss }, h("span", {}, text), action), shelf);
  // Shown afresh, it lies above any dialog.
  shelf.hidePopover?.();
  shelf.showPopover?.();
  clearTimeout(toastTimer);
  toastTimer = setTimeout(dismiss, 5000 + 40 * text.length);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} number */
export function withCommas(number) {
  return number.toLocaleString("en-US");
}
