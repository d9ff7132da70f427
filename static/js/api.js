/**
 * The one client of the server's API.
 * @import {Json} from "./types.js"
 */
import { byId } from "./dom.js";
import { Signal } from "./signal.js";

/** What the server wrote into the page: the built-in words, and its models. @type {Json} */
export const boot = JSON.parse(byId("boot").textContent ?? "");

export const online = new Signal(true);

export class Refusal extends Error {
  /**
   * @param {{message: string, option?: string, choices?: string[]}} error
   * @param {boolean} final Whether asking again would get the same answer.
   */
  constructor({ message, option, choices }, final = false) {
    // Messages name the command line's option in brackets. The page has a control for it instead.
    super(message.replace(/ \(--[^)]*\)/g, ""));
    this.final = final;
    this.option = option;
    this.choices = choices ?? [];
  }
}

/** @param {string} path @param {RequestInit} options */
export async function send(path, options = {}) {
  let response;
  try {
    response = await fetch(`api/${path}`, options);
  } catch (error) {
    if (options.signal?.aborted) throw error;
    online.set(false);
    throw new Refusal({ message: "The server is not answering." });
  }
  if (response.ok) return response;
  const fallback = { error: { message: `The server answered ${response.status}.` } };
  throw new Refusal((await response.json().catch(() => fallback)).error, response.status < 500);
}

/** @param {string} path @param {Json} body @param {AbortSignal} [signal] */
export const request = (path, body, signal) =>
  send(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });

/** @param {string} path @param {Json} body @param {AbortSignal} [signal] @returns {Promise<any>} */
export const post = async (path, body, signal) => (await request(path, body, signal)).json();

/** @param {string} path @returns {Promise<any>} */
export const get = async (path) => (await send(path)).json();

/** The server reads a small file, with the library's own readers. @param {string} kind @param {File} file */
export async function read(kind, file) {
  const path = `explore/read/${kind}?name=${encodeURIComponent(file.name)}`;
  return (await send(path, { method: "POST", body: file })).json();
}

/**
 * Send one file of an upload. `fetch` cannot report progress.
 * @param {string} id @param {File} file @param {(bytes: number) => void} progress @param {AbortSignal} signal
 */
export function upload(id, file, progress, signal) {
  return new Promise((resolve, reject) => {
    const sending = new XMLHttpRequest();
    const failed = { message: `${file.name} could not be sent. Is the server running, and its disk not full?` };
    sending.open("PUT", `api/uploads/${id}?name=${encodeURIComponent(file.name)}`);
    sending.responseType = "json";
    sending.upload.onprogress = (event) => progress(event.loaded);
    sending.onload = () =>
      sending.status < 300 ? resolve(null) : reject(new Refusal(sending.response?.error ?? failed));
    sending.onerror = sending.onabort = () => reject(new Refusal(failed));
    signal.addEventListener("abort", () => sending.abort());
    sending.send(file);
  });
}

/** 32 hexadecimal digits. `crypto.randomUUID` is missing where a shared server is reached over plain HTTP. */
export const randomName = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
