/**
 * The axes over the plot: names, poles, ticks and brushes.
 * @import {Range, Scene} from "../types.js"
 * @import {Geometry} from "./geometry.js"
 */
import { button, h, iconButton } from "../dom.js";
import { definition } from "../state.js";
import { brushing, rangesOf, set, store, toggled } from "../store.js";
import { brushStrip } from "./brush.js";

/**
 * The strongest quarter of one side of an axis.
 * @param {Scene} scene
 * @param {number} axis
 * @param {number} sign
 * @returns {Range}
 */
function strongEnd({ vocabulary, reach }, axis, sign) {
  let from = 0.75;
  if (store.value.scaling !== "percentile") {
    const side = vocabulary.columns[axis]
      .filter((value) => sign * value > 0)
      .map(Math.abs)
      .sort();
    from = +(side[Math.floor(0.75 * side.length)] ?? 0).toFixed(3);
  }
  return sign > 0 ? [from, reach] : [-reach, -from];
}

/** @param {Scene} scene @param {number} from @param {number} to Places among the drawn axes. */
function move({ axes }, from, to) {
  const all = store.value.axes;
  const [old, place] = [from, to].map((at) => all.findIndex((axis) => definition(axis).name === axes[at]?.name));
  if (old >= 0 && place >= 0) set({ axes: all.toSpliced(old, 1).toSpliced(place, 0, all[old]) });
}

/**
 * The axis's name, which moves it by drag or arrow key.
 * @param {Scene} scene
 * @param {Geometry} at
 * @param {number} place
 */
function handle(scene, at, place) {
  const name = scene.axes[place].name;
  const element = h("button", { class: "axis-name", title: `${name}: drag, or use the arrow keys, to move it` }, name);
  element.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") move(scene, place, place + (key === "ArrowLeft" ? -1 : 1));
  });
  element.addEventListener("pointerdown", (down) => {
    const { style } = /** @type {HTMLElement} */ (element.closest(".axis"));
    element.setPointerCapture(down.pointerId);
    element.onpointermove = (event) => (style.translate = `${event.clientX - down.clientX}px`);
    element.onlostpointercapture = () => {
      const to = Math.round(place + (parseFloat(style.translate) || 0) / at.gap);
      [element.onpointermove, style.translate] = [null, ""];
      move(scene, place, Math.max(0, Math.min(at.count - 1, to)));
    };
  });
  return element;
}

/** @param {Scene} scene @param {Geometry} at @param {number} place */
export function axisElement(scene, at, place) {
  const axis = scene.axes[place];
  const up = -Math.sign(at.scales[place]);
  /** @param {number} sign */
  const pole = (sign) => {
    const { name, weak } = sign > 0 ? axis.b : axis.a;
    const brush = () => {
      const range = strongEnd(scene, place, sign);
      set(brushing(axis.name, `${rangesOf(axis.name)}` === `${range}` ? [] : [range]));
    };
    const attributes = {
      class: `pole ${sign === up ? "upper" : "lower"}`,
      "data-key": `${axis.name} ${sign}`,
      title: `Select the strongest quarter toward ${name}`,
    };
    return button(
      [h("span", { class: "clip" }, name), weak && h("span", { class: "tag warning" }, "weak")],
      brush,
      attributes,
    );
  };
  const strip = brushStrip(axis.name, true, [up * scene.reach, -up * scene.reach]);
  const ticks = [1, 0.5, 0, -0.5, -1].map((share) =>
    h(
      "span",
      { class: "tick", style: { top: `${50 - 50 * share}%` } },
      `${+Math.abs(share * scene.reach).toPrecision(3)}`,
    ),
  );
  const flip = iconButton("flip", `Flip ${axis.name}`, () => set({ flipped: toggled(store.value.flipped, axis.name) }));
  const style = {
    left: `${at.x(place)}px`,
    top: `${at.top}px`,
    height: `${at.bottom - at.top}px`,
    "--room": `${Math.min(at.gap, 150) - 4}px`,
  };
  const element = h(
    "div",
    { class: "axis", style },
    h("div", { class: "axis-head" }, handle(scene, at, place), flip),
    pole(up),
    h("div", { class: "ticks", "aria-hidden": true }, ticks),
    strip.element,
    pole(-up),
  );
  return { element, draw: strip.draw };
}
