/**
 * The Usage change view.
 * @import {Json, State} from "../types.js"
 * @import {Shown} from "../results/panel.js"
 */
import { read } from "../api.js";
import { button, field, fill, h, numberInput, segments, select, toast } from "../dom.js";
import { filePicker } from "../files.js";
import { whole } from "../format.js";
import { panel } from "../results/panel.js";
import { entryOf, modelNames, shelf } from "../shelf.js";
import { Signal } from "../signal.js";
import { on, set, settle, store } from "../store.js";
import {
  adjust,
  askColumn,
  caution,
  columns,
  exampleNotice,
  exploreLink,
  form,
  intro,
  likelySeries,
  mainPair,
  pairPickers,
  tablePicker,
} from "./parts.js";

/** The thresholds that the server chose, to show in the empty fields. */
const used = new Signal(/** @type {Json} */ ({}));

/** @param {State} state */
function fillIn({ change }) {
  if (!change.b && likelySeries()) settle({ change: { ...change, ...mainPair(likelySeries()) } });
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
  const word = h("input", { type: "search", value: usage.word ?? "", placeholder: "Any word" });
  word.addEventListener("change", () => set({ usage: word.value.trim() ? { word: word.value.trim() } : {} }));
  const stops = (/** @type {File[]} */ [file]) =>
    read("words", file).then(({ name, words }) => adjust("change", { stop_words: { [name]: words } }), toast);
  return [
    form(
      pairPickers("change", modelNames()),
      field(
        "Method",
        select(["neighbours", "procrustes", "local", "linear"], change.method ?? "neighbours", (method) =>
          adjust("change", { method }),
        ),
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

/** @param {string} word */
const pick = (word) => button(word, () => set({ usage: { word } }), { class: "link" });

/** @param {Shown} shown */
function ranking(shown) {
  used.set(shown.settings);
  if (!store.value.usage.word) settle({ usage: { word: shown.rows[0].word } });
  /** @type {Record<string, (row: Json) => any>} */
  const cells = {
    word: (row) => [
      pick(row.word),
      "count_a" in row && "count_b" in row && h("small", {}, `${whole(row.count_a)} and ${whole(row.count_b)} uses`),
    ],
    change: (row) => [
      row.change.toFixed(2),
      "noise" in row &&
        h(
          "small",
          { class: row.clears_noise ? "" : "tag warning" },
          `${row.clears_noise ? "" : "within "}noise ${row.noise.toFixed(2)}`,
        ),
    ],
    only_a: (row) => [
      h("p", { class: "only-a" }, h("b", {}, "A "), row.only_a),
      h("p", { class: "only-b" }, h("b", {}, "B "), row.only_b),
    ],
  };
  return [
    shown.summary(),
    shown.table("Ranking", {
      page: 12,
      columns: { word: "Word", change: "Change", only_a: "Nearest neighbours found in only one" },
      cells,
    }),
    shown.chart("ranking"),
  ];
}

/** @param {Shown} shown */
function detail(shown) {
  const { word, a, b } = shown.settings;
  /** @param {string} side */
  const neighbour = (side) => (/** @type {Json} */ row) => [
    pick(row[`neighbour_${side}`]),
    row[`${side}_in_both`] &&
      h("span", { class: "tag", title: `Among the ${shown.settings.k} nearest in both corpora` }, "near in both"),
  ];
  /** @param {string} side */
  const score = (side) => (/** @type {Json} */ row) =>
    `${Math.abs(row[`raw_${side}`]).toFixed(3)} ${row[`toward_${side}`]} (percentile ${Math.abs(100 * row[`percentile_${side}`]).toFixed(0)})`;
  const sentences = shown.tables.sentences.map(({ corpus, sentence }) =>
    h("li", { class: `only-${corpus.toLowerCase()}` }, h("b", {}, `${corpus} `), sentence),
  );
  const axis = (/** @type {Json} */ row) => [row.axis, row.weak && h("span", { class: "tag warning" }, "weak")];
  return [
    shown.summary(),
    shown.chart("map"),
    shown.table("Nearest neighbours", {
      columns: { neighbour_a: `A: ${a}`, neighbour_b: `B: ${b}` },
      cells: { neighbour_a: neighbour("a"), neighbour_b: neighbour("b") },
    }),
    sentences.length > 0 &&
      h("section", {}, shown.heading("In the text", "sentences"), h("ul", { class: "quotes" }, sentences)),
    shown.tables.bias.length > 0 &&
      shown.table("How its bias moved", {
        part: "bias",
        columns: { axis: "Axis", raw_a: "In A", raw_b: "In B" },
        cells: { axis, raw_a: score("a"), raw_b: score("b") },
      }),
    h("p", {}, "In Explore: ", exploreLink(word, a), ` in A, `, exploreLink(word, b), " in B"),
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
    "stop_words",
  );
  root.append(
    top,
    columns(
      panel(
        "change",
        asking(() => ({})),
        ranking,
      ),
      panel("usage", oneWord, detail, ({ choices }) => choices.length > 0 && h("p", {}, choices.map(pick))),
    ),
    checks,
    panel(
      "stability",
      asking(({ stability }) => (stability.against ? stability : null), "method"),
      (shown) => [shown.summary(), columns(shown.chart("stability"), shown.table("intersection@k", { page: 10 }))],
    ),
    panel(
      "evaluate",
      asking(({ evaluate }) => (evaluate.table ? evaluate : null), "method", "stop_words"),
      (shown) => [shown.summary(), columns(shown.chart("spearman"), shown.table("Against the gold scores"))],
      askColumn("evaluate"),
    ),
  );
}
