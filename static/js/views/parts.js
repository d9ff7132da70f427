/**
 * Pieces that several views share.
 * @import {Json} from "../types.js"
 * @import {Refusal} from "../api.js"
 * @import {Child} from "../dom.js"
 */
import { read } from "../api.js";
import { button, h, iconButton, segments, select, toast } from "../dom.js";
import { dropTarget, filePicker } from "../files.js";
import { counted } from "../format.js";
import { chooseModel } from "../shelf.js";
import { set, store } from "../store.js";

/** @typedef {"intersect" | "validate" | "trend" | "compare" | "change" | "evaluate"} Section */

/** Change some of one analysis's arguments. @param {Section} section @param {Json} patch */
export const adjust = (section, patch) =>
  set({ [section]: JSON.parse(JSON.stringify({ ...store.value[section], ...patch })) });

/** @param {string} title @param {string} question */
export const intro = (title, question) => h("header", {}, h("h2", {}, title), h("p", { class: "hint" }, question));

/** @param {Child[]} children */
export const form = (...children) => h("div", { class: "form" }, children);

/** @param {Child[]} children */
export const columns = (...children) => h("div", { class: "columns" }, children);

/** @param {"evidence" | "trends"} key @param {[string, string][]} options */
export const tabs = (key, options) =>
  h(
    "div",
    { class: "tabs" },
    segments("Analysis", options, store.value[key], (tab) => set({ [key]: tab })),
  );

/** A word that opens in Explore. @param {string} word @param {string} model */
export function exploreLink(word, model = store.value.model) {
  return button(word, () => chooseModel(model, { view: "explore", search: word }), {
    class: "link",
    title: `Open in Explore, on ${model}`,
  });
}

/** Choose, show or remove a table of outside figures. @param {Section} section @param {string} label */
export function tablePicker(section, label) {
  const { table } = store.value[section];
  const fresh = { column: undefined, word_column: undefined };
  /** @param {File[]} files */
  const take = ([file]) =>
    read("table", file).then(({ notices, ...table }) => {
      adjust(section, { ...fresh, table });
      if (notices.length) toast(notices.join(" "));
    }, toast);
  const remove = () => adjust(section, { ...fresh, table: undefined });
  const chosen = table && [
    h("span", {}, h("b", {}, table.name), ` ${counted(table.rows?.length ?? 0, "row")}`),
    iconButton("close", `Remove ${table.name}`, remove),
  ];
  const column = store.value[section].column;
  return dropTarget(
    h(
      "div",
      { class: "row" },
      filePicker(label, take),
      chosen,
      column && columnChoice(section, "column", table.columns, column),
    ),
    take,
  );
}

/** @param {Section} section @param {string} option @param {string[]} choices @param {string} value */
function columnChoice(section, option, choices, value = "") {
  const label = option === "column" ? "Column of figures" : "Column of words";
  /** @type {[string, string][]} */
  const prompt = value ? [] : [["", "Choose a column…"]];
  return select([...prompt, ...choices], value, (column) => adjust(section, { [option]: column }), {
    "aria-label": label,
  });
}

/** Answers the server's "which column?". @param {Section} section */
export const askColumn =
  (section) =>
  (/** @type {Refusal} */ { option, choices }) =>
    (option === "column" || option === "word_column") && columnChoice(section, option, choices);
