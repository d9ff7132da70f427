/**
 * The Usage change view.
 * @import {Json, State} from "../../types.js"
 */
import { read } from "../../api.js";
import { button, field, fill, h, numberInput, segments, select, toast } from "../../dom.js";
import { filePicker } from "../../files.js";
import { typed } from "../../redraw.js";
import { panel } from "../../results/panel.js";
import { entryOf, modelNames, shelf } from "../../shelf.js";
import { Signal } from "../../signal.js";
import { builtins } from "../../state.js";
import { on, set, settle, store } from "../../store.js";
import { adjust, askColumn, columns, form, intro, tablePicker } from "../parts.js";
import { caution, controlOf, exampleNotice, likelySeries, mainPair, pairPickers } from "../series.js";
import { detail, pick, ranking } from "./results.js";

/** The thresholds that the server chose, to show in the empty fields. */
const used = new Signal(/** @type {Json} */ ({}));

/** @param {State} state */
function fillIn({ change }) {
  if (!change.b && likelySeries()) settle({ change: { ...change, ...mainPair(likelySeries()) } });
  const { control, ...now } = store.value.change;
  const found = now.b && controlOf(now.a, now.b);
  if (found !== control) settle({ change: found ? { ...now, control: found } : now });
}

/** @param {State} state */
function changeForm({ change, usage, model }) {
  if (!change.b) {
    const other = modelNames().find((name) => name !== model);
    return [
      exampleNotice(),
      other && form(button(`Or compare ${model} with ${other}`, () => adjust("change", { a: model, b: other }))),
    ];
  }
  /** @param {string} label @param {string} key */
  const threshold = (label, key) =>
    field(
      label,
      numberInput(change[key], (value) => adjust("change", { [key]: value }), {
        min: 0,
        placeholder: used.value[key] ?? "auto",
      }),
    );
  const word = h("input", { value: usage.word ?? "", placeholder: "Any word" });
  typed(word, ({ value }) => set({ usage: value.trim() ? { word: value.trim() } : {} }));
  const stops = (/** @type {File[]} */ [file]) =>
    read("words", file).then(({ name, words }) => adjust("change", { stop_words: { [name]: words } }), toast);
  return [
    form(
      pairPickers("change", modelNames()),
      field(
        "Method",
        select(builtins.methods, change.method ?? "neighbours", (method) => adjust("change", { method })),
      ),
      field("Look up a word", word),
    ),
    caution(change.a) || caution(change.b),
    h(
      "section",
      { class: "side" },
      threshold("Neighbours (k)", "k"),
      threshold("A ranked word's count is over", "min_count"),
      threshold("A neighbour's count is over", "neighbour_count"),
      change.stop_words
        ? button(`Remove stop words (${Object.keys(change.stop_words)[0]})`, () =>
            adjust("change", { stop_words: undefined }),
          )
        : filePicker("Stop words…", stops),
    ),
  ];
}

/** @param {State} state */
function checksForm({ change, stability }) {
  if (!change.b) return null;
  const runs = Math.min(...[change.a, change.b].map((name) => entryOf(name)?.runs ?? 1));
  /** @type {[string, string][]} */
  const options = [
    ["top", "By length of the top"],
    ["k", "By number of neighbours"],
    ["min_count", "By minimum count"],
  ];
  return [
    intro(
      "Can the ranking be trusted?",
      "Compare it between training runs, or with gold scores (a table of words and figures, higher for more change).",
    ),
    form(
      runs > 1
        ? segments("Stability", options, stability.against, (against) =>
            set({ stability: against === stability.against ? {} : { against } }),
          )
        : h("p", { class: "hint" }, "Stability needs models trained with two or more runs."),
      tablePicker("evaluate", "Gold scores…"),
    ),
  ];
}

/** @param {HTMLElement} root @param {HTMLElement} controls */
export function mount(root, controls) {
  const [top, checks] = [h("div"), h("div", { class: "checks" })];
  on(["view", "change"], [shelf], (state) => state.view === "change" && fillIn(state));
  on(["view", "change", "usage", "stability", "evaluate"], [shelf, used], (state) => {
    if (state.view !== "change") return;
    const parts = changeForm(state);
    fill(
      top,
      intro("Usage change", "Which words keep different company in two corpora (Gonen et al. 2020)?"),
      parts.slice(0, 2),
    );
    fill(controls, parts[2]);
    fill(checks, checksForm(state));
  });
  /** @param {(state: State) => Json | null} own @param {string[]} without */
  const asking =
    (own, ...without) =>
    () => {
      const { view, change, vocabulary } = store.value;
      const more = view === "change" && change.b ? own(store.value) : null;
      return (
        more && {
          ...Object.fromEntries(Object.entries(change).filter(([key]) => !without.includes(key))),
          vocabulary,
          ...more,
        }
      );
    };
  const oneWord = asking(
    ({ usage, axes, metric }) => (usage.word ? { ...usage, axes, metric } : null),
    "method",
    "control",
    "stop_words",
  );
  root.append(
    top,
    columns(
      panel(
        "change",
        asking(() => ({})),
        (shown) => (used.set(shown.settings), ranking(shown)),
      ),
      panel("usage", oneWord, detail, ({ choices }) => choices.length > 0 && h("p", {}, choices.map(pick))),
    ),
    checks,
    panel(
      "stability",
      asking(({ stability }) => (stability.against ? stability : null), "method", "control"),
      (shown) => [shown.summary(), columns(shown.chart("stability"), shown.table("intersection@k", { page: 10 }))],
    ),
    panel(
      "evaluate",
      asking(({ evaluate }) => (evaluate.table ? evaluate : null), "method", "control", "stop_words"),
      (shown) => [shown.summary(), columns(shown.chart("spearman"), shown.table("Against the gold scores"))],
      askColumn("evaluate"),
    ),
  );
}
