// Finds words again in a text that has been edited.

import { occurrences, placeFields, placeOf, wholeOccurrences, wordsAt } from "./pins.js";

/** @typedef {{start: number, text: string, words: string[], key: string}} Sentence */

/** The share of its other words that an edited sentence must keep, to be the same one. */
const leastLikeness = 0.4;

/** @param {string} text */
function wordsOf(text) {
  return text.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
}

/**
 * @param {string} text
 * @returns {Sentence[]}
 */
function sentencesOf(text) {
  // A line may break within a sentence.
  const unwrapped = text.replace(/(?<![\r\n])\r?\n(?![\r\n])/g, (end) => " ".repeat(end.length));
  return Array.from(new Intl.Segmenter("en", { granularity: "sentence" }).segment(unwrapped), ({ index, segment }) => {
    const words = wordsOf(segment);
    return { start: index, text: text.slice(index, index + segment.length), words, key: words.join(" ") };
  }).filter(({ key }) => key);
}

/**
 * Counts the words that two lists start with.
 * @param {string[]} a
 * @param {string[]} b
 */
function sharedStart(a, b) {
  const differing = a.findIndex((word, i) => word !== b[i]);
  return differing < 0 ? a.length : differing;
}

/**
 * Returns the item with the highest score, and of equals the first.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} score
 */
function best(items, score) {
  return items.map((item) => ({ item, score: score(item) })).sort((a, b) => b.score - a.score).at(0)?.item;
}

/** Words go where their sentence went, and nowhere else. */
export class Edit {
  #before;
  #after;
  #old;
  #new;
  #fresh;

  /**
   * @param {string} before
   * @param {string} after
   */
  constructor(before, after) {
    this.#before = before;
    this.#after = after;
    this.#old = sentencesOf(before);
    this.#new = sentencesOf(after);
    const known = new Set(this.#old.map(({ key }) => key));
    this.#fresh = this.#new.filter(({ key }) => !known.has(key));
  }

  /** @param {Place} place */
  place(place) {
    const { start, end } = wordsAt(this.#before, place);
    const quote = this.#before.slice(start, end);
    const from = this.#old.findLast((sentence) => sentence.start <= start);
    const to = from && this.#successor(from, wordsOf(quote));
    if (!to) return undefined;
    const [left, right] = [wordsOf(from.text.slice(0, start - from.start)).reverse(), wordsOf(from.text.slice(end - from.start))];
    const text = this.#after.slice(to.start, to.start + to.text.length + Math.max(0, end - from.start - from.text.length));
    /** @param {number} at */
    const neighbours = (at) => sharedStart(left, wordsOf(text.slice(0, at)).reverse()) + sharedStart(right, wordsOf(text.slice(at + quote.length)));
    const found = wholeOccurrences(text, quote);
    const at = best(found, neighbours);
    // Of a word that was there twice, the other may be the one that is left.
    if (at === undefined || found.length < wholeOccurrences(from.text, quote).length && neighbours(at) < 2) return undefined;
    const kept = new Set([...left, ...right].filter((word) => to.words.includes(word)));
    if (neighbours(at) === 0 && kept.size < Math.min(2, (left.length + right.length) / 2)) return undefined;
    return { ...place, ...placeOf(this.#after, { start: to.start + at, end: to.start + at + quote.length }) };
  }

  /**
   * Returns a pin with its places moved, or nothing if one of them is gone.
   * @param {Pin} pin
   */
  pin(pin) {
    const moved = { ...pin };
    for (const field of placeFields) {
      const place = pin[field];
      if (place && !(moved[field] = this.place(place))) return undefined;
    }
    return moved;
  }

  /**
   * Moves the start of a page or a block, in code points, with the text that follows it.
   * @param {number} point
   */
  start(point) {
    const { start } = wordsAt(this.#before, { start: point });
    const next = this.#before.slice(start, start + 40).split(/[\r\n]/, 1)[0];
    const [old, found] = [this.#before, this.#after].map((text) => occurrences(text, next));
    const from = this.#old.find((sentence) => sentence.start >= start);
    const at = next && old.length === found.length ? found[old.indexOf(start)] : from && this.#successor(from, [])?.start;
    return at === undefined ? undefined : placeOf(this.#after, { start: at, end: at }).start;
  }

  /**
   * @param {Sentence} sentence
   * @param {string[]} pinned these words do not count, since another sentence may have them too
   */
  #successor(sentence, pinned) {
    const [twins, copies] = [this.#old, this.#new].map((all) => all.filter(({ key }) => key === sentence.key));
    if (twins.length === copies.length) return copies[twins.indexOf(sentence)];
    const others = new Set(sentence.words.filter((word) => !pinned.includes(word)));
    /** @param {Sentence} candidate */
    const likeness = ({ words }) => (others.size === 0 ? Number(words.includes(pinned[0])) : new Set(words.filter((word) => others.has(word))).size / others.size);
    const i = this.#old.indexOf(sentence);
    /** @param {Sentence} candidate */
    const sameNeighbours = (candidate) => [-1, 1].filter((step) => this.#old[i + step]?.key === this.#new[this.#new.indexOf(candidate) + step]?.key).length;
    const candidates = [...copies, ...this.#fresh.filter((candidate) => likeness(candidate) >= leastLikeness)];
    /** @param {Sentence} candidate */
    const hint = (candidate) => Number(candidate.words.includes(pinned[0])) / 20 + sameNeighbours(candidate) / 10;
    const found = best(candidates, (candidate) => likeness(candidate) + hint(candidate) - Math.abs(candidate.words.length - sentence.words.length) / 1000);
    // If one of several that read alike is gone, only its neighbours can tell which.
    return found && copies.length < twins.length && copies.includes(found) && sameNeighbours(found) < 2 ? undefined : found;
  }
}
