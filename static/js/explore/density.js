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

/** @typedef {{colour: string, opacity: number, coarse?: boolean}} Look `opacity` is that of a typical pixel. */

/** A pixel for each of 1,024 levels of ink. @param {Look} look */
function inkOf({ colour, opacity }) {
  const rgb = parseInt(colour.slice(5, 7) + colour.slice(3, 5) + colour.slice(1, 3), 16);
  return new Uint32Array(1024).map((_, level) => ((255 * (1 - (1 - opacity) ** (level / 256))) << 24) | rgb);
}

/**
 * The lines between two axes, as a picture that is stretched to fit.
 * @param {Geometry} at @param {ReturnType<typeof segments>} lines @param {number} total @param {Uint32Array} ink
 * @param {number} width @param {number} height
 */
function picture(at, lines, total, ink, width, height) {
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const steps = new Float32Array(height + 2 * MARGIN + 2);
  const typical = Math.max(1, (2 * total) / height);
  for (let x = 0; x < width; x++) {
    addColumn(steps.fill(0), lines, at.ease(x / width), at.ease((x + 1) / width));
    let level = 0;
    for (let y = 0; y < MARGIN; y++) level += steps[y];
    for (let y = 0, pixel = x; y < height; y++, pixel += width) {
      level += steps[y + MARGIN];
      // Ink follows the root of the density, with a floor, so that lone lines and crowds are both visible.
      if (level > 0.02)
        pixels[pixel] = ink[Math.min(1023, 256 * Math.sqrt(Math.max(level / typical, Math.min(level, 1) / 5))) | 0];
    }
  }
  return image;
}

/**
 * Pictures of all the words, by their left axis. Adding, moving or flipping an axis leaves most of them valid.
 * @type {WeakMap<Float32Array, {right: WeakRef<Float32Array>, key: string, image: ImageData}>}
 */
const kept = new WeakMap();

/**
 * @param {CanvasRenderingContext2D} context @param {Geometry} at @param {Float32Array[]} columns
 * @param {Uint32Array | null} indices Which words, or null for all.
 * @param {Look} look
 */
export function drawDensity(context, at, columns, indices, look) {
  const [height, total, ink] = [Math.round(at.bottom - at.top), (indices ?? columns[0]).length, inkOf(look)];
  const width = Math.max(4, Math.round(at.gap / (look.coarse || total > 4000 ? 4 : 1.5)));
  for (let stop = 1; stop < at.stops.length; stop++) {
    const axes = at.stops.slice(stop - 1, stop + 1);
    const [left, right] = axes.map((axis) => columns[axis]);
    const scales = axes.map((axis) => +((2 * at.scales[axis]) / (at.bottom - at.top)).toPrecision(9));
    const [key, known] = [JSON.stringify([scales, height, at.smooth, look]), indices ? undefined : kept.get(left)];
    const image =
      known?.right.deref() === right && known.key === key && known.image.width >= width
        ? known.image
        : picture(at, segments([left, right], scales, indices, height, look.coarse ? 6 : 7), total, ink, width, height);
    if (!indices) kept.set(left, { right: new WeakRef(right), key, image });
    Object.assign(scratch, { width: image.width, height }).getContext("2d")?.putImageData(image, 0, 0);
    context.drawImage(scratch, at.stopX(stop - 1), at.top, at.stopX(stop) - at.stopX(stop - 1), height);
  }
}
