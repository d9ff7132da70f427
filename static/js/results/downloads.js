/**
 * Figures, tables and code, to take away.
 * @import {Json} from "../types.js"
 */
import { post } from "../api.js";
import { button, dialog, h, toast } from "../dom.js";
import { save } from "../files.js";
import { patiently } from "../jobs.js";
import { plotly } from "./plotly.js";

// At a journal's 89 mm column, 13 px type in a 560 px figure is about 6 pt.
const [WIDTH, PNG_SCALE] = [560, 4];

/** @param {Json} chart @param {string} name @param {"svg" | "png"} format */
export async function saveChart(chart, name, format) {
  const [width, height] = [
    chart.layout.meta?.width ?? WIDTH,
    chart.layout.height ?? chart.layout.template.layout.height,
  ];
  const options = { format, width, height, scale: format === "png" ? PNG_SCALE : 1, imageDataOnly: true };
  const data = await (await plotly()).toImage(structuredClone(chart), options);
  const content = format === "svg" ? data : Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0));
  save(new Blob([content], { type: format === "svg" ? "image/svg+xml" : "image/png" }), `${name}.${format}`);
}

/** @param {string} analysis @param {Json} body @param {"svg" | "png"} format */
export async function saveChartOf(analysis, body, format) {
  const [chart] = await Promise.all([post(`${analysis}?chart=`, body), plotly()]);
  await saveChart(chart, `${body.model}-${analysis}`, format);
}

/** @param {string} analysis @param {Json} body @param {string} format @param {string} [part] */
export async function saveTable(analysis, body, format, part) {
  try {
    const response = await patiently(`${analysis}?format=${format}${part ? `&part=${part}` : ""}`, body);
    const name = [body.model ?? body.series, analysis, part, body.metric, body.scaling].filter(Boolean).join("-");
    save(await response.blob(), `${name}.${format}`);
  } catch (error) {
    toast(error);
  }
}

/** @param {string} analysis @param {Json} body */
export async function showCode(analysis, body) {
  const code = await post(`${analysis}?code`, body).catch(toast);
  /** @param {string} title @param {string} text */
  const block = (title, text) => [
    h(
      "div",
      { class: "row" },
      h("h3", { class: "grow" }, title),
      button(`Copy ${title}`, () => navigator.clipboard?.writeText(text).then(() => toast("Copied."), toast), {
        class: "link",
      }),
    ),
    h("pre", { tabindex: 0, "data-language": title.toLowerCase() }, text),
  ];
  if (code) dialog("Reproduce this", block("Python", code.python), block("Shell", code.shell)).classList.add("wide");
}
