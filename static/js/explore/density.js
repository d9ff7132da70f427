/**
 * Draws any number of lines by adding up, for each pixel, how many pass through it.
 * Up to a few thousand are added one by one. More are first binned by where they meet each pair of axes,
 * so the cost stops growing with their number.
 * @import {Geometry} from "./geometry.js"
 */

/**
 * Each score's bin from the top of its axis, of 256.
 * @type {WeakMap<Float32Array, {scale: number, bins: Uint8Array}>}
 */
const binned = new WeakMap();

/** @param {Float32Array} column @param {number} scale From a score to -1..1, downward. */
function binsOf(column, scale) {
  const known = binned.get(column);
  if (known?.scale === scale) return known.bins;
  const bins = new Uint8Array(column.length);
  for (let at = 0; at < bins.length; at++) bins[at] = (column[at] * scale + 1) * 127.999;
  binned.set(column, { scale, bins });
  return bins;
}

/**
 * The lines between two axes, in pixels from the top.
 * @param {Float32Array[]} pair @param {number[]} scales @param {Uint32Array | null} indices
 * @param {number} height @param {number} bits Bins per axis, as a power of two.
 */
function segments(pair, scales, indices, height, bits) {
  const [count, side] = [(indices ?? pair[0]).length, 1 << bits];
  const most = Math.min(count, side * side);
  const [start, rise, weight] = [new Float32Array(most), new Float32Array(most), new Float32Array(most)];
  if (count <= (side * side) / 2) {
    for (let line = 0; line < count; line++) {
      const at = indices ? indices[line] : line;
      start[line] = ((pair[0][at] * scales[0] + 1) * height) / 2;
      rise[line] = ((pair[1][at] * scales[1] + 1) * height) / 2 - start[line];
    }
    return { start, rise, weight: weight.fill(1), count, thickness: 1 };
  }
  const [from, to, shift] = [binsOf(pair[0], scales[0]), binsOf(pair[1], scales[1]), 8 - bits];
  const tallies = new Uint32Array(side * side);
  for (let line = 0; line < count; line++) {
    const at = indices ? indices[line] : line;
    tallies[((from[at] >> shift) << bits) | (to[at] >> shift)]++;
  }
  const thickness = height / side;
  let used = 0;
  for (let cell = 0; cell < tallies.length; cell++) {
    if (!tallies[cell]) continue;
    start[used] = ((cell >> bits) + 0.5) * thickness;
    rise[used] = ((cell & (side - 1)) - (cell >> bits)) * thickness;
    weight[used++] = tallies[cell] / thickness;
  }
  return { start, rise, weight, count: used, thickness };
}

/**
 * Add one column of pixels as differences from the pixel above, with soft edges.
 * @param {Float32Array} steps @param {ReturnType<typeof segments>} lines @param {number} near @param {number} far
 */
function addColumn(steps, { start, rise, weight, count, thickness }, near, far) {
  const [middle, spread] = [(near + far) / 2, (far - near) / 2];
  for (let line = 0; line < count; line++) {
    const centre = start[line] + rise[line] * middle + MARGIN;
    const half = Math.max(thickness / 2, Math.abs(rise[line]) * spread);
    const amount = (weight[line] * thickness) / (2 * half);
    const [top, bottom] = [centre - half, centre + half];
    const first = top | 0;
    const last = bottom | 0;
    steps[first] += amount * (first + 1 - top);
    steps[first + 1] += amount * (top - first);
    steps[last] -= amount * (last + 1 - bottom);
    steps[last + 1] -= amount * (bottom - last);
  }
}

const MARGIN = 16;
const scratch = document.createElement("canvas");

/**
 * @param {CanvasRenderingContext2D} context @param {Geometry} at @param {Float32Array[]} columns
 * @param {Uint32Array | null} indices Which words, or null for all.
 * @param {{colour: string, opacity: number, coarse?: boolean}} look `opacity` is that of a typical pixel.
 */
export function drawDensity(context, at, columns, indices, { colour, opacity, coarse }) {
  const height = Math.round(at.bottom - at.top);
  const total = (indices ?? columns[0]).length;
  const across = Math.max(4, Math.round(at.gap / (coarse || total > 4000 ? 4 : 1.5)));
  const width = across * (at.stops.length - 1);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const rgb = parseInt(colour.slice(5, 7) + colour.slice(3, 5) + colour.slice(1, 3), 16);
  // Ink follows the root of the density, with a floor, so that lone lines and crowds are both visible.
  const typical = Math.max(1, (2 * total) / height);
  const ink = Uint32Array.from(
    { length: 1024 },
    (_, level) => ((255 * (1 - (1 - opacity) ** (level / 256))) << 24) | rgb,
  );
  const steps = new Float32Array(height + 2 * MARGIN + 2);
  for (let stop = 1; stop < at.stops.length; stop++) {
    const pair = [at.stops[stop - 1], at.stops[stop]];
    const scales = pair.map((axis) => +((2 * at.scales[axis]) / (at.bottom - at.top)).toPrecision(9));
    const lines = segments(
      pair.map((axis) => columns[axis]),
      scales,
      indices,
      height,
      coarse ? 6 : 7,
    );
    for (let step = 0; step < across; step++) {
      addColumn(steps.fill(0), lines, at.ease(step / across), at.ease((step + 1) / across));
      let level = 0;
      for (let y = 0; y < MARGIN; y++) level += steps[y];
      for (let y = 0, pixel = (stop - 1) * across + step; y < height; y++, pixel += width) {
        level += steps[y + MARGIN];
        if (level > 0.02)
          pixels[pixel] = ink[Math.min(1023, 256 * Math.sqrt(Math.max(level / typical, Math.min(level, 1) / 5))) | 0];
      }
    }
  }
  Object.assign(scratch, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
  context.drawImage(scratch, at.left, at.top, at.right - at.left, height);
}
