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
   */
  constructor(message, status) {
    super(message);
    this.status = status;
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
      throw new Refusal(await explainRefusal(response, content), response.status);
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
    throw new Refusal("The server does not answer. Nothing is lost: start “thence serve” again, then retry.", 0);
  }
}

/**
 * @param {Response} response
 * @param {Blob} content
 */
async function explainRefusal({ status }, content) {
  let detail = `the server answered with status ${status}`;
  try {
    detail = JSON.parse(await content.text()).detail ?? detail;
  } catch {
    // A proxy may have answered in its own way.
  }
  if (status === 413) return `That is too large for this server: ${detail}.`;
  if (status === 429) return "The server is busy. Retry in a moment.";
  return `${detail.charAt(0).toUpperCase()}${detail.slice(1)}.`;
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
