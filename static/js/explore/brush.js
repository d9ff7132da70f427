/**
 * A strip along which ranges are drawn, moved and resized. The axes and the histogram share it.
 * @import {Range} from "../types.js"
 */
import { fill, h } from "../dom.js";
import { finishTyping } from "../redraw.js";
import { brushing, preview, rangesOf, set } from "../store.js";

/**
 * @param {string} axis The brush's name in the state.
 * @param {boolean} vertical
 * @param {Range} ends The values at the strip's top and bottom, or left and right.
 */
export function brushStrip(axis, vertical, [first, last]) {
  const element = h("div", { class: `strip ${vertical ? "vertical" : "level"}`, "data-brush": axis });
  const [low, high] = [Math.min(first, last), Math.max(first, last)];
  const digits = Math.max(2, Math.ceil(2 - Math.log10(high)));
  const tidy = (/** @type {number} */ value) => +Math.max(low, Math.min(high, value)).toFixed(digits);
  const share = (/** @type {number} */ value) => Math.max(0, Math.min(1, (value - first) / (last - first)));

  function draw() {
    const boxes = rangesOf(axis).map((range) => {
      const [from, to] = range.map(share).sort((a, b) => a - b);
      return h(
        "div",
        { class: "range", style: { "--from": `${100 * from}%`, "--size": `${100 * (to - from)}%` } },
        h("i"),
        h("i"),
      );
    });
    fill(element, boxes);
  }

  element.addEventListener("pointerdown", (down) => {
    if (down.button) return;
    finishTyping();
    const box = element.getBoundingClientRect();
    const perPixel = (last - first) / (vertical ? box.height : box.width);
    const valueAt = (/** @type {PointerEvent} */ event) =>
      first + perPixel * (vertical ? event.clientY - box.top : event.clientX - box.left);
    const [before, start, grip] = [rangesOf(axis), valueAt(down), 5 * Math.abs(perPixel)];
    const held = before.findLastIndex(([from, to]) => start >= from - grip && start <= to + grip);
    const edge = held < 0 ? -1 : before[held].findIndex((end) => Math.abs(end - start) <= grip);

    /** @param {number} value @returns {Range} */
    const dragged = (value) => {
      if (held >= 0 && edge < 0) {
        const [from, to] = before[held];
        const shift = Math.max(low - from, Math.min(high - to, value - start));
        return [tidy(from + shift), tidy(to + shift)];
      }
      // A drag that starts within a few pixels of an end means that end.
      const anchor =
        held >= 0 ? before[held][1 - edge] : ([low, high].find((end) => Math.abs(end - start) <= grip) ?? start);
      return [tidy(Math.min(anchor, value)), tidy(Math.max(anchor, value))];
    };
    let moved = false;
    const done = new AbortController();
    /** @param {PointerEvent} event */
    const move = (event) => {
      moved ||= Math.abs(valueAt(event) - start) > grip / 2;
      if (moved) preview(brushing(axis, before.toSpliced(held < 0 ? before.length : held, 1, dragged(valueAt(event)))));
    };
    const end = () => {
      done.abort();
      set(moved || held >= 0 ? {} : brushing(axis, []));
    };
    down.preventDefault();
    addEventListener("pointermove", move, { signal: done.signal });
    addEventListener("pointerup", end, { signal: done.signal });
    addEventListener("pointercancel", end, { signal: done.signal });
  });
  draw();
  return { element, draw };
}
