/** Above the plot: what brushes act on, undo, display settings and export. */
import { button, checkbox, field, fill, h, iconButton, menu, segments, toast } from "../dom.js";
import { effective, fit } from "../fit.js";
import { counted } from "../format.js";
import { exploreArguments } from "../state.js";
import { on, preview, redo, set, store, trail, undo } from "../store.js";
import { drawn } from "./scene.js";

export const onScreen = () => exploreArguments(effective(store.value), drawn()?.axes.map((axis) => axis.name) ?? []);

/** @param {"opacity" | "smooth"} key @param {string} label @param {number} min */
function slider(key, label, min) {
  const input = h("input", { type: "range", min, max: 1, step: 0.05 });
  input.addEventListener("input", () => preview({ [key]: input.valueAsNumber }));
  input.addEventListener("change", () => set({}));
  on([key], [], (state) => (input.valueAsNumber = state[key]));
  return field(label, input);
}

function exportMenu() {
  const tools = () => import("../results/downloads.js");
  /** @param {"svg" | "png"} format */
  const figure = async (format) => {
    const { search, pins, flipped } = store.value;
    await (
      await tools()
    ).saveChartOf("scores", { ...onScreen(), highlight: search ? [search, ...pins] : pins, flip: flipped }, format);
  };
  return menu(
    "Export",
    button("Figure as SVG", () => figure("svg").catch(toast)),
    button("Figure as PNG", () => figure("png").catch(toast)),
    ["csv", "xlsx", "json"].map((format) =>
      button(`Selection as ${format.toUpperCase()}`, async () =>
        (await tools()).saveTable("scores", onScreen(), format),
      ),
    ),
    button("Python and shell code", async () => (await tools()).showCode("scores", onScreen())),
  );
}

export function toolbar() {
  const [target, steps] = [h("div", { class: "row grow" }), h("div", { class: "row" })];
  on(["scope", "lists", "robust"], [fit], (state) => {
    const name = state.lists.length > 1 ? counted(state.lists.length, "list") : state.lists[0]?.name;
    /** @type {[string, string][]} */
    const options = [["vocabulary", "Whole vocabulary"]];
    if (name) options.unshift(["lists", name]);
    const only = checkbox("Robust only", state.robust, (robust) => set({ robust }));
    only.title = "Drop words whose leaning depends on the choice of seed words";
    fill(
      target,
      h("span", { class: "hint" }, "Brush"),
      segments("Brushes act on", options, effective(state).scope, (scope) => set({ scope })),
      only,
    );
  });
  on([], [trail], () => {
    const { past, future } = trail.value;
    fill(
      steps,
      iconButton("undo", "Undo", undo, { disabled: !past.length }),
      iconButton("redo", "Redo", redo, { disabled: !future.length }),
    );
  });
  const display = menu("Display", slider("opacity", "Line opacity", 0.05), slider("smooth", "Curve smoothness", 0));
  return h("div", { class: "toolbar" }, target, steps, display, exportMenu());
}
