/**
 * plotly.js, loaded when the first chart needs it.
 * @import {Json} from "../types.js"
 */
import { colour, darkScheme, h } from "../dom.js";

/** @type {Promise<any> | undefined} */
let loading;

export function plotly() {
  return (loading ??= new Promise((resolve, reject) => {
    const onerror = () => {
      loading = undefined;
      reject(new Error("The charts could not be loaded. Is the server running?"));
    };
    document.head.append(
      h("script", { src: "plotly.js", onload: () => resolve(/** @type {any} */ (window).Plotly), onerror }),
    );
  }));
}

/** The server's figures are light. Only their neutral colours change in the dark. @param {Json} chart */
function themed(chart) {
  /** @type {Json} */
  const dark = {
    "#1d2329": colour("ink"),
    "#e4e7ea": colour("rule"),
    "#ffffff": colour("paper"),
    "#6f7983": colour("muted"),
  };
  const swap = (/** @type {string} */ key, /** @type {any} */ value) =>
    darkScheme.matches && typeof value === "string" && !key.includes("text") && Object.hasOwn(dark, value)
      ? dark[value]
      : value;
  return JSON.parse(JSON.stringify(chart), swap);
}

const CONFIG = { displayModeBar: false, showSendToCloud: false, displaylogo: false, showTips: false };

/** @param {HTMLElement} element @param {Json} chart @param {(point: Json) => void} [onClick] */
export async function drawChart(element, chart, onClick) {
  const Plotly = await plotly();
  let drawnFor = "";
  const draw = async () => {
    const look = `${element.clientWidth} ${darkScheme.matches}`;
    if (!element.isConnected) {
      sizes.disconnect();
      darkScheme.removeEventListener("change", draw);
      return Plotly.purge(element);
    }
    if (!element.clientWidth || look === drawnFor) return;
    drawnFor = look;
    const { data, layout } = themed(chart);
    const plot = await Plotly.newPlot(
      element,
      data,
      { ...layout, width: element.clientWidth, dragmode: false },
      CONFIG,
    );
    if (onClick) plot.on("plotly_click", (/** @type {Json} */ event) => onClick(event.points[0]));
    element.ariaBusy = "false";
  };
  const sizes = new ResizeObserver(draw);
  sizes.observe(element);
  darkScheme.addEventListener("change", draw);
}
