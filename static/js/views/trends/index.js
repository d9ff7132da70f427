/**
 * The Trends view.
 * @import {State} from "../../types.js"
 */
import { fill, h } from "../../dom.js";
import { panel } from "../../results/panel.js";
import { modelNames, shelf } from "../../shelf.js";
import { axisNames, listsArgument } from "../../state.js";
import { on, settle, store } from "../../store.js";
import { tabs } from "../parts.js";
import { EXAMPLE, firstTrend, likelySeries, mainPair } from "../series.js";
import { compareForm, compareResult } from "./compare.js";
import { trendForm, trendRemedy, trendResult } from "./trend.js";

/** Open on something real: the series of the model in use, else any, on the first axis. @param {State} state */
function fillIn(state) {
  const { model, trend, compare, trends } = state;
  const [entry, names] = [likelySeries(), axisNames(state)];
  const axis = names.filter((name) => trend.axis?.includes?.(name));
  if (trends === "trend" && (entry || trend.series)) {
    const example = !trend.series && entry.name === EXAMPLE;
    // The example's eras hold few words, so it opens on the longest list of occupations.
    const lists =
      example && JSON.stringify(state.lists) === '[{"name":"Profession"}]' ? [{ name: "Occupations" }] : state.lists;
    const first = trend.series ? {} : { ...firstTrend(entry), among: example ? "vocabulary" : "list" };
    settle({ lists, trend: { ...first, ...trend, axis: axis.length ? axis : names.slice(0, 1) } });
  }
  const other = modelNames().find((name) => name !== model);
  const pair = entry ? mainPair(entry) : { a: model, b: other };
  if (trends === "compare" && pair.b)
    settle({ compare: { ...pair, ...compare, axis: names.includes(compare.axis) ? compare.axis : names[0] } });
}

/** @param {HTMLElement} root */
export function mount(root) {
  const top = h("div");
  on(["view", "trends", "axes", "trend", "compare"], [shelf], (state) => state.view === "trends" && fillIn(state));
  on(["view", "trends", "axes", "trend", "compare", "lists"], [shelf], (state) => {
    if (state.view !== "trends") return;
    fill(
      top,
      tabs("trends", [
        ["trend", "Over time"],
        ["compare", "Between two models"],
      ]),
      state.trends === "trend" ? trendForm(state) : compareForm(state),
    );
  });
  /** @param {string} tab */
  const open = (tab) => store.value.view === "trends" && store.value.trends === tab;
  const firstList = () => (store.value.lists.length ? listsArgument(store.value.lists.slice(0, 1)) : undefined);
  const trendArguments = () => {
    const { trend, axes, metric, vocabulary, seed } = store.value;
    return open("trend") && trend.series && firstList()
      ? { ...trend, words: firstList(), axes, metric, vocabulary, seed }
      : null;
  };
  const compareArguments = () => {
    const {
      compare: { among, ...compare },
      axes,
      metric,
      vocabulary,
    } = store.value;
    return open("compare") && compare.b
      ? { ...compare, words: among === "list" ? firstList() : undefined, axes, metric, vocabulary }
      : null;
  };
  root.append(
    top,
    panel("trend", trendArguments, trendResult, trendRemedy),
    panel("compare", compareArguments, compareResult),
  );
}
