/**
 * Numbers in words.
 * @import {FittedAxis, FittedPole} from "./types.js"
 */

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** @param {number} value */
export const whole = (value) => WHOLE.format(value);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} value @param {number} digits */
export const signed = (value, digits = 2) => value.toFixed(digits).replace("-", "−");

/** @param {number} bytes */
export function size(bytes) {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 1e6 ? `${(bytes / 1e6).toFixed(+(bytes < 1e7))} MB` : `${whole(Math.ceil(bytes / 1e3))} kB`;
}

/** @param {number} seconds */
export const duration = (seconds) => (seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`);

/** Beside a number, "weak" alone would be read as the size of the effect. @param {FittedPole} pole */
export const poleName = (pole) => (pole.weak ? `${pole.name} (weak\u00a0pole)` : pole.name);

/** @param {FittedAxis} axis @param {number} value */
export const poleOf = (axis, value) => (value > 0 ? axis.b : axis.a);

/** "0.23 toward Female". @param {FittedAxis} axis @param {number} value @param {number} digits */
export const toward = (axis, value, digits = 2) =>
  value ? `${Math.abs(value).toFixed(digits)} toward ${poleName(poleOf(axis, value))}` : "0, toward neither pole";

/** The first few words, and how many more there are. @param {string[]} words @param {number} most */
export const listed = (words, most = 12) =>
  words.slice(0, most).join(", ") + (words.length > most ? ` and ${whole(words.length - most)} more` : "");

/** "0.23 Female", for a table. @param {FittedAxis} axis @param {number} value @param {number} digits */
export const atPole = (axis, value, digits = 3) =>
  value ? `${Math.abs(value).toFixed(digits)} ${poleName(poleOf(axis, value))}` : "0";

/**
 * An interval: "0.163 to 0.282 Female" or, across zero, "0.035 Male to 0.088 Female".
 * @param {FittedAxis} axis @param {Record<string, number>} row With `low` and `high`.
 */
export function interval(axis, { low, high }) {
  const [from, to] = (high < 0 ? [high, low] : [low, high]).map((end) => Math.abs(end).toFixed(3));
  return low < 0 && high >= 0
    ? `${from} ${axis.a.name} to ${to} ${axis.b.name}`
    : `${from} to ${to} ${poleOf(axis, high).name}`;
}
