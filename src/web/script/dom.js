/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */

const HANDLERS = /** @type {const} */ (["onclick", "onchange", "onkeydown", "ontoggle"]);

/**
 * Makes an element. A string among its children is always text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (value === true) element.setAttribute(name, "");
    else if (isShown(value)) element.setAttribute(name, String(value));
  }
  for (const child of children.flat().filter(isShown)) {
    element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/** @param {unknown} value */
function isShown(value) {
  return value !== false && value !== null && value !== undefined;
}

/**
 * @param {string} text
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Record<string, string | boolean | undefined>} attributes
 */
export function button(text, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, text);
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
 * Gives `parent` these children, changing as little as it can, so that focus, scrolling and open
 * sections stay as they are.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  patchChildren(parent, h("div", {}, ...children));
}

/**
 * As `render`, for markup that the engine wrote and escaped.
 * @param {Element} parent
 * @param {string} markup
 */
export function renderMarkup(parent, markup) {
  const template = h("template", {});
  template.innerHTML = markup;
  patchChildren(parent, template.content);
}

/**
 * @param {Node} parent
 * @param {Node} model
 */
function patchChildren(parent, model) {
  const wanted = [...model.childNodes];
  const keys = new Set(wanted.map(keyOf));
  for (const old of [...parent.childNodes]) if (!keys.has(keyOf(old))) old.remove();
  wanted.forEach((node, place) => {
    const old = parent.childNodes[place];
    if (old && keyOf(old) === keyOf(node)) patchNode(old, node);
    else parent.insertBefore(node, old ?? null);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof HTMLElement ? `${node.nodeName} ${node.dataset.key}` : node.nodeName;
}

/**
 * @param {Node} old
 * @param {Node} node
 */
function patchNode(old, node) {
  if (!(old instanceof Element && node instanceof Element)) {
    if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return;
  }
  const chosen = node instanceof HTMLSelectElement && node.value;
  if (old instanceof HTMLInputElement && node instanceof HTMLInputElement) {
    const beingTyped = old === document.activeElement && old.defaultValue === node.defaultValue;
    if (!beingTyped && old.value !== node.value) old.value = node.value;
    old.checked = node.checked;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old instanceof HTMLElement && node instanceof HTMLElement) {
    for (const name of HANDLERS) Object.assign(old, { [name]: node[name] });
  }
  patchChildren(old, node);
  if (old instanceof HTMLSelectElement && chosen !== false) old.value = chosen;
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

/**
 * Says something briefly at the foot of the page.
 * @param {string} text
 * @param {Child} [action]
 */
export function toast(text, action) {
  const note = h("div", { class: "toast" }, h("span", {}, text), action);
  note.onclick = () => note.remove();
  const shelf = byId("toasts");
  shelf.replaceChildren(note);
  // Shown afresh, it lies above any dialog.
  shelf.hidePopover?.();
  shelf.showPopover?.();
  setTimeout(() => note.remove(), 5000 + 40 * text.length);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} number */
export function withCommas(number) {
  return number.toLocaleString("en-US");
}
