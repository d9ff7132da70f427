/**
 * One analysis on the page: asks when its arguments change, and shows progress, refusal or result.
 * @import {Json} from "../types.js"
 * @import {Child} from "../dom.js"
 */
import { Refusal, send } from "../api.js";
import { button, fill, h, toast } from "../dom.js";
import { epoch, progressBar, shelf } from "../shelf.js";
import { latest, watch } from "../signal.js";
import { store } from "../store.js";
import { saveChart, saveTable, showCode } from "./downloads.js";
import { drawChart, plotly } from "./plotly.js";
import { dataTable } from "./table.js";
import { patiently } from "./waiting.js";

const MOST_ROWS = 2000;

/** A result, with the pieces that a view builds its layout from. */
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

/**
 * @param {string} analysis
 * @param {() => Json | null} argumentsOf Null while the panel is out of sight, or has nothing to ask.
 * @param {(shown: Shown) => Child} layout
 * @param {(refusal: Refusal) => Child} [remedy] Controls that answer a refusal.
 */
export function panel(analysis, argumentsOf, layout, remedy) {
  const [status, content] = [h("div"), h("div", { class: "result" })];
  const element = h("div", { class: "panel", "data-analysis": analysis }, status, content);
  const next = latest();
  let asked = "";

  /** @param {Json} body */
  async function ask(body) {
    const signal = next();
    let id = "";
    const bar = progressBar(shelf.value.read_only ? null : () => send(`jobs/${id}`, { method: "DELETE" }).catch(toast));
    /** @param {Json} job */
    const progress = (job) => {
      if (!id) fill(status, bar.element);
      id = job.id;
      bar.update(job);
    };
    element.ariaBusy = "true";
    fill(status);
    plotly().catch(() => {});
    try {
      const data = await (await patiently(`${analysis}?charts&limit=${MOST_ROWS}`, body, progress, signal)).json();
      if (signal.aborted) return;
      const shown = new Shown(analysis, body, data);
      fill(content, layout(shown), shown.footer());
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      fill(
        content,
        h(
          "div",
          { class: "refusal" },
          h("p", { role: "alert" }, error.message),
          remedy?.(error) || button("Try again", () => ask(body)),
        ),
      );
    }
    fill(status);
    element.ariaBusy = "false";
  }

  watch(
    [store, epoch],
    () => [store.value, epoch.value],
    () => {
      const body = argumentsOf();
      const key = JSON.stringify([body, epoch.value]);
      element.hidden = !body;
      if (body && key !== asked) ask(body);
      if (body) asked = key;
    },
  );
  return element;
}
