/**
 * Which words the brushes leave: OR within an axis, AND across.
 * @import {Population, Range, Scene, Selection, State} from "../types.js"
 */
import { toast } from "../dom.js";
import { latest, Signal } from "../signal.js";
import { MEAN_ABSOLUTE } from "../state.js";
import { on, set } from "../store.js";
import { drawn, loadColumns, scene } from "./scene.js";

export const selection = new Signal(/** @type {Selection | null} */ (null));
/** Per axis, a 1 for each robust word of the population. */
export const robustness = new Signal(/** @type {{population: Population, flags: Uint8Array[]} | null} */ (null));

/** @param {Scene} now @param {State} state */
const populationOf = (now, state) => (state.scope === "lists" && now.listed.size ? now.listed : now.vocabulary);

/** @type {WeakMap<Population, Float32Array>} */
const means = new WeakMap();

/**
 * The scores that a brush of this name acts on.
 * @param {Scene} now
 * @param {Population} population
 * @param {string} name
 */
export function columnOf(now, population, name) {
  if (name !== MEAN_ABSOLUTE) return population.columns[now.axes.findIndex((axis) => axis.name === name)];
  let mean = means.get(population);
  if (!mean) {
    const sums = new Float64Array(population.size);
    for (const column of population.columns) for (let at = 0; at < sums.length; at++) sums[at] += Math.abs(column[at]);
    means.set(population, (mean = new Float32Array(sums.map((sum) => sum / population.columns.length))));
  }
  return mean;
}

/**
 * During a drag only one axis's ranges change.
 * @type {WeakMap<Float32Array, {key: string, mask: Uint8Array, count: number}>}
 */
const masks = new WeakMap();

/** @param {Float32Array} column @param {Range[]} ranges */
function inside(column, ranges) {
  const known = masks.get(column);
  if (known?.key === `${ranges}`) return known;
  const mask = new Uint8Array(column.length);
  let count = 0;
  for (const range of ranges) {
    const [low, high] = range.map(Math.fround);
    count = 0;
    for (let at = 0; at < mask.length; at++) count += mask[at] |= +(column[at] >= low) & +(column[at] <= high);
  }
  const fresh = { key: `${ranges}`, mask, count };
  masks.set(column, fresh);
  return fresh;
}

/** @param {Uint8Array} first @param {Uint8Array} second */
function both(first, second) {
  const mask = new Uint8Array(first.length);
  let count = 0;
  for (let at = 0; at < mask.length; at++) count += mask[at] = first[at] & second[at];
  return { mask, count };
}

/** @param {Scene} now @param {State} state @param {Uint8Array[] | undefined} flags @returns {Selection} */
function select(now, state, flags) {
  const population = populationOf(now, state);
  const { size } = population;
  const [brushed, filters] = [/** @type {number[]} */ ([]), /** @type {Uint8Array[]} */ ([])];
  let expected = size;
  for (const { axis, ranges } of state.brushes) {
    const [column, at] = [columnOf(now, population, axis), now.axes.findIndex((each) => each.name === axis)];
    if (!column) continue;
    const plain = inside(column, ranges);
    const { mask, count } = flags?.[at] ? both(plain.mask, flags[at]) : plain;
    if (at >= 0) brushed.push(at);
    filters.push(mask);
    expected *= count / (size || 1);
  }
  if (flags && !brushed.length) filters.push(flags.reduce((any, each) => any.map((flag, at) => flag | each[at])));

  const indices = new Uint32Array(size + 1);
  let count = size;
  if (!filters.length) for (let at = 0; at < size; at++) indices[at] = at;
  filters.forEach((mask, pass) => {
    let kept = 0;
    // Writing first and counting after avoids a branch that the processor could not predict.
    if (!pass) for (let at = 0; at < size; at++) ((indices[kept] = at), (kept += mask[at]));
    else for (let at = 0; at < count; at++) kept += mask[(indices[kept] = indices[at])];
    count = kept;
  });
  return {
    scene: now,
    population,
    indices: indices.subarray(0, count),
    brushed,
    filtered: filters.length > 0,
    expected,
  };
}

on(["brushes", "scope", "robust"], [scene, robustness], (state) => {
  const now = drawn();
  const known = now && robustness.value?.population === populationOf(now, state) ? robustness.value.flags : undefined;
  selection.set(now && select(now, state, state.robust ? known : undefined));
});

/** Whether "robust only" is on, but its flags have not come yet. @param {State} state */
export const awaitsRobustness = (state) => state.robust && robustness.value?.population !== selection.value?.population;

const next = latest();
on(["robust", "scope", "seed"], [scene], async (state) => {
  const [now, signal] = [drawn(), next()];
  robustness.set(null);
  if (!now || !state.robust) return;
  const population = populationOf(now, state);
  const words =
    population === now.listed ? Array.from({ length: population.size }, (_, at) => population.word(at)) : undefined;
  try {
    const buffers = await loadColumns(
      now.fit,
      now.axes,
      { metric: state.metric, robust: true, seed: state.seed },
      words,
    );
    if (!signal.aborted) robustness.set({ population, flags: buffers.map((buffer) => new Uint8Array(buffer)) });
  } catch (error) {
    if (signal.aborted) return;
    toast(error);
    set({ robust: false });
  }
});
