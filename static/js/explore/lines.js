/**
 * The lists and the selection, as lines on their own canvas.
 * @import {Population, Selection} from "../types.js"
 * @import {Geometry} from "./geometry.js"
 */
import { LIST_COLOURS } from "../controls/lists.js";
import { colour } from "../dom.js";
import { drawDensity } from "./density.js";

const MOST_STROKES = 250;
const LABEL_HEIGHT = 10;

/** @param {Population} population @param {number} at */
export const colourName = ({ group }, at) => (group ? `list-${group[at] % LIST_COLOURS}` : "selected");

/** @param {Population} population */
const everyone = (population) => Uint32Array.from({ length: population.size }, (_, at) => at);

/** The words that stand out: the selection, or the lists when nothing is selected. @param {Selection} selected */
function foreground({ scene, population, indices, filtered }) {
  return filtered || population === scene.listed
    ? { population, indices }
    : { population: scene.listed, indices: everyone(scene.listed) };
}

/**
 * @param {CanvasRenderingContext2D} context @param {Geometry} at @param {Population} population
 * @param {Uint32Array} indices @param {number} opacity @param {boolean} coarse
 */
function draw(context, at, population, indices, opacity, coarse) {
  const { group, columns } = population;
  const groups = group ? [...new Set(group)].map((each) => indices.filter((word) => group[word] === each)) : [indices];
  for (const words of groups.filter((words) => words.length)) {
    const ink = colour(colourName(population, words[0]));
    if (words.length > MOST_STROKES) {
      drawDensity(context, at, columns, words, { colour: ink, opacity: 0.8 * opacity, coarse });
      continue;
    }
    const few = indices.length <= 100;
    Object.assign(context, {
      strokeStyle: ink,
      lineWidth: few ? 1.4 : 1,
      globalAlpha: Math.min(1, opacity * (few ? 1.3 : 0.9)),
    });
    for (const word of words) context.stroke(new Path2D(at.path((axis) => columns[axis][word])));
    context.globalAlpha = 1;
  }
}

/** The word axis, if its labels fit. @param {Geometry} at @param {Selection} selected */
function labelsOf(at, selected) {
  const { population, indices } = foreground(selected);
  const room = Math.min(24, (at.bottom - at.top + 30) / indices.length);
  if (!at.words || room < LABEL_HEIGHT) return [];
  const heights = [...indices].map((word) => ({ word, meets: at.y(0, population.columns[0][word]) }));
  const first = at.middle - (room * (indices.length - 1)) / 2;
  return heights.sort((a, b) => a.meets - b.meets).map((label, place) => ({ ...label, y: first + place * room, room }));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Geometry} at
 * @param {Selection} selected
 * @param {number} opacity
 * @param {boolean} coarse
 */
export function drawLines(context, at, selected, opacity, coarse) {
  const { listed } = selected.scene;
  const { population, indices } = foreground(selected);
  if (selected.filtered && listed.size <= MOST_STROKES) draw(context, at, listed, everyone(listed), 0.12, coarse);
  draw(context, at, population, indices, opacity, coarse);
  const [text, family] = [colour("ink"), colour("font")];
  for (const { word, meets, y, room } of labelsOf(at, selected)) {
    Object.assign(context, {
      font: `${Math.min(12, room)}px ${family}`,
      textAlign: "right",
      textBaseline: "middle",
      fillStyle: text,
    });
    context.fillText(population.word(word), at.words, y, at.words - 4);
    Object.assign(context, { strokeStyle: colour(colourName(population, word)), lineWidth: 1, globalAlpha: 0.45 });
    context.stroke(new Path2D(`M${at.words + 4},${y}${at.curve([at.words + 4, y], [at.left, meets])}`));
    context.globalAlpha = 1;
  }
}

/**
 * The line or label nearest to a point, if one is close.
 * @param {Geometry} at
 * @param {Selection} selected
 * @param {number} x
 * @param {number} y
 */
export function nearestLine(at, selected, x, y) {
  const front = foreground(selected);
  if (x < at.left) {
    const label = labelsOf(at, selected).find((label) => Math.abs(label.y - y) <= label.room / 2);
    return label && { population: front.population, word: label.word };
  }
  if (x > at.right) return undefined;
  const stop = Math.min(at.stops.length - 2, Math.floor((x - at.left) / at.gap));
  const share = at.ease((x - at.stopX(stop)) / at.gap);
  const [from, to] = [at.stops[stop], at.stops[stop + 1]];
  const [near, far] = [(1 - share) * at.scales[from], share * at.scales[to]];
  for (const { population, indices } of [front, selected]) {
    const [first, second] = [population.columns[from], population.columns[to]];
    let [best, least] = [-1, 8];
    for (let place = 0; place < indices.length; place++) {
      const distance = Math.abs(at.middle + first[indices[place]] * near + second[indices[place]] * far - y);
      if (distance < least) [best, least] = [indices[place], distance];
    }
    if (best >= 0) return { population, word: best };
  }
  return undefined;
}
