import { button, make, percent } from "./dom.js";
import { isEvent } from "./model.js";

/** @import { Model } from "./model.js" */

/** @type {Record<string, string | undefined>} */
const basisNames = { dates: "Date", model: "Model", pin: "Corrected", wording: "Wording", tense: "Tense", guess: "Guess" };

/** More than these would push the reasons out of sight. */
const fewMentions = 3;

/**
 * Says what an item is, and why it is where it is.
 * @param {Model} model
 * @param {Item} item
 * @param {Emphasis} emphasis
 * @param {(item: Item) => void} select
 * @param {(item: Item) => Node[]} toolsFor
 */
export function describeItem(model, item, emphasis, select, toolsFor) {
  if (!isEvent(item)) {
    return [make("p", "kicker of-time", [item.kind, item.value].filter(Boolean).join(" · ")), make("h2", "", `“${item.words}”`)];
  }
  const line = model.view.lines[item.line];
  const when = line.when === "?" ? "No date, and its place is a guess" : line.when;
  const kicker = [when || (line.section || line.mark?.shape !== "between" ? "" : "No date"), line.section, ...(line.notes ?? [])].filter(Boolean).join(" · ");
  /** @type {HTMLElement[]} */
  const parts = [make("p", "kicker", kicker), make("h2", "", line.summary)];
  const mentions = model.mentionsOf(item.line);
  if (mentions.length > 1 || model.view.documents.length > 1) {
    const sources = mentions.map((mention, i) => {
      const place = line.sources[i]?.place ?? (line.sources.length > 1 ? model.view.documents[mention.doc].name : "");
      const link = button("link", () => select(mention), [mention.words && `“${mention.words}”`, place].filter(Boolean).join(" in "));
      link.ariaCurrent = String(mention.index === item.index);
      return make("li", "", link, ...(mentions.length > 1 ? toolsFor(mention) : []));
    });
    const list = make("ul", "sources", ...sources);
    const folded = make("details", "", make("summary", "", `Told in ${sources.length} places`));
    folded.open = item.index !== mentions[0].index;
    if (sources.length > fewMentions) folded.append(list);
    parts.push(sources.length > fewMentions ? folded : list);
  }
  const reasons = (item.reasons ?? []).map(({ basis, text, confidence }) => drawReason(basisNames[basis] ?? basis, text, confidence));
  const answered = emphasis.lit.get(item);
  if (answered !== undefined) reasons.unshift(drawReason("Answer", "It is in the answer to your question.", answered));
  return [...parts, make("ul", "reasons", ...reasons)];
}

/**
 * @param {string} basis
 * @param {string} text
 * @param {number} confidence
 */
function drawReason(basis, text, confidence) {
  const reason = make("li", "", make("span", "basis", basis), " ", make("span", "", text));
  if (confidence > 0) {
    const fill = make("span", "");
    fill.style.width = percent(confidence);
    // Only a pin is certain.
    const figure = `${Math.min(Math.round(confidence * 100), basis === basisNames.pin ? 100 : 99)}%`;
    const meter = make("span", "confidence", make("span", "unseen", " Confidence "), figure, make("span", "meter", fill));
    meter.title = "Confidence";
    reason.append(meter);
  }
  return reason;
}
