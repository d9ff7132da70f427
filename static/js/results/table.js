/**
 * A result's rows as a sortable table.
 * @import {Json} from "../types.js"
 * @import {Child} from "../dom.js"
 */
import { button, fill, h } from "../dom.js";
import { signed, whole } from "../format.js";

const PAGE = 25;

/** @param {unknown} value @param {string} key */
function cellText(value, key) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return `${value ?? ""}`;
  if (/^p_|_p$/.test(key)) return value < 1e-4 ? value.toExponential(1) : `${+value.toPrecision(2)}`;
  if (
    /^(words|count|missing|observed|expected|tokens|vocabulary|cost|rank|top|k|strays|min_count|pooled_runs)(_[ab])?$|_words$/.test(
      key,
    )
  )
    return whole(value);
  return signed(value, 3);
}

/**
 * @typedef {object} TableOptions
 * @property {Record<string, string>} [columns] The columns to show, with their headings. By default, all.
 * @property {Record<string, (row: Json) => Child>} [cells] How to draw some of them.
 * @property {number} [total] How many rows there are in all, if only the first were sent.
 * @property {number} [page]
 */

/** @param {string} title @param {Json[]} rows @param {TableOptions} options */
export function dataTable(title, rows, { columns, cells = {}, total = rows.length, page = PAGE } = {}) {
  const element = h("div", { class: "data" });
  if (!rows.length) return h("p", { class: "hint" }, "There are none.");
  const headings = Object.entries(
    columns ?? Object.fromEntries(Object.keys(rows[0]).map((key) => [key, key.replaceAll("_", " ")])),
  ).filter(([key]) => key in rows[0]);
  const numeric = (/** @type {string} */ key) => rows.some((row) => typeof row[key] === "number");
  let [shown, by, sign] = [page, "", 1];

  function draw() {
    const sorted = by ? rows.toSorted((a, b) => sign * (a[by] < b[by] ? -1 : +(a[by] > b[by]))) : rows;
    const head = headings.map(([key, label]) => {
      const sort = () => {
        [by, sign] = [key, by === key ? -sign : numeric(key) ? -1 : 1];
        draw();
      };
      // Sorting only the first rows of a longer table would mislead.
      const content = total > rows.length ? label : button(label, sort);
      return h(
        "th",
        {
          scope: "col",
          class: numeric(key) && !Object.hasOwn(cells, key) ? "number" : "",
          "aria-sort": by === key ? (sign > 0 ? "ascending" : "descending") : undefined,
        },
        content,
      );
    });
    const body = sorted.slice(0, shown).map((row) =>
      h(
        "tr",
        {},
        headings.map(([key], at) =>
          h("td", { class: head[at].className }, Object.hasOwn(cells, key) ? cells[key](row) : cellText(row[key], key)),
        ),
      ),
    );
    const more = () => {
      shown += 4 * page;
      draw();
    };
    fill(
      element,
      h(
        "div",
        { class: "scroll", tabindex: 0, role: "group", "aria-label": title },
        h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)),
      ),
      body.length < total &&
        h(
          "p",
          { class: "hint" },
          `${whole(body.length)} of ${whole(total)} rows. `,
          shown < rows.length ? button("Show more", more, { class: "link" }) : "Download the table for the rest.",
        ),
    );
  }
  draw();
  return element;
}
