/** Building elements. Every string becomes a text node, so users' words are never markup. */
import { redraw, typed } from "./redraw.js";

/** @typedef {Node | string | number | false | null | undefined | any[]} Child */

/** @param {Child[]} children @returns {(Node | string)[]} */
function nodes(children) {
  const flat = /** @type {any[]} */ (children).flat(8);
  return flat.filter((child) => child || child === 0).map((child) => (child instanceof Node ? child : `${child}`));
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Record<string, any>} attributes @param {Child[]} children
 */
function build(element, attributes, children) {
  element.append(...nodes(children));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const key in value) element.style.setProperty(key, value[key]);
    else if (name === "value" || name === "checked") Object.assign(element, { [name]: value });
    else if (name.startsWith("aria-") && value !== undefined) element.setAttribute(name, `${value}`);
    else if (value || value === 0 || value === "") element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Record<string, any>} attributes @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Record<string, any>} attributes @param {Child[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Replace an element's children. @param {Element} element @param {Child[]} children */
export const fill = (element, ...children) => redraw(element, nodes(children));

/** @param {Child} label @param {(event: MouseEvent) => unknown} act @param {Record<string, any>} attributes */
export const button = (label, act, attributes = {}) =>
  h("button", { type: "button", onclick: act, ...attributes }, label);

const ICONS = {
  close: "M4 4l8 8M12 4l-8 8",
  edit: "M3 13l1-3.5 6.5-6.5 2.500 2.500-6.500 6.500z",
  flip: "M5 13V3M2.500 5.500L5 3l2.500 2.500M11 3v10M8.500 10.500L11 13l2.500-2.500",
  undo: "M6 3L3 6l3 3M3 6h6.500a3.500 3.500 0 010 7H7",
  redo: "M10 3l3 3-3 3M13 6H6.500a3.500 3.500 0 000 7H9",
};

/**
 * @param {keyof typeof ICONS} icon @param {string} label @param {() => unknown} act
 * @param {Record<string, any>} attributes
 */
export function iconButton(icon, label, act, attributes = {}) {
  const picture = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: ICONS[icon] }));
  return button(picture, act, { class: "icon", "aria-label": label, title: label, ...attributes });
}

/**
 * @param {(string | [string, string])[]} options Values, or values with their labels.
 * @param {string} value @param {(value: string) => unknown} choose @param {Record<string, any>} attributes
 */
export function select(options, value, choose, attributes = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  if (!pairs.some(([known]) => known === value)) pairs.unshift([value, value]);
  const element = h("select", { ...attributes, onchange: () => choose(element.value) });
  element.append(...pairs.map(([known, label]) => h("option", { value: known }, label)));
  element.value = value;
  return element;
}

let fields = 0;

/** A control under its label. @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  control.id ||= `field-${++fields}`;
  control.dataset.key = label;
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control);
}

/**
 * @param {number | undefined} value @param {(value: number | undefined) => unknown} choose Empty gives undefined.
 * @param {Record<string, any>} attributes With `required`, an empty or impossible entry brings the value back.
 */
export function numberInput(value, choose, attributes = {}) {
  const input = h("input", { type: "number", ...attributes, value: value ?? "" });
  return typed(input, (field) => {
    if (field.required && !field.validity.valid) field.value = `${value}`;
    else choose(field.value === "" ? undefined : field.valueAsNumber);
  });
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} choose */
export function checkbox(label, checked, choose) {
  const box = h("input", { type: "checkbox", checked, "data-key": label, onchange: () => choose(box.checked) });
  return h("label", { class: "check" }, box, label);
}

/**
 * Buttons of which one is pressed.
 * @param {string} label @param {[string, string][]} options @param {string} value
 * @param {(value: string) => unknown} choose
 */
export function segments(label, options, value, choose) {
  const buttons = options.map(([key, text]) => button(text, () => choose(key), { "aria-pressed": key === value }));
  return h("div", { class: "segments", role: "group", "aria-label": label }, buttons);
}

/** A modal dialog that is removed once closed. @param {string} title @param {Child[]} children */
export function dialog(title, ...children) {
  /** @type {HTMLElement} */
  const heading = h(
    "header",
    {},
    h("h2", {}, title),
    iconButton("close", "Close", () => element.close()),
  );
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove() }, heading, children);
  document.body.append(element);
  element.showModal();
  element.querySelector(/** @type {"input"} */ ("input, textarea"))?.focus();
  return element;
}

/** A button that opens a small panel. @param {string} label @param {Child[]} children */
export function menu(label, ...children) {
  const element = h("details", { class: "menu" }, h("summary", {}, label), h("div", {}, children));
  element.addEventListener("keydown", (event) => event.key === "Escape" && (element.open = false));
  return element;
}

document.addEventListener("click", (event) => {
  for (const open of document.querySelectorAll("details.menu[open]")) {
    const inside = event.composedPath().includes(open);
    if (!inside || event.target instanceof HTMLButtonElement) open.removeAttribute("open");
  }
});

let toastTimer = 0;

/** A passing message, or the cause of a failure. @param {unknown} message */
export function toast(message) {
  byId("toast").textContent = message instanceof Error ? message.message : `${message}`;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), 9000);
}

/** A colour from the style sheet, for canvases. @param {string} name */
export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

export const darkScheme = matchMedia("(prefers-color-scheme: dark)");
