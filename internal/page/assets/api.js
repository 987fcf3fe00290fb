import { find, findAs } from "./dom.js";
import { setStatus } from "./notice.js";

/** How often a request is sent to a server that is busy. */
const maxTries = 4;
const tokenKey = "thence-token";

/** A request that failed, in words for the user. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status zero if there was no answer
   * @param {number[]} pins the numbers of those that cannot hold
   */
  constructor(message, status, pins = []) {
    super(message);
    this.status = status;
    this.pins = pins;
  }

  /** Any other request would fail too. */
  get concernsAll() {
    return [0, 401, 403, 429, 502, 503].includes(this.status);
  }

  /** The same request would fail again. */
  get isFinal() {
    return [400, 413, 422].includes(this.status);
  }
}

/**
 * Posts a body and returns the answer. It waits for a busy server, and asks for
 * the token if one is needed.
 * @param {string} path relative, so that a proxy may add a prefix
 * @param {BodyInit} body
 * @param {AbortSignal} signal
 * @returns {Promise<Blob>}
 */
export async function post(path, body, signal) {
  for (let tries = 1; ; ) {
    const { response, content } = await send(path, body, signal);
    if (response.ok) return content;
    if (response.status === 401) {
      await askForToken();
    } else if (response.status === 429 && tries++ < maxTries) {
      await waitForTurn(Number(response.headers.get("Retry-After") ?? 2), signal);
    } else {
      throw await refusalOf(response, content);
    }
  }
}

/**
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} signal
 */
export async function postForJSON(path, body, signal) {
  const text = await (await post(path, body, signal)).text();
  signal.throwIfAborted();
  return JSON.parse(text);
}

/**
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} signal
 */
async function send(path, body, signal) {
  try {
    const response = await fetch(path, { method: "POST", body, signal, headers: token ? { Authorization: `Bearer ${token}` } : {} });
    return { response, content: await response.blob() };
  } catch {
    signal.throwIfAborted();
    throw new Refusal("The server does not answer. Your work is kept in this browser: start “thence serve” again, then retry.", 0);
  }
}

/**
 * @param {Response} response
 * @param {Blob} content
 */
async function refusalOf({ status }, content) {
  // A proxy may have answered in its own way.
  const { detail = `the server answered with status ${status}`, pins } = await content.text().then(JSON.parse).catch(() => ({}));
  if (status === 413) return new Refusal(`That is too large for this server: ${detail}.`, status);
  if (status === 429) return new Refusal("The server is busy. Retry in a moment.", status);
  return new Refusal(`${detail.charAt(0).toUpperCase()}${detail.slice(1)}.`, status, pins);
}

/**
 * @param {number} seconds
 * @param {AbortSignal} signal
 */
async function waitForTurn(seconds, signal) {
  const wait = Math.min(Number.isFinite(seconds) ? seconds : 2, 15);
  setStatus(`The server is busy. Trying again in ${wait} s…`);
  await new Promise((resolve) => {
    setTimeout(resolve, wait * 1000);
    signal.addEventListener("abort", resolve, { once: true });
  });
  signal.throwIfAborted();
  setStatus("Trying again…");
}

let token = "";
try {
  token = sessionStorage.getItem(tokenKey) ?? "";
} catch {
  // The browser forbids storage, so each load must ask.
}

async function askForToken() {
  const dialog = findAs("#signing", HTMLDialogElement);
  const input = findAs("#token", HTMLInputElement);
  find("#token-note").textContent = token ? "That token was not accepted." : "It is the one that “thence serve” was given. This tab keeps it until you close it.";
  dialog.returnValue = input.value = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (!dialog.returnValue) throw new Refusal("This server needs a token.", 401);
  token = input.value.trim();
  try {
    sessionStorage.setItem(tokenKey, token);
  } catch {
    // As above.
  }
}
