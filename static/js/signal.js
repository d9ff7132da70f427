/** Values that others can follow. Services hold them; views only draw them. */

/** @template T */
export class Signal {
  /** @type {Set<() => void>} */
  listeners = new Set();

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    if (value === this.value) return;
    this.value = value;
    for (const listener of [...this.listeners]) listener();
  }
}

/** Whether two lists hold the very same objects. @param {unknown[]} one @param {unknown[]} other */
export const identical = (one, other) => one.length === other.length && one.every((value, at) => value === other[at]);

/**
 * Run `act` now, and again whenever one of the things that `inputs` returns is another object.
 * @param {Signal<any>[]} signals
 * @param {() => unknown[]} inputs
 * @param {() => void} act
 */
export function watch(signals, inputs, act) {
  /** @type {unknown[] | undefined} */
  let last;
  const check = () => {
    const now = inputs();
    if (last && identical(last, now)) return;
    last = now;
    act();
  };
  for (const signal of signals) signal.listeners.add(check);
  check();
}

/**
 * Run `act` now and on every change.
 * @param {Signal<any>[]} signals
 * @param {() => void} act
 */
export function follow(signals, act) {
  watch(signals, () => signals.map((signal) => signal.value), act);
}

/** A source of abort signals. Taking one aborts the one before, so a late answer never beats a newer one. */
export function latest() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
