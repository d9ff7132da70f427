/** Files from the user, and to the user. */
import { button, h } from "./dom.js";

/**
 * A button that opens the file picker.
 * @param {string} label @param {(files: File[]) => unknown} take @param {Record<string, any>} attributes
 */
export function filePicker(label, take, attributes = {}) {
  const onchange = () => {
    if (input.files?.length) take([...input.files]);
    input.value = "";
  };
  const input = h("input", { type: "file", hidden: true, onchange, ...attributes });
  return [button(label, () => input.click()), input];
}

/** @template {HTMLElement} E @param {E} element @param {(files: File[]) => unknown} take */
export function dropTarget(element, take) {
  element.addEventListener("dragover", () => element.classList.add("over"));
  element.addEventListener("dragleave", () => element.classList.remove("over"));
  element.addEventListener("drop", (event) => {
    element.classList.remove("over");
    if (event.dataTransfer?.files.length) take([...event.dataTransfer.files]);
  });
  return element;
}

// A file that misses its target must not replace the page.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}

/** @param {Blob} content @param {string} name */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name.replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "-") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
