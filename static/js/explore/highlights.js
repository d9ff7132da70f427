/**
 * The searched, pinned and hovered words, drawn over everything else.
 * @import {Json, State} from "../types.js"
 * @import {Geometry} from "./geometry.js"
 */
import { svg } from "../dom.js";
import { cardOf, hovered, hoveredCard } from "./cards.js";

export const PIN_COLOURS = 4;

/** @typedef {{word: string, colour: string, values: number[], card: Json | null}} Highlight */

/** Move labels apart, keeping their order. @param {number[]} heights @param {Geometry} at @param {number} gap */
function spread(heights, at, gap) {
  const order = [...heights.keys()].sort((a, b) => heights[a] - heights[b]);
  const placed = [...heights];
  order.forEach(
    (label, rank) => (placed[label] = Math.max(placed[label], rank ? placed[order[rank - 1]] + gap : at.top + 8)),
  );
  order
    .reverse()
    .forEach(
      (label, rank) => (placed[label] = Math.min(placed[label], rank ? placed[order[rank - 1]] - gap : at.bottom - 8)),
    );
  return placed;
}

/** The words to draw, and whether any card is still on its way. @param {State} state */
export function highlighted({ search, pins }) {
  /** @type {Highlight[]} */
  const lines = [];
  let waiting = false;
  /** @type {(word: string, colour: string, card: Json | Error | null, values?: number[]) => void} */
  const add = (word, colour, card, values) => {
    if (card instanceof Error) return;
    values = card?.tables.scaled.map((/** @type {Json} */ row) => row.score) ?? values;
    word = card?.settings.word ?? word;
    if (values && !lines.some((line) => line.word === word)) lines.push({ word, colour, values, card });
  };
  for (const word of search ? [search, ...pins] : pins) {
    const card = cardOf(word, word === search);
    waiting ||= !card;
    add(word, word === search ? "var(--ink)" : `var(--pin-${pins.indexOf(word) % PIN_COLOURS})`, card);
  }
  if (hovered.value) add(hovered.value.word, "var(--hover)", hoveredCard(), hovered.value.values);
  return { lines, waiting };
}

/** @param {Geometry} at @param {Highlight[]} lines @param {string} scaling */
export function highlightShapes(at, lines, scaling) {
  const axes = [...Array(at.count).keys()];
  const labelHeights = axes.map((axis) =>
    spread(
      lines.map(({ values }) => at.y(axis, values[axis])),
      at,
      27,
    ),
  );
  return lines.map(({ word, colour, values, card }, number) => {
    const d = at.path((axis) => values[axis]);
    const marks = axes.map((axis) => {
      const [x, y, row] = [at.x(axis), at.y(axis, values[axis]), card?.rows[axis]];
      const ends = card?.tables.scaled[axis];
      const beside = x - 3 * (number % 3);
      const label = { x: x + 9, y: labelHeights[axis][number] };
      const raw =
        row &&
        scaling !== "raw" &&
        svg("tspan", { x: label.x, dy: 12, class: "raw" }, `raw ${Math.abs(row.raw).toFixed(3)}`);
      return [
        ends && svg("path", { class: "interval", d: `M${beside},${at.y(axis, ends.low)}V${at.y(axis, ends.high)}` }),
        svg("circle", { cx: x, cy: y, r: 4.5, class: row && !row.robust ? "hollow" : "" }),
        at.gap > 64 && svg("text", label, Math.abs(values[axis]).toFixed(scaling === "raw" ? 3 : 2), raw),
      ];
    });
    // The name sits between the first two axes, where no value is written.
    const share = 0.62;
    const heights = lines.map(
      (line) =>
        at.y(0, line.values[0]) +
        at.ease(share) * (at.y(at.stops[1], line.values[at.stops[1]]) - at.y(0, line.values[0])) -
        8,
    );
    const name = svg("text", { class: "name", x: at.left + share * at.gap, y: spread(heights, at, 18)[number] }, word);
    return svg(
      "g",
      { style: { color: colour }, "data-word": word },
      svg("path", { d, class: "halo" }),
      svg("path", { d, class: "line" }),
      marks,
      name,
    );
  });
}
