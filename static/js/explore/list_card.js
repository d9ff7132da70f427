/**
 * With no word searched: a chosen list's mean on each axis.
 * @import {FittedAxis, Json} from "../types.js"
 */
import { post } from "../api.js";
import { button, fill, h, select } from "../dom.js";
import { atPole, interval, poleName, poleOf } from "../format.js";
import { latest, Signal } from "../signal.js";
import { listsArgument } from "../state.js";
import { on, set } from "../store.js";
import { drawn, scene } from "./scene.js";

/** @param {FittedAxis} axis @param {Json | undefined} row */
function meanRow(axis, row) {
  const finding =
    row?.toward && `Leans further toward ${poleName(poleOf(axis, row.effect_size))} than the vocabulary does`;
  const mean = h(
    "span",
    { class: "grow", title: finding || "" },
    h("b", {}, axis.name),
    ` ${row ? atPole(axis, row.mean) : "…"}`,
  );
  return h("li", { class: "row" }, mean, row && h("span", { class: "hint" }, interval(axis, row)));
}

export function listCard() {
  const element = h("section", {
    class: "card means",
    "data-testid": "list-card",
    "aria-label": "Mean of the list",
    tabindex: 0,
  });
  const [chosen, next] = [new Signal(""), latest()];
  on(
    ["search", "scope"],
    [scene],
    (state) => (element.hidden = Boolean(state.search) || state.scope !== "lists" || !drawn()?.listed.size),
  );
  on(["seed"], [scene, chosen], async ({ seed }) => {
    const [now, signal] = [drawn(), next()];
    if (!now?.fit.state.lists.length) return;
    const { model, vocabulary, lists } = now.fit.state;
    const list = lists.find(({ name }) => name === chosen.value) ?? lists[0];
    const name =
      lists.length > 1
        ? select(
            lists.map(({ name }) => name),
            list.name,
            (name) => chosen.set(name),
            { "aria-label": "List whose mean is shown" },
          )
        : h("h2", { class: "clip" }, list.name);
    const evidence = button("Evidence", () => set({ view: "evidence", evidence: "leaning" }), {
      class: "link",
      "aria-label": `See the evidence for ${list.name}`,
    });
    const about = h(
      "div",
      { class: "row hint" },
      h("span", { class: "grow" }, "Mean cosine score, toward a pole"),
      "95% interval",
    );
    const rows = h("ul");
    /** @param {Json[]} found */
    const show = (found) =>
      fill(
        rows,
        now.axes.map((axis, at) => meanRow(axis, found[at])),
      );
    show([]);
    fill(element, h("div", { class: "row" }, name, h("span", { class: "grow" }), evidence), about, rows);
    try {
      // Intervals wait until the plot is on screen.
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 30)));
      const axes = now.axes.map((axis) => axis.definition);
      show((await post("leaning", { model, vocabulary, seed, axes, words: listsArgument([list]) }, signal)).rows);
    } catch (error) {
      if (!signal.aborted) fill(rows, h("li", { class: "hint" }, /** @type {Error} */ (error).message));
    }
  });
  return element;
}
