/**
 * The distribution of one axis, or of the mean absolute score, with a brush.
 * @import {Range} from "../types.js"
 */
import { field, fill, h, select, svg } from "../dom.js";
import { poleName } from "../format.js";
import { MEAN_ABSOLUTE } from "../state.js";
import { on, set } from "../store.js";
import { brushStrip } from "./brush.js";
import { drawn, scene } from "./scene.js";
import { columnOf, selection } from "./selection.js";

/** @param {Float32Array} column @param {Uint32Array | null} indices @param {Range} ends @param {number} bins */
function tally(column, indices, [low, high], bins) {
  const counts = new Uint32Array(bins);
  const [size, scale] = [(indices ?? column).length, (bins - 1e-3) / (high - low)];
  for (let at = 0; at < size; at++) counts[((column[indices ? indices[at] : at] - low) * scale) | 0]++;
  return counts;
}

/** @param {Uint32Array} counts @param {number} most */
const bars = (counts, most) =>
  [...counts]
    .map(
      (count, bin) =>
        `M${(100 * bin) / counts.length},40h${85 / counts.length}v${count ? -Math.max(0.7, (40 * count) / most) : 0}h${-85 / counts.length}z`,
    )
    .join("");

export function histogram() {
  const element = h("section", { class: "histogram" });
  let update = () => {};
  on(["histogram", "scope"], [scene], (state) => {
    const [now, population] = [drawn(), selection.value?.population];
    update = () => {};
    if (!now || !population) return fill(element);
    const axis = now.axes.find((each) => each.name === state.histogram);
    const name = axis?.name ?? MEAN_ABSOLUTE;
    /** @type {Range} */
    const ends = [axis ? -now.reach : 0, now.reach];
    const [column, bins] = [columnOf(now, population, name), population.size > 500 ? 48 : 24];
    const all = tally(column, null, ends, bins);
    const most = Math.max(1, ...all);
    const chosen = svg("path", { class: population === now.listed ? "listed" : "chosen" });
    const strip = brushStrip(name, false, ends);
    const picture = svg(
      "svg",
      { viewBox: "0 0 100 40", preserveAspectRatio: "none", "aria-hidden": true },
      svg("path", { d: bars(all, most) }),
      chosen,
    );
    const labels = axis ? [`← ${poleName(axis.a)}`, `${poleName(axis.b)} →`] : ["0", "drag to select", `${now.reach}`];
    /** @type {(string | [string, string])[]} */
    const options = [[MEAN_ABSOLUTE, "Mean absolute score"], ...now.axes.map((each) => each.name)];
    fill(
      element,
      field(
        "Histogram",
        select(options, name, (histogram) => set({ histogram })),
      ),
      h("div", { class: "bars" }, picture, strip.element),
      h(
        "div",
        { class: "ends hint" },
        labels.map((label) => h("span", {}, label)),
      ),
    );
    update = () => {
      const selected = selection.value;
      strip.draw();
      if (selected?.population === population)
        chosen.setAttribute("d", bars(selected.filtered ? tally(column, selected.indices, ends, bins) : all, most));
    };
    update();
  });
  on([], [selection], () => update());
  return element;
}
