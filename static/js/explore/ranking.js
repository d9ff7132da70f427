/**
 * The order of the selection, worked out only as far as it is shown.
 * @import {Population, Selection} from "../types.js"
 */

const HEAD = 80;

/** @type {WeakMap<Function, Float32Array>} */
const alphabets = new WeakMap();

/** Each word's place in the alphabet. @param {Population} population */
function alphabet({ size, word }) {
  let places = alphabets.get(word);
  if (places) return places;
  const words = Array.from({ length: size }, (_, at) => word(at));
  const collate = size <= 200_000 ? new Intl.Collator().compare : null;
  const order = Array.from(words.keys()).sort(
    (a, b) => collate?.(words[a], words[b]) ?? (words[a] < words[b] ? -1 : 1),
  );
  alphabets.set(word, (places = new Float32Array(size)));
  for (let place = 0; place < size; place++) places[order[place]] = place;
  return places;
}

/**
 * A key per selected word, larger first. By default, its weakest brushed pole.
 * @param {Selection} selected
 * @param {string} sort
 * @param {number} sign
 */
function keysOf({ scene, population, indices, brushed }, sort, sign) {
  const chosen =
    sort === "word" ? alphabet(population) : population.columns[scene.axes.findIndex((axis) => axis.name === sort)];
  if (!chosen && !brushed.length) return null;
  const keys = new Float32Array(indices.length).fill(Infinity);
  if (chosen) for (let at = 0; at < keys.length; at++) keys[at] = sign * chosen[indices[at]];
  for (const column of chosen ? [] : brushed.map((axis) => population.columns[axis])) {
    for (let at = 0; at < keys.length; at++) keys[at] = Math.min(keys[at], Math.abs(column[indices[at]]));
  }
  return keys;
}

/** The places of the few largest keys, in one pass. @param {Float32Array} keys */
function head(keys) {
  /** @type {number[]} */
  const best = [];
  let least = -Infinity;
  for (let at = 0; at < keys.length; at++) {
    if (keys[at] <= least) continue;
    const before = best.findIndex((other) => keys[other] < keys[at]);
    best.splice(before < 0 ? best.length : before, 0, at);
    if (best.length > HEAD) best.pop();
    if (best.length === HEAD) least = keys[best[HEAD - 1]];
  }
  return best;
}

/**
 * All places, largest key first. Key and place are packed into one integer, which sorts natively.
 * @param {Float32Array} keys
 */
function fullOrder(keys) {
  const bits = new Int32Array(keys.map((key) => key + 0).buffer);
  const halves = new Uint32Array(2 * keys.length);
  for (let at = 0; at < keys.length; at++) {
    halves[2 * at] = at;
    halves[2 * at + 1] = bits[at] < 0 ? bits[at] : ~bits[at] & 0x7fffffff;
  }
  new BigUint64Array(halves.buffer).sort();
  return halves;
}

/**
 * From a row of the list to a word's place in the population.
 * @param {Selection} selected
 * @param {string} sort
 * @param {boolean} descending
 */
export function ranking(selected, sort, descending) {
  const keys = keysOf(selected, sort, descending ? 1 : -1);
  const first = keys && head(keys);
  /** @type {Uint32Array | undefined} */
  let all;
  return (/** @type {number} */ row) => {
    if (!keys || !first) return selected.indices[row];
    return selected.indices[row < first.length ? first[row] : (all ??= fullOrder(keys))[2 * row]];
  };
}
