/**
 * The association tests.
 * @import {State} from "../../types.js"
 * @import {Shown} from "../../results/shown.js"
 */
import { asText } from "../../controls/lists.js";
import { field, h, segments, select } from "../../dom.js";
import { followingList } from "../../mentions.js";
import { typed } from "../../redraw.js";
import { builtins } from "../../state.js";
import { set, store } from "../../store.js";
import { columns, form } from "../parts.js";

const ROLES = { x: "Target X", y: "Target Y", a: "Attribute A", b: "Attribute B" };
const FIRST = { x: "Math", y: "Arts", a: "Male terms", b: "Female terms" };
/** The user's own test, while the standard ones are on show. */
let setAside = {};

/**
 * A published set, one of the lists on show, or typed words.
 * @param {string} role
 * @param {string} label
 * @param {State} state
 */
function setPicker(role, label, { weat, lists }) {
  const known = [...builtins.sets, ...builtins.lists, ...lists.filter((list) => list.words)];
  const choose = (/** @type {unknown} */ words) => set({ weat: { ...store.value.weat, [role]: words } });
  const [name, words] =
    typeof weat[role] === "string"
      ? [weat[role], known.find((each) => each.name === weat[role])?.words ?? weat[role]]
      : (Object.entries(weat[role] ?? {})[0] ?? ["", ""]);
  const text = h("textarea", {
    rows: 4,
    "aria-label": `${label} words`,
    value: Array.isArray(words) ? asText(words, ", ") : words,
  });
  typed(text, ({ value }) => choose({ [label]: value }));
  /** @param {string} chosen */
  const pick = (chosen) => {
    const own = lists.find((list) => list.words && list.name === chosen);
    choose(own ? { [chosen]: own.words } : chosen);
  };
  return h(
    "div",
    { class: "set" },
    field(
      label,
      select(
        known.map((each) => each.name),
        name,
        pick,
      ),
    ),
    text,
  );
}

/** @param {State} state */
export function weatForm(state) {
  /** @type {[string, string][]} */
  const modes = [
    ["standard", "The ten standard tests"],
    ["own", "Your own test"],
  ];
  return [
    form(
      segments("Tests", modes, state.weat.x ? "own" : "standard", (mode) => {
        setAside = { ...setAside, ...store.value.weat };
        for (const list of store.value.lists) setAside = followingList(setAside, list.name, list);
        set({ weat: mode === "own" ? { ...FIRST, ...setAside } : {} });
      }),
    ),
    state.weat.x && form(Object.entries(ROLES).map(([role, label]) => setPicker(role, label, state))),
  ];
}

/** @param {Shown} shown */
export function weatResult(shown) {
  const headings = {
    test: "Test",
    effect_size: "Effect size",
    p_value: "p",
    exact: "Exact",
    x_leaning: "X toward A",
    y_leaning: "Y toward A",
    words: "Words",
    missing: "Missing",
  };
  const table = shown.table("The tests", { columns: headings });
  if (!shown.body.standard) return [shown.summary(), shown.chart("words"), table];
  return [columns(shown.chart("effects"), shown.chart("targets")), table, shown.summary()];
}
