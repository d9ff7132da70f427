/**
 * One model against another.
 * @import {Json, State} from "../../types.js"
 * @import {Shown} from "../../results/shown.js"
 */
import { field, h, select } from "../../dom.js";
import { atPole } from "../../format.js";
import { modelNames } from "../../shelf.js";
import { axisNames, SCALINGS } from "../../state.js";
import { adjust, columns, exploreLink, form, intro } from "../parts.js";
import { caution, pairPickers } from "../series.js";

/** @param {State} state */
export function compareForm(state) {
  const { compare } = state;
  const heading = intro(
    "Two models",
    "Each word's score in one model against the other: two parties, two vendors, two periods.",
  );
  if (!compare.b) return [heading, h("p", { class: "refusal" }, "This needs two models. Add another under Models.")];
  /** @type {[string, string][]} */
  const sources = [
    ["vocabulary", "The shared vocabulary"],
    ["list", "The word list"],
  ];
  return [
    heading,
    form(
      pairPickers("compare", modelNames()),
      field(
        "Axis",
        select(axisNames(state), compare.axis, (axis) => adjust("compare", { axis })),
      ),
      field(
        "Words",
        select(sources, compare.among ?? "vocabulary", (among) => adjust("compare", { among })),
      ),
      field(
        "Compare",
        select(SCALINGS, compare.scaling ?? "percentile", (scaling) => adjust("compare", { scaling })),
      ),
    ),
    caution(compare.a) || caution(compare.b),
  ];
}

/** @param {Shown} shown */
export function compareResult(shown) {
  const { axes, a, b } = shown.settings;
  const score = (/** @type {string} */ side) => (/** @type {Json} */ row) =>
    atPole(axes[0], row[side], shown.settings.scaling === "raw" ? 3 : 2);
  const cells = { word: (/** @type {Json} */ row) => exploreLink(row.word, b), a: score("a"), b: score("b") };
  return [
    shown.summary(),
    columns(
      shown.chart("scatter"),
      shown.table("The largest shifts", {
        page: 15,
        columns: { word: "Word", a, b, moved_toward: "Moved toward" },
        cells,
      }),
    ),
  ];
}
