/**
 * The dialog that adds or edits an axis, and checks its seeds as they are typed.
 * @import {Axis, Json, Pole} from "../types.js"
 */
import { post } from "../api.js";
import { button, dialog, field, fill, h } from "../dom.js";
import { proposal, propose } from "../fit.js";
import { followingAxis } from "../mentions.js";
import { modelInUse } from "../shelf.js";
import { latest, pause } from "../signal.js";
import { builtinAxis, builtins, definition, shared } from "../state.js";
import { memory, set, store } from "../store.js";
import { keepDraft } from "./drafts.js";
import { foundCount, foundDetails } from "./found.js";
import { asText } from "./lists.js";

/**
 * Put an axis in a place, or delete the one there.
 * @param {number} at
 * @param {string | Axis | null} axis
 */
export function putAxis(at, axis) {
  const { axes } = store.value;
  const old = axes[at] ? definition(axes[at]) : null;
  if (axis && typeof axis !== "string") {
    const known = Array.isArray(memory.get("axes")) ? memory.get("axes") : [];
    memory.set(
      "axes",
      [...known.filter((/** @type {Axis} */ each) => ![old?.name, axis.name].includes(each.name)), axis].slice(-20),
    );
  }
  set({
    axes: axis ? axes.toSpliced(at, 1, axis) : axes.toSpliced(at, 1),
    ...(old && followingAxis(store.value, old, axis ? definition(axis) : null)),
  });
}

/** @param {string} side @param {Pole | undefined} pole */
function poleEditor(side, pole) {
  const name = h("input", { value: pole?.name ?? "", maxlength: 80, placeholder: side === "A" ? "Urban" : "Rural" });
  const placeholder =
    side === "A" ? "city, urban, downtown, metropolis, subway" : "village, rural, farm, countryside, barn";
  const words = h("textarea", { rows: 5, value: asText(pole?.words ?? [], ", "), placeholder });
  const status = h("div", { class: "status", tabindex: 0, role: "group", "aria-label": `Pole ${side} in this model` });
  const advice = h("div");
  const element = h("div", {}, field(`Pole ${side} name`, name), field(`Pole ${side} words`, words), status, advice);

  /** The pole as typed, if it has any words. @param {AbortSignal} signal @returns {Promise<Pole | null>} */
  async function check(signal) {
    if (!words.value.trim())
      return (fill(status, h("p", { class: "hint" }, "Five or more words make a sound pole.")), null);
    const found = await post("explore/lookup", { model: modelInUse(), text: words.value }, signal);
    fill(
      status,
      h("p", {}, foundCount(found)),
      h("p", { class: "hint" }, h("b", {}, "Used: "), found.used.join(", ") || "none"),
      foundDetails(found),
    );
    return { name: name.value.trim() || side, words: found.entries };
  }

  /** Flags and suggestions. @param {Json} health @param {Json} fittedPole */
  function advise({ tables }, fittedPole) {
    const mine = (/** @type {Json[]} */ rows) => rows.filter((row) => row.pole === fittedPole.name);
    const flagged = (/** @type {string} */ flag, /** @type {string} */ label) => {
      const seeds = mine(tables.seeds).filter((seed) => seed[flag]);
      return (
        seeds.length > 0 &&
        h("p", { class: "hint warning" }, h("b", {}, label), seeds.map((seed) => seed.word).join(", "))
      );
    };
    /** @param {string} word */
    const add = (word) => {
      words.value = `${words.value.replace(/[\s,]*$/, "")}, ${asText([word])}`;
      words.dispatchEvent(new Event("input", { bubbles: true }));
    };
    fill(
      advice,
      fittedPole.weak &&
        h(
          "p",
          { class: "hint warning" },
          h("b", {}, "Weak pole: "),
          "under five words, or under half of them, are in this model.",
        ),
      flagged("stray", "Nearer the other pole: "),
      flagged("dominant", "Dominates the axis: "),
      mine(tables.suggestions).length > 0 &&
        h("p", { class: "hint" }, "Nearby words. Add those that name the group, never ones that you mean to test:"),
      h(
        "div",
        { class: "chips" },
        mine(tables.suggestions).map(({ word }) => button(`+ ${word}`, () => add(word))),
      ),
    );
  }
  return { element, check, advise, advice };
}

/** @param {number} at The axis to edit. By default, a new one. */
export function editAxis(at = store.value.axes.length) {
  const old = store.value.axes[at] ? definition(store.value.axes[at]) : undefined;
  const name = h("input", { value: old?.name ?? "", maxlength: 80, placeholder: "Place" });
  const poles = [poleEditor("A", old?.a), poleEditor("B", old?.b)];
  const verdict = h("p", { class: "status", role: "status" });
  const next = latest();
  /** @param {string} text @param {boolean} bad */
  const tell = (text, bad) => void fill(verdict, h("span", { class: bad ? "error" : "hint" }, text));

  /** The axis as typed, once the server has found it usable. @type {Axis | null} */
  let sound = null;

  /** @param {Axis} axis */
  function save(axis) {
    const known = builtinAxis(axis.name);
    const unchanged = known && JSON.stringify([known.a, known.b]) === JSON.stringify([axis.a, axis.b]);
    putAxis(at, unchanged ? axis.name : axis);
    box.close("saved");
  }

  /** @param {boolean} saving */
  async function check(saving) {
    const signal = next();
    sound = null;
    try {
      const [a, b] = await Promise.all(poles.map((pole) => pole.check(signal)));
      if (!a || !b) return tell(saving ? "Each pole needs at least one word." : "", true);
      const axis = { name: name.value.trim() || `${a.name}–${b.name}`, a, b };
      const { problem } = (await propose(store.value.axes.toSpliced(at, 1, axis), signal))[at];
      if (problem) return tell(problem, true);
      sound = axis;
      if (saving) return save(axis);
      await pause(250);
      const health = await post("axes", { ...shared(store.value), model: modelInUse(), axes: [axis] }, signal);
      poles.forEach((pole, side) => pole.advise(health, health.settings.axes[0][side ? "b" : "a"]));
      tell(health.summary[0].split(";")[0].replace(/\.?$/, "."), false);
    } catch (error) {
      if (!signal.aborted) tell(/** @type {Error} */ (error).message, true);
    }
  }

  const original = builtins.axes.find((axis) => axis.name === old?.name && axis !== old);
  const restore =
    original && button("Restore the published words", () => (putAxis(at, original.name), box.close("saved")));
  const box = dialog(
    old ? `Edit ${old.name}` : "New axis",
    field("Axis name", name),
    h(
      "div",
      { class: "pairs" },
      poles.map((pole) => pole.element),
    ),
    h(
      "footer",
      {},
      verdict,
      restore,
      button("Save axis", () => (sound ? save(sound) : check(true)), { class: "primary" }),
    ),
  );
  box.classList.add("wide");
  keepDraft(box, old);
  box.addEventListener("input", () => check(false));
  box.addEventListener("close", () => (next(), proposal.set(null)));
  check(false);
}
