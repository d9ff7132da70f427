/**
 * The ranking, and one word's use.
 * @import {Json} from "../../types.js"
 * @import {Shown} from "../../results/shown.js"
 */
import { button, h } from "../../dom.js";
import { whole } from "../../format.js";
import { set, settle, store } from "../../store.js";
import { exploreLink } from "../parts.js";

/** @param {string} word */
export const pick = (word) => button(word, () => set({ usage: { word } }), { class: "link" });

/** @param {Shown} shown */
export function ranking(shown) {
  if (!store.value.usage.word) settle({ usage: { word: shown.rows[0].word } });
  /** @type {Record<string, (row: Json) => any>} */
  const cells = {
    word: (row) => [
      pick(row.word),
      "count_a" in row && "count_b" in row && h("small", {}, `${whole(row.count_a)} and ${whole(row.count_b)} uses`),
    ],
    change: (row) => [
      row.change.toFixed(2),
      ["control", "noise"].map(
        (floor) =>
          floor in row &&
          h(
            "small",
            { class: row[`clears_${floor}`] ? "" : "tag warning" },
            `${row[`clears_${floor}`] ? "" : "within "}${floor} ${row[floor].toFixed(2)}`,
          ),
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
export function detail(shown) {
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
