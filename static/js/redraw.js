/** Replacing part of the page under someone who is using it, without losing their focus, typing or click. */

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

const FOCUSABLE = "button, select, input, textarea, summary, a";

/** @param {Element} element */
const keyOf = (element) =>
  element.getAttribute("data-key") ?? element.getAttribute("aria-label") ?? element.textContent;

/** What the pointer is down on. @type {Node | null} */
let pressed = null;
/** The field that was just typed in. @type {Field | null} */
let left = null;
/**
 * A field reports its change just before the Tab or click that leaves it lands, so its redraw waits for that.
 * So does that of an open select.
 */
const waiting = /** @type {Map<Element, (Node | string)[]>} */ (new Map());
/** Elements around this node wait too, if the change itself redraws them. @type {Node | null} */
let aimedAt = null;

function release() {
  if (pressed && left) return;
  const due = [...waiting];
  left = null;
  waiting.clear();
  for (const [element, children] of due) redraw(element, children);
}

addEventListener("pointerdown", (event) => (pressed = /** @type {Node} */ (event.target)), true);
// An open select or a context menu swallows the pointer's release.
for (const type of ["pointerup", "pointercancel", "contextmenu", "input", "keydown"])
  addEventListener(type, () => ((pressed = null), left && setTimeout(release)), true);

/**
 * A field that acts once its typing is done, and stays in place while the form around it is redrawn.
 * @template {Field} F
 * @param {F} field @param {(field: F) => unknown} act Gets the field that is on the page, which may be an earlier one.
 */
export function typed(field, act) {
  field.dataset.shown = field.value;
  field.onchange = (event) => {
    [left, aimedAt] = [/** @type {F} */ (event.target), pressed];
    setTimeout(release);
    act(/** @type {F} */ (event.target));
    [left.dataset.shown, aimedAt] = [left.value, null];
  };
  return field;
}

/** Act on what is being typed, for a gesture that does not take the focus. */
export const finishTyping = () => document.querySelector(/** @type {"input"} */ ("[data-shown]:focus"))?.blur();

/** The element and its ancestors below the root. @param {Element} element @param {Node} root @returns {Element[]} */
const lineage = (element, root) =>
  element.parentNode === root ? [element] : [element, ...lineage(/** @type {Element} */ (element.parentNode), root)];

/**
 * Swap everything around a field, which takes on its successor's part. False if it has none in the same place.
 * @param {Element} element @param {Field} field @param {DocumentFragment} fresh
 */
function redrawAround(element, field, fresh) {
  const fields = /** @type {Field[]} */ ([...fresh.querySelectorAll("[data-shown]")]);
  const successor = fields.find((each) => keyOf(each) === keyOf(field));
  if (!successor) return false;
  const [kept, dropped] = [lineage(field, element), lineage(successor, fresh)];
  if (kept.length !== dropped.length) return false;
  const untouched = field.value === field.dataset.shown;
  if (untouched && successor.value !== field.value) {
    field.value = successor.value;
    field.select(); // so that the next key replaces it
  }
  for (const { name, value } of successor.attributes) field.setAttribute(name, value);
  field.onchange = successor.onchange;
  kept.forEach((node, level) => {
    const siblings = [...(dropped[level].parentNode?.childNodes ?? [])];
    const at = siblings.indexOf(dropped[level]);
    for (const old of [...(node.parentNode?.childNodes ?? [])]) if (old !== node) old.remove();
    node.before(...siblings.slice(0, at));
    node.after(...siblings.slice(at + 1));
  });
  return true;
}

/** The focus goes to the control that takes the old one's place. @param {Element} element @param {(Node | string)[]} children */
export function redraw(element, children) {
  // `:is` makes a browser that lacks `:open` find nothing, rather than throw.
  const choosing = element.querySelector("select:is(:open)");
  if (choosing && !waiting.has(element)) setTimeout(release, 100);
  if (choosing || waiting.has(element) || element.contains(left) || element.contains(aimedAt))
    return void waiting.set(element, children);
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const place = focused?.matches(FOCUSABLE) ? [...element.querySelectorAll(focused.tagName)].indexOf(focused) : -1;
  const fresh = new DocumentFragment();
  fresh.append(...children);
  if (
    element.contains(focused) &&
    focused?.matches("[data-shown]") &&
    redrawAround(element, /** @type {Field} */ (focused), fresh)
  )
    return;
  // Removing a focused field would fire its change event in the middle of the replacement.
  if (focused instanceof HTMLElement && place >= 0) focused.blur();
  element.replaceChildren(fresh);
  if (!focused || place < 0) return;
  const controls = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(focused.tagName)]);
  const same = controls.find((each) => keyOf(each) === keyOf(focused));
  (same ?? controls[Math.min(place, controls.length - 1)])?.focus({ preventScroll: true });
}
