// Pins are kept as a pins file spells them, so their offsets count code points.

/** @type {Record<string, string | undefined>} */
const relationWords = {
  before: "ends before", starts_before: "starts before", starts_with: "starts with", includes: "includes", simultaneous: "coincides with",
};
/** @type {Record<string, string | undefined>} */
const statusWords = { happened: "happened", ongoing: "is ongoing", future: "is planned", negated: "did not happen", hypothetical: "is hypothetical" };
export const placeFields = /** @type {const} */ (["from", "to", "event", "time", "add", "remove"]);
const lineParts = /** @type {const} */ (["date", "summary", "status", "worth", "attributed_to", "group"]);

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
export function wordsAt(text, { start = 0, end = 0 }) {
  /** @param {number} point */
  const unit = (point) => point + pairsIn(text).filter((at, before) => at - before < point).length;
  return { start: unit(start), end: unit(end) };
}

/** @param {Pin} pin */
export function placesOf(pin) {
  return placeFields.flatMap((field) => pin[field] ?? []);
}

/**
 * Reports whether a pin adds a line that no text has.
 * @param {Pin} pin
 */
export function isOwn(pin) {
  return placesOf(pin).length === 0;
}

/**
 * @param {Place | undefined} a
 * @param {Place | undefined} b
 */
export function overlap(a, b) {
  return !!a && !!b && (a.start ?? 0) < (b.end ?? 0) && (b.start ?? 0) < (a.end ?? 0);
}

/**
 * Returns pins with one more, less those that it takes back: a new date replaces an
 * event's old one, and a new order that of the same pair. A removal takes back none,
 * so that all returns with the event.
 * @param {Pin[]} pins
 * @param {Pin} pin
 */
export function withPin(pins, pin) {
  /** @param {Pin} old */
  const isReplaced = (old) =>
    overlap(old.time, pin.time) ||
    overlap(old.add, pin.add) ||
    (overlap(old.from, pin.from) && overlap(old.to, pin.to)) ||
    (overlap(old.from, pin.to) && overlap(old.to, pin.from)) ||
    placesOf(pin).some((place) => overlap(place, old.remove));
  /** @param {Pin} old */
  const remainder = (old) => {
    if (!overlap(old.event, pin.event) || !lineParts.some((part) => part in old && part in pin)) return [old];
    const rest = { ...old };
    for (const part of lineParts) if (part in pin) delete rest[part];
    return lineParts.some((part) => part in rest) ? [rest] : [];
  };
  return [...pins.filter((old) => !isReplaced(old)).flatMap(remainder), pin];
}

/**
 * Returns the corrections as the user made them. One may be a pin on each source of a line.
 * @param {Paper[]} papers
 * @returns {{paper: Paper, pin: Pin}[][]}
 */
export function stepsOf(papers) {
  const all = papers.flatMap((paper) => [...paper.pins, ...paper.lost].map((pin) => ({ paper, pin })));
  return [...Map.groupBy(all, ({ pin }) => pin.step ?? pin).values()];
}

/**
 * @param {Pin} pin
 * @param {(place: Place) => string} name
 */
export function describePin(pin, name) {
  const [first = `“${pin.summary}”`, second] = placesOf(pin).map((place) => `“${name(place)}”`);
  if (pin.add) return `${first} is an event`;
  if (pin.remove) return `${first} is removed`;
  if (pin.time) return `${first} means ${pin.value}`;
  if (pin.type) return `${first} ${relationWords[pin.type] ?? pin.type} ${second}`;
  const claims = [
    pin.summary && (pin.event ? "is reworded" : "is added"),
    pin.date && `is dated ${pin.date}`,
    pin.status && statusWords[pin.status],
    pin.worth && `is ${pin.worth}`,
    pin.attributed_to !== undefined && (pin.attributed_to ? `is according to ${pin.attributed_to}` : "is no one’s claim"),
  ].filter(Boolean);
  return `${first} ${claims.join(", ") || (pin.parted ? "is parted from its line" : "is joined with another line")}`;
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

/** @param {string} character */
export function isLetter(character = "") {
  return /[\p{L}\p{N}\p{M}]/u.test(character);
}

/**
 * @param {string} text
 * @param {number} at
 */
export function cutsWord(text, at) {
  return isLetter(text[at - 1]) && isLetter(text[at]);
}

/**
 * @param {string} text
 * @param {string} words
 */
export function wholeOccurrences(text, words) {
  return occurrences(text, words).filter((at) => !cutsWord(text, at) && !cutsWord(text, at + words.length));
}
