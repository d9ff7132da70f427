/**
 * The health of the axes.
 * @import {Json} from "../../types.js"
 * @import {Shown} from "../../results/shown.js"
 */
import { editAxis } from "../../controls/axis_editor.js";
import { button, h } from "../../dom.js";
import { definition } from "../../state.js";
import { store } from "../../store.js";
import { columns } from "../parts.js";

/** @param {Shown} shown */
export function health(shown) {
  const edit = (/** @type {Json} */ row) =>
    editAxis(store.value.axes.findIndex((axis) => definition(axis).name === row.axis));
  const headings = {
    axis: "Axis",
    words_a: "Seeds",
    missing: "Missing",
    reliability: "Reliability",
    top_seed: "Most influential",
    top_influence: "Influence",
    frequency_r: "r with rarity",
    closest_axis: "Closest axis",
    closest_r: "r",
  };
  /** @type {Record<string, (row: Json) => any>} */
  const cells = {
    axis: (row) => [
      button(row.axis, () => edit(row), { class: "link", title: "Edit this axis" }),
      row.weak && h("span", { class: "tag warning" }, "weak"),
    ],
    words_a: (row) => `${row.words_a} ${row.pole_a}, ${row.words_b} ${row.pole_b}`,
  };
  return [
    columns(shown.chart("reliability"), shown.summary()),
    shown.table("Health figures", { columns: headings, cells }),
    shown.table("Seeds to look at", {
      part: "seeds",
      where: (seed) => seed.stray || seed.dominant,
      page: 10,
      columns: {
        axis: "Axis",
        pole: "Pole",
        word: "Seed",
        stray: "Nearer the other pole",
        dominant: "Dominates",
        influence: "Influence",
      },
    }),
    columns(
      Object.keys(shown.data.charts)
        .slice(1)
        .map((name) => shown.chart(name)),
    ),
  ];
}
