/**
 * The list of axes in the control panel.
 * @import {Axis} from "../types.js"
 */
import { post, read } from "../api.js";
import { button, fill, h, iconButton, menu, toast } from "../dom.js";
import { filePicker, save } from "../files.js";
import { fit, fitted } from "../fit.js";
import { withAxes } from "../mentions.js";
import { latest, pause } from "../signal.js";
import { axisNames, builtinAxis, builtins, checked, definition } from "../state.js";
import { dragging, memory, on, set, store } from "../store.js";
import { editAxis, putAxis } from "./axis_editor.js";

/** @param {Axis} axis @param {number} at */
function row(axis, at) {
  const seen = fitted()?.axes.find((each) => each.definition === axis);
  const flag = seen?.problem ? "no words" : (seen?.a.weak || seen?.b.weak) && "weak";
  const reason = seen?.problem ?? "A pole has under five words, or under half of its words, in this model.";
  return h(
    "li",
    { class: "row" },
    h(
      "span",
      { class: "grow clip", title: `${axis.a.name} – ${axis.b.name}` },
      axis.name,
      h("small", {}, ` ${axis.a.name} – ${axis.b.name}`),
    ),
    h("span", { class: "tag warning", title: reason, hidden: !flag, "data-axis": axis.name }, flag),
    iconButton("edit", `Edit ${axis.name}`, () => editAxis(at)),
    iconButton("close", `Delete ${axis.name}`, () => putAxis(at, null)),
  );
}

/** Built-in axes, and ones made in this browser before, that are not on show. */
function offers() {
  const shown = axisNames(store.value);
  const own = checked({ axes: memory.get("axes") }).state.axes.filter((axis) => !builtinAxis(axis));
  const all = [...builtins.axes.map((axis) => axis.name), ...own];
  return all.filter((offer) => !shown.includes(definition(offer).name));
}

/** Fills in tags where they stand, since a redraw would close an open menu. @param {HTMLElement} element */
function markUnreliable(element) {
  const next = latest();
  on(["axes", "metric", "seed"], [fit], async ({ metric, seed }) => {
    const [now, signal] = [fitted(), next()];
    const axes = now?.axes.filter((axis) => !axis.problem && !axis.a.weak && !axis.b.weak) ?? [];
    if (!now || !axes.length) return;
    // The plot, and a drag on it, come first.
    do await pause(700);
    while (dragging.value);
    const { model, vocabulary } = now.state;
    const body = { model, vocabulary, metric, seed, axes: axes.map((axis) => axis.definition) };
    const answer = await post("explore/unreliable", body, signal).catch(() => null);
    if (!answer || signal.aborted) return;
    const poor = new Map(answer.axes);
    for (const tag of element.querySelectorAll("span")) {
      if (!axes.some((axis) => axis.name === tag.dataset.axis)) continue;
      const r = poor.get(tag.dataset.axis);
      const title = `Two halves of its seeds agree poorly (r = ${r?.toFixed(2)}), so single words' scores mean little.`;
      Object.assign(tag, { hidden: r === undefined, textContent: "unreliable", title });
    }
  });
}

export function axesControl() {
  const element = h("section", { class: "axes" });
  const open = (/** @type {File[]} */ [file]) =>
    read("axes", file).then(({ axes }) => set(withAxes(store.value, axes)), toast);
  on(["axes"], [fit], ({ axes }) => {
    const more = menu(
      "More",
      offers().map((axis) => button(`Add ${definition(axis).name}`, () => putAxis(axes.length, axis))),
      button("Restore the default axes", () => set({ ...withAxes(store.value, builtins.default_axes), flipped: [] })),
      filePicker("Open an axes file…", open),
      button("Save as an axes file", () =>
        save(new Blob([JSON.stringify(axes.map(definition), null, 1)]), "axes.json"),
      ),
    );
    fill(
      element,
      h(
        "div",
        { class: "row" },
        h("h2", { class: "grow" }, "Axes"),
        button("Add axis", () => editAxis(), { class: "link" }),
        more,
      ),
      h("ul", {}, axes.map(definition).map(row)),
    );
  });
  markUnreliable(element);
  return element;
}
