/**
 * A result, with the pieces that a view builds its layout from.
 * @import {Json} from "../types.js"
 */
import { button, h, toast } from "../dom.js";
import { saveChart, saveTable, showCode } from "./downloads.js";
import { drawChart } from "./plotly.js";
import { dataTable } from "./table.js";

export class Shown {
  /** @param {string} analysis @param {Json} body @param {Json} data */
  constructor(analysis, body, data) {
    this.analysis = analysis;
    this.body = body;
    /** @type {Json[]} */
    this.rows = data.rows;
    /** @type {Record<string, Json[]>} */
    this.tables = data.tables;
    /** @type {Json} */
    this.settings = data.settings;
    this.data = data;
  }

  /** How the result saw an axis. @param {string} name @returns {import("../types.js").FittedAxis} */
  axis(name) {
    return this.settings.axes.find((/** @type {Json} */ axis) => axis.name === name);
  }

  summary() {
    return h(
      "ul",
      { class: "findings" },
      this.data.summary.map((/** @type {string} */ sentence) => h("li", {}, sentence)),
    );
  }

  /** @param {string} name @param {(point: Json) => void} [onClick] */
  chart(name, onClick) {
    const chart = this.data.charts[name];
    const height = `${chart.layout.height ?? chart.layout.template.layout.height}px`;
    const area = h("div", { class: onClick ? "chart clickable" : "chart", style: { height }, "aria-busy": true });
    drawChart(area, chart, onClick).catch(toast);
    const formats = /** @type {const} */ (["svg", "png"]);
    const links = formats.map((format) =>
      button(format.toUpperCase(), () => saveChart(chart, `${this.analysis}-${name}`, format).catch(toast), {
        class: "link",
        "aria-label": `Figure ${name} as ${format.toUpperCase()}`,
      }),
    );
    return h("figure", { "data-chart": name }, area, h("div", { class: "downloads" }, links));
  }

  /** A heading with the downloads of a table. @param {string} title @param {string} [part] */
  heading(title, part) {
    const links = ["csv", "xlsx", "json"].map((format) =>
      button(format.toUpperCase(), () => saveTable(this.analysis, this.body, format, part), {
        class: "link",
        "aria-label": `${title} as ${format.toUpperCase()}`,
      }),
    );
    return h("div", { class: "row" }, h("h3", { class: "grow" }, title), h("div", { class: "downloads" }, links));
  }

  /**
   * @param {string} title
   * @param {import("./table.js").TableOptions & {part?: string, where?: (row: Json) => boolean}} options
   */
  table(title, { part, where = () => true, ...options } = {}) {
    const rows = (part ? this.tables[part] : this.rows).filter(where);
    return h(
      "section",
      { "data-table": part ?? this.analysis },
      this.heading(title, part),
      dataTable(title, rows, { total: part ? rows.length : this.data.total, ...options }),
    );
  }

  footer() {
    const { notices } = this.data;
    const { model, series, a, b, metric, method, seed, lists = [], axes = [] } = this.settings;
    const facts = [
      model ?? series ?? `${a} and ${b}`,
      metric && `${metric} metric`,
      method,
      seed !== undefined && `random seed ${seed}`,
    ];
    const sets = [...lists, ...axes.flatMap((/** @type {Json} */ axis) => [axis.a, axis.b])];
    const used = sets.map(({ name, used, missing }) =>
      h("li", {}, h("b", {}, `${name}: `), used.join(", "), missing.length > 0 && `. Missing: ${missing.join(", ")}`),
    );
    return h(
      "footer",
      { class: "hint" },
      h(
        "div",
        { class: "row" },
        h("span", { class: "grow" }, facts.filter(Boolean).join(" · ")),
        button("Python and shell code", () => showCode(this.analysis, this.body), { class: "link" }),
      ),
      notices.length > 0 &&
        h(
          "details",
          {},
          h("summary", {}, `Notices (${notices.length})`),
          h(
            "ul",
            {},
            notices.map((/** @type {string} */ notice) => h("li", {}, notice)),
          ),
        ),
      used.length > 0 && h("details", {}, h("summary", {}, "Words used and missing"), h("ul", {}, used)),
    );
  }
}
