import { Refusal, post } from "./api.js";
import { counted } from "./dom.js";
import { setStatus } from "./notice.js";

/** @type {WeakMap<Pin[], {record: InputRecord, outcome: Outcome}>} by a paper's pins, which checking a line leaves as they are */
const knownOutcomes = new WeakMap();

/**
 * Solves the papers that have changed.
 * @param {Paper[]} papers
 * @param {AbortSignal} signal
 */
export async function solveAll(papers, signal) {
  const outcomes = [];
  for (const paper of papers) {
    let known = knownOutcomes.get(paper.pins);
    if (known?.record !== paper.record) {
      if (papers.length > 1 && !known && paper.pins.length === 0) setStatus(`Reading ${outcomes.length + 1} of ${counted(papers.length, "document")}…`);
      known = { record: paper.record, outcome: await solve(paper, signal) };
      knownOutcomes.set(paper.pins, known);
    }
    outcomes.push(known.outcome);
  }
  return outcomes;
}

/**
 * Lets the papers that failed be tried again.
 * @param {Paper[]} papers
 */
export function forgetFailures(papers) {
  for (const { pins } of papers) if (knownOutcomes.get(pins)?.outcome.failure) knownOutcomes.delete(pins);
}

/**
 * Of pins that cannot all hold, the newest is set aside. A paper that fails keeps
 * its place, with its text and no lines.
 * @param {Paper} paper
 * @param {AbortSignal} signal
 * @returns {Promise<Outcome>}
 */
async function solve({ record, pins }, signal) {
  /** @type {Refused[]} */
  const refused = [];
  for (let applied = pins; ; ) {
    try {
      return { solution: await post("page/solve", JSON.stringify({ ...record, pins: applied }), signal), applied, refused };
    } catch (error) {
      if (!(error instanceof Refusal) || error.concernsAll) throw error;
      const against = error.pins.map((number) => applied[number - 1]);
      const pin = against.pop();
      if (!pin) {
        const warnings = [{ code: "not_read", message: `this document was left out. ${error.message.replace(/\.$/, "")}` }];
        const blank = { schema: 1, id: record.id, text: record.text, timeline: [], chronology: [], warnings };
        return { solution: new Blob([JSON.stringify(blank), "\n"]), applied, refused, failure: error.message };
      }
      refused.push({ pin, against, why: error.message.replace(/^Pin \d+: (.)/, (_, initial) => initial.toUpperCase()) });
      applied = applied.filter((other) => other !== pin);
    }
  }
}

/**
 * Returns solved papers in an export format, or with no format as a view.
 * @param {BlobPart[]} solutions
 * @param {string} query
 * @param {AbortSignal} signal
 * @param {string[]} [only] the keys of the lines to keep, if not all
 */
export function render(solutions, query, signal, only) {
  return post(`page/render?${query}`, new Blob([JSON.stringify(only ?? null), "\n", ...solutions]), signal);
}
