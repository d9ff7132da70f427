/**
 * Loads what Explore draws: words and binary columns of scores.
 * @import {Fit, FittedAxis, Json, Scene, State} from "../types.js"
 */
import { request } from "../api.js";
import { fit, proposal } from "../fit.js";
import { refresh } from "../shelf.js";
import { follow, latest, Signal } from "../signal.js";
import { on, store } from "../store.js";

export const scene = new Signal(/** @type {Scene | Error | null} */ (null));
export const drawn = () => (scene.value instanceof Error ? null : scene.value);

/** Answers by what they depend on, oldest first. @type {Map<string, Promise<any>>} */
const cache = new Map();

/** @template T @param {unknown[]} parts @param {() => Promise<T>} load @returns {Promise<T>} */
function cached(parts, load) {
  const key = JSON.stringify(parts);
  const answer = cache.get(key) ?? load();
  cache.delete(key);
  cache.set(key, answer);
  answer.catch(() => cache.delete(key));
  return answer;
}

/** Words are decoded only when shown, so millions cost little. @param {Fit} now */
async function loadWords({ state: { model, vocabulary }, inView }) {
  const bytes = new Uint8Array(await (await request("explore/vocabulary", { model, vocabulary })).arrayBuffer());
  const starts = new Uint32Array(inView + 1);
  for (let at = 0, count = 0; at < bytes.length; at++) if (!bytes[at]) starts[++count] = at + 1;
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return (/** @type {number} */ at) => decoder.decode(bytes.subarray(starts[at], starts[at + 1] - 1));
}

/** @param {FittedAxis[]} axes */
const seedsOf = (axes) => axes.map(({ a, b }) => [a.used, b.used]);

/**
 * One column per axis, for the whole vocabulary or for some words.
 * @param {Fit} now @param {FittedAxis[]} axes @param {Json} options @param {string[]} [words]
 * @returns {Promise<ArrayBuffer[]>}
 */
export async function loadColumns(now, axes, options, words) {
  const body = { model: now.state.model, vocabulary: now.state.vocabulary, ...options };
  const load = async (/** @type {FittedAxis[]} */ some) =>
    (await request("explore/columns", { ...body, words, axes: some.map((axis) => axis.definition) })).arrayBuffer();
  if (!words) return Promise.all(axes.map((axis) => cached([now.hash, body, seedsOf([axis])], () => load([axis]))));
  const all = words.length
    ? await cached([now.hash, body, seedsOf(axes), words], () => load(axes))
    : new ArrayBuffer(0);
  const each = all.byteLength / axes.length;
  return axes.map((_, at) => all.slice(at * each, (at + 1) * each));
}

/** A round number at or above every score. @param {Float32Array[]} columns */
function reachOf(columns) {
  let most = 1e-6;
  for (const column of columns) for (let at = 0; at < column.length; at++) most = Math.max(most, Math.abs(column[at]));
  const step = 2 * 10 ** Math.floor(Math.log10(most) - 0.7);
  return +(Math.ceil(most / step) * step).toPrecision(3);
}

/** @param {Fit} now @param {State} state @returns {Promise<Scene>} */
async function load(now, { metric, scaling }) {
  const axes = now.axes.filter((axis) => !axis.problem);
  if (!axes.length)
    throw new Error(now.axes.length ? `No axis has words in ${now.state.model}.` : "There are no axes.");
  // A word in several lists is drawn once, in the colour of the first.
  const groups = new Map();
  now.lists.forEach(({ used }, group) => used.forEach((word) => groups.has(word) || groups.set(word, group)));
  const words = [...groups.keys()];
  const [word, ...buffers] = await Promise.all([
    cached([now.hash, now.state.model, now.state.vocabulary, now.inView], () => loadWords(now)),
    loadColumns(now, axes, { metric, scaling }),
    loadColumns(now, axes, { metric, scaling }, words),
  ]);
  const [all, some] = buffers.map((columns) => columns.map(floats));
  for (const key of [...cache.keys()].slice(0, -Math.max(2 * axes.length + 4, Math.min(100, 2e7 / now.inView))))
    cache.delete(key);
  return {
    fit: now,
    axes,
    reach: scaling === "raw" ? reachOf([...all, ...some]) : 1,
    vocabulary: { size: now.inView, word, columns: all },
    listed: { size: words.length, word: (at) => words[at], columns: some, group: Uint8Array.from(groups.values()) },
  };
}

/**
 * The same buffer always gives the same array, so that work done on a column can be kept.
 * @type {WeakMap<ArrayBuffer, Float32Array>}
 */
const views = new WeakMap();
/** @param {ArrayBuffer} buffer */
const floats = (buffer) =>
  /** @type {Float32Array} */ (views.get(buffer) ?? views.set(buffer, new Float32Array(buffer)).get(buffer));

/** The state that the scene on show was loaded for. */
let loadedFor = store.value;
/** @type {(keyof State)[]} */
export const SCENE_KEYS = ["model", "axes", "lists", "vocabulary", "metric", "scaling"];
export const isCurrent = () => scene.value !== null && SCENE_KEYS.every((key) => loadedFor[key] === store.value[key]);

const next = latest();
on(["metric", "scaling", "view"], [fit], async (state) => {
  const [now, signal] = [fit.value, next()];
  if (!now || state.view !== "explore" || (now === drawn()?.fit && isCurrent())) return;
  if (!(now instanceof Error) && now.state.model !== state.model) return;
  const result = now instanceof Error ? now : await load(now, state).catch((error) => error);
  if (signal.aborted) return;
  loadedFor = now instanceof Error ? state : { ...now.state, metric: state.metric, scaling: state.scaling };
  scene.set(result);
  if (now instanceof Error) refresh();
});

// Once the typing of an axis pauses, its scores are fetched.
let pause = 0;
follow([proposal], () => {
  const [now, state] = [proposal.value, store.value];
  clearTimeout(pause);
  if (now && state.view === "explore") pause = setTimeout(() => load(now, state).catch(() => {}), 200);
});
