/**
 * The selection as a sortable list. Only the rows in sight exist.
 * @import {Selection} from "../types.js"
 */
import { button, fill, h } from "../dom.js";
import { counted, poleOf, toward, whole } from "../format.js";
import { on, set, store } from "../store.js";
import { hovered, hoverLine } from "./cards.js";
import { colourName } from "./lines.js";
import { ranking } from "./ranking.js";
import { scene } from "./scene.js";
import { awaitsRobustness, selection } from "./selection.js";
import { onScreen } from "./toolbar.js";

const ROW = 32;
// Browsers cap an element's height, so a very long list scrolls more than one row per row's height.
const TALLEST = 8e6;

/** @param {Selection} selected @param {number} at @param {Set<string>[]} seeds */
function row({ scene, population }, at, seeds) {
  const word = population.word(at);
  const cells = scene.axes.map((axis, place) => {
    const [value, seed] = [population.columns[place][at], seeds[place].has(word)];
    const title = `${axis.name}: ${toward(axis, value, 3)}${seed ? ". This word is a seed of the axis." : ""}`;
    const pole = poleOf(axis, value);
    const style = { "--strength": `${Math.round((22 * Math.abs(value)) / scene.reach)}%` };
    return h(
      "td",
      { title, style },
      Math.abs(value).toFixed(scene.reach < 1 ? 3 : 2),
      seed && h("sup", {}, "seed"),
      h("small", {}, pole.name + (pole.weak ? "*" : "")),
    );
  });
  const name = button(word, () => set({ search: word }), { title: word, onfocus: () => hoverLine(population, at) });
  const style = { "--colour": `var(--${colourName(population, at)})` };
  return h(
    "tr",
    { "data-word": word, style, onpointerenter: () => hoverLine(population, at) },
    h("th", { scope: "row" }, name),
    cells,
  );
}

/** @param {Selection} selected */
function explanation({ scene, population, brushed, expected, filtered }) {
  const source =
    population === scene.listed ? scene.fit.state.lists.map((list) => list.name).join(", ") : "the vocabulary";
  if (awaitsRobustness(store.value)) return "Checking which words are robust…";
  if (brushed.length < 2) return filtered ? `of ${whole(population.size)} in ${source}` : `in ${source}`;
  return `of ${whole(population.size)}; independent axes would give ${expected < 0.1 ? "under 0.1" : expected < 10 ? expected.toFixed(1) : whole(expected)}`;
}

export function results() {
  const [count, about] = [h("strong", { "data-testid": "count" }), h("span", { class: "hint grow" })];
  const [head, body] = [h("tr"), h("tbody", { onpointerleave: () => hovered.set(null) })];
  const table = h("table", { "aria-label": "Selected words" }, h("thead", {}, head), body);
  const spacer = h("div", {}, table);
  const scroller = h(
    "div",
    { class: "rows", tabindex: 0, role: "group", "aria-label": "Scroll the selection" },
    spacer,
  );
  let order = (/** @type {number} */ at) => at;
  /** @type {Set<string>[]} */
  let seeds = [];
  let [frame, height, first] = [0, 600, -1];

  function draw() {
    const selected = selection.value;
    const total = selected?.indices.length ?? 0;
    const [fits, full] = [Math.max(1, Math.floor(height / ROW) - 1), Math.min(TALLEST, (total + 1) * ROW)];
    spacer.style.height = `${full}px`;
    const from =
      full > height ? Math.round(Math.min(1, scroller.scrollTop / (full - height)) * Math.max(0, total - fits)) : 0;
    frame = 0;
    if (from === first) return;
    first = from;
    const shown = Array.from({ length: Math.min(fits, total - from) }, (_, at) => from + at);
    fill(body, selected && shown.map((at) => row(selected, order(at), seeds)));
    mark();
  }
  const mark = () => {
    for (const each of body.rows) each.classList.toggle("hovered", each.dataset.word === hovered.value?.word);
  };
  const redraw = () => (frame ||= requestAnimationFrame(draw));
  scroller.addEventListener("scroll", redraw);
  new ResizeObserver(() => ([height, first] = [scroller.clientHeight, -1]) && redraw()).observe(scroller);
  on([], [hovered], mark);

  on(["sort", "descending"], [scene], ({ sort, descending }) => {
    const axes = selection.value?.scene.axes ?? [];
    seeds = axes.map((axis) => new Set([...axis.a.used, ...axis.b.used]));
    const columns = ["word", ...axes.map((axis) => axis.name)].map((name) => {
      const down = name !== "word";
      // A third click goes back to the default order.
      const cycle = () =>
        set(
          sort !== name
            ? { sort: name, descending: down }
            : descending === down
              ? { descending: !down }
              : { sort: "", descending: true },
        );
      const direction = sort === name ? (descending ? "descending" : "ascending") : undefined;
      return h(
        "th",
        { scope: "col", "aria-sort": direction },
        button(name === "word" ? "Word" : name, cycle, { title: `Sort by ${name}`, "aria-label": `Sort by ${name}` }),
      );
    });
    fill(head, columns);
    table.style.width = `max(100%, ${84 + 53 * axes.length}px)`;
  });
  on(["sort", "descending"], [selection], ({ sort, descending }) => {
    const selected = selection.value;
    count.textContent = selected ? counted(selected.indices.length, "word") : "";
    about.textContent = selected ? explanation(selected) : "";
    if (selected) order = ranking(selected, sort, descending);
    first = -1;
    redraw();
  });
  on(
    ["brushes", "scope", "lists", "sort", "descending"],
    [],
    () => first && requestAnimationFrame(() => (scroller.scrollTop = 0)),
  );

  const download = async () => (await import("../results/downloads.js")).saveTable("scores", onScreen(), "csv");
  const summary = h(
    "div",
    { class: "row" },
    count,
    about,
    button("CSV", download, { class: "link", "aria-label": "Download CSV" }),
  );
  return h("section", { class: "results" }, summary, scroller);
}
