// The corrections of whole lines, which may have several sources.

import { isSamePin, pinned, withParts, withPins } from "./corrections.js";
import { isEvent } from "./model.js";
import { isOwn, overlap } from "./pins.js";
import { newID } from "./store.js";

/** @import { Session } from "./session.js" */

/** @typedef {{targets: Target[], group?: string}} Told a line, as it was when it was chosen */

/**
 * @param {Session} session
 * @param {number} line
 * @returns {Told}
 */
export function toldBy(session, line) {
  const { model } = session.reader;
  return { targets: model.itemsOf(line).map((item) => session.targetOf(item)), group: model.view.lines[line].group };
}

/**
 * Returns the time that stands for an item: itself, or the date of a line that shares its event.
 * @param {Session} session
 * @param {Item} item
 */
function timeFor(session, item) {
  const { model } = session.reader;
  const time = isEvent(item) ? model.item(model.itemsOf(item.line)[0].doc, model.view.lines[item.line].time ?? "") : item;
  return time && session.targetOf(time);
}

/**
 * A typed date that cannot be read is a fault of the form. One that clashes with others is kept.
 * @param {Session} session
 * @param {Paper[]} papers
 * @param {Words} [selected]
 */
function attemptTyped(session, papers, selected) {
  const old = new Set(session.papers.flatMap(({ pins }) => pins));
  return session.attempt(papers, ({ refused }) => refused.find(({ pin, against }) => against.length === 0 && !old.has(pin))?.why, selected);
}

/**
 * Changes parts of an item's line, or its value if it is a time.
 * @param {Session} session
 * @param {Item} item
 * @param {Record<string, string>} changed
 */
export function correctParts(session, item, changed) {
  let { papers } = session;
  const time = timeFor(session, item);
  const { targets, group } = isEvent(item) ? toldBy(session, item.line) : { targets: [], group: undefined };
  let step = "";
  for (const [part, value] of Object.entries(changed)) {
    step = newID();
    if (part === "date" && !value && !targets[0].own) {
      papers = withPins(papers, (pin) => (pin.date && targets.some(({ key, place }) => overlap(pin.event, place) && papers.find((paper) => paper.key === key)?.pins.includes(pin)) ? undefined : pin));
    } else if (time && (part === "value" || part === "date")) {
      papers = pinned(papers, [time], ([place]) => ({ time: place, value, step }));
    } else {
      papers = withParts(papers, targets, { [part]: value }, step);
    }
  }
  // What has been corrected as one line stays one, however it reads now.
  if (targets.length > 1 && !group) papers = withParts(papers, targets, { group: newID() }, step);
  return attemptTyped(session, papers);
}

/**
 * Adds a line that no text has. It is kept with the first paper.
 * @param {Session} session
 * @param {Record<string, string>} parts
 */
export function addLine(session, parts) {
  const [first, ...others] = session.papers;
  const papers = [{ ...first, pins: [...first.pins, { ...parts, step: newID() }] }, ...others];
  return attemptTyped(session, papers, { doc: 0, start: 0, end: 0, own: first.pins.filter(isOwn).length });
}

/**
 * Returns the papers without an item's line, or without the time that it is.
 * @param {Session} session
 * @param {Item} item
 */
export function withoutLine(session, item) {
  const [time, step] = [timeFor(session, item), newID()];
  let { papers } = session;
  for (const target of time ? [time] : toldBy(session, item.line).targets) {
    const { own } = target;
    papers = own ? withPins(papers, (pin) => (isSamePin(pin, own) ? undefined : pin)) : pinned(papers, [target], ([remove]) => ({ remove, step }));
  }
  return papers;
}

/**
 * Returns papers in which two lines are one. Within a document, the first keeps its words.
 * @param {Paper[]} papers
 * @param {Told} first
 * @param {Told} second
 */
export function joined(papers, first, second) {
  const [group, step] = [first.group ?? newID(), newID()];
  papers = withParts(papers, [...(first.group ? [] : first.targets), ...second.targets], { group }, step);
  return withPins(papers, (pin) => (second.group && pin.group === second.group ? { ...pin, group } : pin));
}

/**
 * Returns the papers with one mention taken out of its line, into a line of its own.
 * @param {Session} session
 * @param {Item} mention
 */
export function parted(session, mention) {
  const { model } = session.reader;
  const [step, group = newID()] = [newID(), model.view.lines[mention.line].group];
  const rest = model.mentionsOf(mention.line).filter(({ index }) => index !== mention.index).map((item) => session.targetOf(item));
  return withParts(withParts(session.papers, [session.targetOf(mention)], { group: newID(), parted: true }, step), rest, { group, parted: true }, step);
}
