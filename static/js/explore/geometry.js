/**
 * Where axes and values are on the plot.
 * @import {Scene} from "../types.js"
 */

export class Geometry {
  /**
   * @param {Scene} scene
   * @param {number} width
   * @param {number} height
   * @param {string[]} flipped
   * @param {number} smooth
   */
  constructor(scene, width, height, flipped, smooth) {
    const narrow = width < 560;
    this.count = scene.axes.length;
    this.width = width;
    this.height = height;
    /** The word axis has its room even when it is empty, so that nothing moves during a brush. */
    this.words = narrow ? 0 : 92;
    this.left = narrow ? 44 : 150;
    this.right = width - (narrow ? 44 : 76);
    this.top = 62;
    this.bottom = height - 38;
    this.middle = (this.top + this.bottom) / 2;
    this.smooth = smooth;
    /** Pixels per unit of score, on each axis. */
    this.scales = scene.axes.map(
      ({ name }) => ((flipped.includes(name) ? 1 : -1) * (this.bottom - this.top)) / 2 / scene.reach,
    );
    // A lone axis is drawn as short level lines.
    this.stops = this.count > 1 ? scene.axes.map((_, at) => at) : [0, 0];
    this.gap = (this.right - this.left) / (this.stops.length - 1);
  }

  /** @param {number} stop */
  stopX = (stop) => Math.round(this.left + stop * this.gap);

  /** @param {number} axis */
  x = (axis) => this.stopX(this.count > 1 ? axis : 0.5);

  /** @param {number} axis @param {number} value */
  y = (axis, value) => Math.max(this.top, Math.min(this.bottom, this.middle + value * this.scales[axis]));

  /** How far a line has come between two axes, at a share of the way. @param {number} share */
  ease = (share) => share + this.smooth * (share * share * (3 - 2 * share) - share);

  /** A word's line, as path data for both SVG and canvas. @param {(axis: number) => number} value */
  path(value) {
    const points = this.stops.map((axis, stop) => [this.stopX(stop), this.y(axis, value(axis))]);
    return points.map((point, at) => (at ? this.curve(points[at - 1], point) : `M${point}`)).join("");
  }

  /** The Bézier curve that `ease` describes. @param {number[]} from @param {number[]} to */
  curve([x0, y0], [x1, y1]) {
    const [run, rise] = [(x1 - x0) / 3, ((1 - this.smooth) * (y1 - y0)) / 3];
    return `C${x0 + run},${y0 + rise} ${x1 - run},${y1 - rise} ${x1},${y1}`;
  }
}
