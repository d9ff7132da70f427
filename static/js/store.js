/**
 * The one store: the state, its place in the URL, and undo.
 * @import {Json, Range, State} from "./types.js"
 */
import { toast } from "./dom.js";
import { Signal, watch } from "./signal.js";
import { checked, DEFAULTS } from "./state.js";

const LONGEST_IN_URL = 300_000;

/** @param {unknown} a @param {unknown} b */
const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/** What this browser remembers between visits. Storage may be full or switched off. */
export const memory = {
  /** @param {string} key @returns {any} */
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(`wordbias.${key}`) ?? "null");
    } catch {
      return null;
    }
  },
  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      localStorage.setItem(`wordbias.${key}`, JSON.stringify(value));
    } catch {
      // The URL still holds the view.
    }
  },
};

/** @param {State} state */
function toUrl(state) {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(state)) {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    if (same(value, /** @type {Json} */ (DEFAULTS)[key])) continue;
    if (text.length < LONGEST_IN_URL) query.set(key, text);
    else query.append("omitted", key);
  }
  return `#${query}`;
}

function fromUrl() {
  if (history.state) return checked(history.state).state;
  const query = new URLSearchParams(location.hash.slice(1));
  /** @type {(key: string, text: string) => unknown} */
  const parsed = (key, text) => {
    try {
      return typeof (/** @type {Json} */ (DEFAULTS)[key]) === "string" ? text : JSON.parse(text);
    } catch {
      return text;
    }
  };
  const { state, invalid } = checked(Object.fromEntries([...query].map(([key, text]) => [key, parsed(key, text)])));
  const lost = [...invalid, ...query.getAll("omitted")];
  if (lost.length) toast(`This link's ${lost.join(" and ")} could not be restored. Ask its sender for a study file.`);
  return state;
}

export const openedBare = !history.state && location.hash.length < 2;
export const store = new Signal(fromUrl());
/** True while a drag is under way, when drawing may be coarser. */
export const dragging = new Signal(false);
/** @type {Signal<{past: State[], future: State[]}>} */
export const trail = new Signal({ past: /** @type {State[]} */ ([]), future: /** @type {State[]} */ ([]) });
let committed = store.value;

/** Parts that are equal keep their identity, which is how watchers tell what changed. @param {Partial<State>} patch */
function apply(patch) {
  /** @type {Json} */
  const old = store.value;
  const changed = Object.entries(patch).filter(([key, value]) => !same(value, old[key]));
  if (changed.length) store.set({ ...store.value, ...Object.fromEntries(changed) });
}

/** @param {"pushState" | "replaceState"} how */
function record(how) {
  committed = store.value;
  history[how](committed, "", toUrl(committed));
}

/** Change the state, as one step that can be undone. @param {Partial<State>} patch */
export function set(patch) {
  apply(patch);
  dragging.set(false);
  if (store.value === committed) return;
  trail.set({ past: [...trail.value.past.slice(-199), committed], future: [] });
  record("pushState");
  memory.set("last", committed);
}

/** Show a change in the middle of a drag. The next `set` records it. @param {Partial<State>} patch */
export function preview(patch) {
  dragging.set(true);
  apply(patch);
}

/** Fill in something that the user did not choose, without a step in the history. @param {Partial<State>} patch */
export function settle(patch) {
  apply(patch);
  record("replaceState");
}

/** @param {State[]} past @param {State} state @param {State[]} future */
function travel(past, state, future) {
  trail.set({ past, future });
  settle(state);
  memory.set("last", committed);
}

export function undo() {
  const { past, future } = trail.value;
  if (past.length) travel(past.slice(0, -1), past[past.length - 1], [committed, ...future]);
}

export function redo() {
  const { past, future } = trail.value;
  if (future.length) travel([...past, committed], future[0], future.slice(1));
}

// Back and Forward can jump anywhere, so Undo starts anew from where they lead.
addEventListener("popstate", () => travel([], fromUrl(), []));

/**
 * Run `act` now, and whenever one of these parts of the state, or one of the signals, changes.
 * @param {(keyof State)[]} keys @param {Signal<any>[]} signals @param {(state: State) => void} act
 */
export function on(keys, signals, act) {
  const inputs = () => [...keys.map((key) => store.value[key]), ...signals.map((signal) => signal.value)];
  watch([store, ...signals], inputs, () => act(store.value));
}

/** @param {string} axis */
export const rangesOf = (axis) => store.value.brushes.find((brush) => brush.axis === axis)?.ranges ?? [];

/** The patch that gives one axis these ranges. @param {string} axis @param {Range[]} ranges */
export function brushing(axis, ranges) {
  const { brushes } = store.value;
  const all = brushes.some((brush) => brush.axis === axis) ? brushes : [...brushes, { axis, ranges }];
  return {
    brushes: all.map((brush) => (brush.axis === axis ? { axis, ranges } : brush)).filter((b) => b.ranges.length),
  };
}

/** A list with an item added, or removed if it was there. @template T @param {T[]} items @param {T} item */
export const toggled = (items, item) => (items.includes(item) ? items.filter((it) => it !== item) : [...items, item]);
