/**
 * A list's leaning.
 * @import {Json} from "../../types.js"
 * @import {Shown} from "../../results/shown.js"
 */
import { h } from "../../dom.js";
import { atPole, interval, poleName } from "../../format.js";
import { columns, exploreLink } from "../parts.js";

/** @param {Shown} shown */
export function leaning(shown) {
  const axisOf = (/** @type {Json} */ row) => shown.axis(row.axis);
  const drivers = shown.rows.map((row) => {
    const words = shown.tables.drivers
      .filter((driver) => driver.axis === row.axis)
      .map((driver) => exploreLink(driver.word));
    const pole = axisOf(row)[row.mean > row.baseline ? "b" : "a"];
    return h("li", { class: "word-links" }, h("span", {}, h("b", {}, row.axis), ` toward ${poleName(pole)}:`), words);
  });
  const headings = {
    axis: "Axis",
    toward: "Leans toward",
    mean: "Mean",
    low: "95% interval",
    baseline: "Vocabulary",
    effect_size: "Effect size",
    p_value: "p",
    p_holm: "Corrected p",
  };
  return [
    columns(shown.chart("forest"), shown.summary()),
    shown.table("The tests", {
      columns: headings,
      cells: {
        toward: (row) => row.toward || "no evidence",
        mean: (row) => atPole(axisOf(row), row.mean),
        low: (row) => interval(axisOf(row), row),
        baseline: (row) => atPole(axisOf(row), row.baseline),
        effect_size: (row) => atPole(axisOf(row), row.effect_size, 2),
      },
    }),
    h("section", {}, shown.heading("The words that pull hardest", "drivers"), h("ul", {}, drivers)),
  ];
}
