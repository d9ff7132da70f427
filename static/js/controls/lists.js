/**
 * The word lists: choose, type, drop, edit and compare.
 * @import {Found, ListChoice} from "../types.js"
 */
import { post, read } from "../api.js";
import { button, dialog, field, fill, h, iconButton, select, toast } from "../dom.js";
import { dropTarget, filePicker } from "../files.js";
import { fit, fitted } from "../fit.js";
import { followingList } from "../mentions.js";
import { modelInUse } from "../shelf.js";
import { latest } from "../signal.js";
import { builtinList, builtins, checked, wordsOf } from "../state.js";
import { memory, on, set, store } from "../store.js";
import { keepDraft } from "./drafts.js";
import { foundCount, foundDetails } from "./found.js";

export const LIST_COLOURS = 5;
const [NONE, OWN] = ["\0none", "\0own"];

/** The last few lists that were made in this browser. */
const remembered = () => checked({ lists: memory.get("lists") }).state.lists.filter((list) => list.words);

/** The name, numbered if one of the lists has it. @param {string} wanted @param {ListChoice[]} lists */
function freeName(wanted, lists) {
  let name = wanted;
  for (let number = 2; lists.some((other) => other.name === name); number++) name = `${wanted} ${number}`;
  return name;
}

/**
 * Put a list in a place, or remove the one there.
 * @param {number} at @param {ListChoice | null} list @param {string} [edited] The name that it had before.
 */
export function putList(at, list, edited) {
  const others = store.value.lists.filter((_, place) => place !== at);
  if (!list) return set({ lists: others });
  const kept = others.filter((other) => other.name !== list.name || (list.words && other.words !== list.words));
  const name = freeName(list.name, kept);
  if (kept.length >= LIST_COLOURS) return toast(`Up to ${LIST_COLOURS} lists can be shown at once. Remove one first.`);
  const named = { ...list, name };
  if (list.words) memory.set("lists", [...remembered().filter((other) => other.name !== name), named].slice(-10));
  set({
    lists: kept.toSpliced(at, 0, named),
    scope: "lists",
    weat: followingList(store.value.weat, edited ?? name, named),
  });
}

/** Words one to a line, as the server will read them back. @param {string[]} words */
export const asText = (words, separator = "\n") =>
  words.map((word) => (/["\t,;|，、；،؛ ]/.test(word) ? `"${word.replaceAll('"', '""')}"` : word)).join(separator);

/** @param {number} at @param {ListChoice} [list] */
function editList(at, list) {
  const offered = list?.words ? list.name : freeName(list ? `${list.name} (edited)` : "My list", remembered());
  const name = h("input", { value: offered, maxlength: 80 });
  const text = h("textarea", {
    rows: 9,
    placeholder: "nurse, pilot, head teacher",
    value: asText(list ? wordsOf(list) : []),
  });
  const status = h("div", { class: "status", role: "status" });
  const next = latest();
  /** @returns {Promise<string[] | undefined>} */
  const check = async () => {
    const signal = next();
    if (!text.value.trim()) return void fill(status, "Part the words with commas or new lines, or drop a file here.");
    try {
      const found = await post("explore/lookup", { model: modelInUse(), text: text.value }, signal);
      fill(status, h("p", {}, foundCount(found)), foundDetails(found), found.notices.map(hint));
      return found.entries;
    } catch (error) {
      if (!signal.aborted) fill(status, h("p", { class: "error" }, /** @type {Error} */ (error).message));
    }
  };
  /** @param {File[]} files */
  const take = async ([file]) => {
    const loaded = await read("words", file);
    [name.value, text.value] = [loaded.name, asText(loaded.words)];
    await check();
    status.append(...loaded.notices.map(hint));
  };
  const tryTake = (/** @type {File[]} */ files) =>
    take(files).catch((error) => fill(status, h("p", { class: "error" }, error.message)));
  const use = async () => {
    const words = await check();
    if (!words) return;
    putList(at, { name: name.value.trim() || offered, words }, list?.name);
    box.close("saved");
  };
  const box = dialog(
    list ? "Edit the list" : "Your own words",
    field("Words", text),
    status,
    field("Name", name),
    h("footer", {}, filePicker("Open a file…", tryTake), button("Use these words", use, { class: "primary" })),
  );
  box.addEventListener("input", check);
  keepDraft(box, list);
  dropTarget(box, tryTake);
  check();
}

/** @param {string} text */
const hint = (text) => h("p", { class: "hint" }, text);

/** @param {number} at @param {ListChoice | undefined} list */
function chooser(at, list) {
  const earlier = remembered().filter(
    ({ name }) => !builtinList(name) && !store.value.lists.some((shown) => shown.name === name),
  );
  const own = [...(list?.words ? [list] : []), ...earlier].map(({ name }) => name);
  const names = [...own, ...builtins.lists.map((known) => known.name).filter((name) => !own.includes(name))];
  const current = list?.name ?? NONE;
  /** @type {[string, string]} */
  const none = [NONE, at ? "Compare with another list…" : "None"];
  const element = select([...(at && list ? [] : [none]), ...names, [OWN, "Your own words…"]], current, (name) => {
    element.value = current;
    if (name === OWN) editList(at);
    else putList(at, builtinList(name) ? { name } : (earlier.find((each) => each.name === name) ?? null));
  });
  if (at) element.ariaLabel = list ? `Compared list ${at}` : "Compare with another list";
  return element;
}

/** @param {number} at @param {ListChoice} list @param {Found | undefined} found */
function status(at, list, found) {
  const model = fitted()?.state.model;
  const where = model === store.value.model ? "" : ` in ${model?.split("/").at(-1)}`;
  const line = h(
    "div",
    { class: "row" },
    h("span", { class: "swatch", style: { background: `var(--list-${at % LIST_COLOURS})` } }),
    h("span", { class: "grow" }, found ? foundCount(found) + where : "…"),
    iconButton("edit", `Edit ${list.name}`, () => editList(at, list)),
    iconButton("close", `Remove ${list.name}`, () => putList(at, null)),
  );
  return h("div", { class: "list-status" }, line, found && foundDetails(found, 8));
}

export function listsControl() {
  const element = dropTarget(h("section", { class: "lists" }), ([file]) =>
    read("words", file).then(({ name, words, notices }) => {
      putList(0, { name, words });
      if (notices.length) toast(notices.join(" "));
    }, toast),
  );
  on(["lists"], [fit], ({ lists }) => {
    const found = fitted()?.state.lists === lists ? fitted()?.lists : undefined;
    fill(
      element,
      field("Word list", chooser(0, lists[0])),
      lists.map((list, at) => [at > 0 && chooser(at, list), status(at, list, found?.[at])]),
      lists.length > 0 && lists.length < LIST_COLOURS && h("div", { class: "quiet" }, chooser(lists.length, undefined)),
    );
  });
  return element;
}
