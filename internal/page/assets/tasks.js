import { Refusal } from "./api.js";
import { clearNotice, setStatus, showNotice } from "./notice.js";

let queue = Promise.resolve();
let unfinished = 0;
let cancelling = new AbortController();
/** The notice is of a task that failed, and the next task puts it out of date. */
let hasFailed = false;

/**
 * Runs a task after those before it, and shows why if it fails. No task may wait for a later one.
 * @param {string} status
 * @param {(signal: AbortSignal) => Promise<unknown>} task
 */
export function runTask(status, task) {
  const { signal } = cancelling;
  unfinished++;
  document.body.ariaBusy = "true";
  if (hasFailed) clearNotice();
  hasFailed = false;
  queue = queue.then(async () => {
    try {
      signal.throwIfAborted();
      setStatus(status);
      await task(signal);
    } catch (error) {
      if (signal.aborted) return;
      const retry = { label: "Retry", run: () => runTask(status, task) };
      showNotice(error instanceof Error ? error.message : String(error), error instanceof Refusal && !error.isFinal ? retry : undefined);
      hasFailed = true;
    } finally {
      if (--unfinished === 0) {
        setStatus("");
        document.body.ariaBusy = "false";
      }
    }
  });
  return queue;
}

export function cancelTasks() {
  cancelling.abort();
  cancelling = new AbortController();
  clearNotice();
}
