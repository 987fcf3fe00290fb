// Pins are kept as a pins file spells them, so their offsets count code points.

/** @type {Record<string, string | undefined>} */
const relationWords = {
  before: "ends before", starts_before: "starts before", starts_with: "starts with", includes: "includes", simultaneous: "coincides with",
};
const placeFields = /** @type {const} */ (["from", "to", "event", "add", "remove"]);

/** @type {{text: string, pairs: number[]}} where the last text that was asked about has surrogate pairs */
let surveyed = { text: "", pairs: [] };

/** @param {string} text */
function pairsIn(text) {
  if (text !== surveyed.text) surveyed = { text, pairs: Array.from(text.matchAll(/[\u{10000}-\u{10ffff}]/gu), (match) => match.index) };
  return surveyed.pairs;
}

/**
 * @param {string} text
 * @param {{start: number, end: number}} words
 * @returns {Place}
 */
export function placeOf(text, { start, end }) {
  /** @param {number} unit */
  const point = (unit) => unit - pairsIn(text).filter((at) => at < unit).length;
  return { start: point(start), end: point(end), quote: text.slice(start, end) };
}

/**
 * @param {string} text
 * @param {Place} place
 */
function wordsAt(text, { start = 0, end = 0 }) {
  /** @param {number} point */
  const unit = (point) => point + pairsIn(text).filter((at, before) => at - before < point).length;
  return { start: unit(start), end: unit(end) };
}

/** @param {Pin} pin */
function placesOf(pin) {
  return placeFields.flatMap((field) => pin[field] ?? []);
}

/**
 * Returns the words that a paper's pins add, date or order.
 * @param {Paper} paper
 * @param {number} doc
 * @returns {Words[]}
 */
export function pinnedWords({ record, pins }, doc) {
  return pins.filter((pin) => !pin.remove).flatMap(placesOf).map((place) => ({ doc, ...wordsAt(record.text, place) }));
}

/**
 * @param {Place | undefined} a
 * @param {Place | undefined} b
 */
function overlap(a, b) {
  return !!a && !!b && (a.start ?? 0) < (b.end ?? 0) && (b.start ?? 0) < (a.end ?? 0);
}

/**
 * Returns pins with one more, less those that it takes back: a new date replaces
 * an event's old one, and a new order that of the same pair.
 * @param {Pin[]} pins
 * @param {Pin} pin
 */
export function withPin(pins, pin) {
  /** @param {Pin} old */
  const isReplaced = (old) =>
    overlap(old.event, pin.event) ||
    overlap(old.add, pin.add) ||
    (overlap(old.from, pin.from) && overlap(old.to, pin.to)) ||
    (overlap(old.from, pin.to) && overlap(old.to, pin.from)) ||
    placesOf(old).some((place) => overlap(place, pin.remove)) ||
    placesOf(pin).some((place) => overlap(place, old.remove));
  return [...pins.filter((old) => !isReplaced(old)), pin];
}

/**
 * @param {string} text
 * @param {Pin} pin
 */
export function describePin(text, pin) {
  const [first, second] = placesOf(pin).map((place) => {
    const { start, end } = wordsAt(text, place);
    return `“${place.quote ?? text.slice(start, end)}”`;
  });
  if (pin.add) return `${first} is an event`;
  if (pin.remove) return `${first} is left out`;
  if (pin.event) return `${first} is dated ${pin.date}`;
  return `${first} ${relationWords[pin.type ?? ""] ?? pin.type} ${second}`;
}

/**
 * Returns the pins whose words can be found again in an edited text.
 * @param {Pin[]} pins
 * @param {string} before
 * @param {string} after
 */
export function movePins(pins, before, after) {
  return pins.flatMap((pin) => {
    const moved = { ...pin };
    for (const field of placeFields) {
      const place = pin[field];
      if (!place) continue;
      const words = findAgain(before, after, wordsAt(before, place));
      if (!words) return [];
      moved[field] = placeOf(after, words);
    }
    return moved;
  });
}

/**
 * Finds words by what surrounds them, and with less of that if it was edited too.
 * Where the same surroundings recur, their number must not have changed.
 * @param {string} before
 * @param {string} after
 * @param {{start: number, end: number}} words
 */
function findAgain(before, after, { start, end }) {
  for (const [left, right] of [[60, 60], [20, 20], [20, 1], [1, 20], [1, 1]]) {
    const from = Math.max(0, start - left);
    const context = before.slice(from, end + right);
    const [old, found] = [before, after].map((text) => occurrences(text, context));
    if (old.length === found.length && found.length > 0) {
      const at = found[old.indexOf(from)] + start - from;
      return { start: at, end: at + end - start };
    }
  }
  return undefined;
}

/**
 * @param {string} text
 * @param {string} part
 */
export function occurrences(text, part) {
  const found = [];
  for (let at = part ? text.indexOf(part) : -1; at >= 0; at = text.indexOf(part, at + 1)) found.push(at);
  return found;
}
