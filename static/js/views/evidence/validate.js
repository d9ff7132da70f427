/**
 * Scores against outside figures.
 * @import {State} from "../../types.js"
 * @import {Shown} from "../../results/shown.js"
 */
import { field, h, select } from "../../dom.js";
import { axisNames } from "../../state.js";
import { adjust, columns, exploreLink, form, tablePicker } from "../parts.js";

/** @param {Shown} shown */
export function validation(shown) {
  const [{ axis }] = shown.rows.toSorted((a, b) => b.r_squared - a.r_squared);
  return [
    shown.chart(axis),
    shown.summary(),
    columns(
      shown.table("The fit", {
        columns: {
          axis: "Axis",
          words: "Words",
          r: "r",
          r_squared: "r²",
          slope: "Slope",
          p_value: "p",
          p_holm: "Corrected p",
        },
      }),
      shown.table("Largest residuals", {
        part: "words",
        where: (row) => row.axis === axis,
        page: 8,
        columns: { word: "Word", figure: shown.settings.column, score: axis, residual: "Residual" },
        cells: { word: (row) => exploreLink(row.word) },
      }),
    ),
  ];
}

/** @param {State} state */
export function validateForm(state) {
  const { validate } = state;
  const axis = select([["", "All, drawing the best fit"], ...axisNames(state)], validate.axis ?? "", (axis) =>
    adjust("validate", { axis: axis || undefined }),
  );
  const help =
    "Bring a .csv, .xlsx or JSON table with a column of words and a column of figures, such as each occupation's share of women.";
  return form(
    field("Axis", axis),
    tablePicker("validate", "Open a table…"),
    !validate.table && h("p", { class: "refusal" }, help),
  );
}
