/**
 * The element that a template is known to hold.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function find(root, selector, kind) {
  const found = root.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * A new element. Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {string} name as for the {% icon %} tag */
export function icon(name) {
  const sprite = new URL("../img/icons.svg", import.meta.url).pathname;
  const markup = `<svg class="icon" aria-hidden="true"><use href="${sprite}#${name}"/></svg>`;
  return document.createRange().createContextualFragment(markup);
}

/** @param {string} name of a file in css/. It resolves once the sheet applies. */
export function loadStyles(name) {
  const link = element("link", { rel: "stylesheet", href: new URL(`../css/${name}`, import.meta.url).pathname });
  document.head.append(link);
  return new Promise((resolve, reject) => Object.assign(link, { onload: resolve, onerror: reject }));
}

export const prefersLessMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Reloads the page when the browser's Back button returns to it, which would otherwise show it out of date. */
export const reloadOnReturn = () => addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
