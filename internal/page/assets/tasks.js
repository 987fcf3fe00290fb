import { Refusal } from "./api.js";
import { clearNotice, setStatus, showNotice } from "./notice.js";

/** @import { Remedy } from "./notice.js" */

let queue = Promise.resolve();
let waiting = 0;
let cancelling = new AbortController();

/**
 * Runs a task after those before it, and shows why if it fails.
 * @param {string} status
 * @param {(signal: AbortSignal) => Promise<unknown>} task
 * @param {Remedy} [remedy] for a failure that a retry would not mend
 */
export function runTask(status, task, remedy) {
  const { signal } = cancelling;
  waiting++;
  document.body.ariaBusy = "true";
  queue = queue.then(async () => {
    try {
      signal.throwIfAborted();
      clearNotice();
      setStatus(status);
      await task(signal);
    } catch (error) {
      const retry = { label: "Retry", run: () => runTask(status, task, remedy) };
      const message = error instanceof Error ? error.message : String(error);
      if (!signal.aborted) showNotice(message, error instanceof Refusal && error.isFinal ? remedy : retry);
    } finally {
      if (--waiting === 0) {
        setStatus("");
        document.body.ariaBusy = "false";
      }
    }
  });
}

export function cancelTasks() {
  cancelling.abort();
  cancelling = new AbortController();
  clearNotice();
}
