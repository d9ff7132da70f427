/** Typing that outlives its dialog. */
import { button, h } from "../dom.js";

/** What was typed into dialogs that were closed unsaved. @type {Map<string, string[]>} */
const drafts = new Map();

/**
 * Let a dialog reopen on what was typed into it, unless it is closed with the value "saved".
 * @param {HTMLDialogElement} box @param {unknown} subject What the dialog edits.
 */
export function keepDraft(box, subject) {
  const key = JSON.stringify([box.ariaLabel, subject]);
  const inputs = /** @type {HTMLInputElement[]} */ ([...box.querySelectorAll("input:not([type=file]), textarea")]);
  const [values, draft] = [() => inputs.map((input) => input.value), drafts.get(key)];
  /** @param {string[]} texts */
  const put = (texts) => inputs.forEach((input, at) => (input.value = texts[at]));
  const first = values();
  if (draft) {
    const discard = () => {
      put(first);
      note.remove();
      box.dispatchEvent(new Event("input"));
    };
    const note = h(
      "p",
      { class: "hint" },
      "This is what you typed last time.",
      button("Discard it", discard, { class: "link" }),
    );
    put(draft);
    box.firstElementChild?.after(note);
  }
  box.addEventListener("close", () => {
    if (box.returnValue === "saved" || JSON.stringify(values()) === JSON.stringify(first)) drafts.delete(key);
    else drafts.set(key, values());
  });
}
