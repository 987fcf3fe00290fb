import { post } from "./api.js";
import { caseExtension, spellCase } from "./casefile.js";
import { button, counted, find, findAs, make } from "./dom.js";
import { isOwn } from "./pins.js";
import { render } from "./solve.js";
import { nameOf } from "./store.js";
import { runTask } from "./tasks.js";

/** @import { Finder } from "./finder.js" */
/** @import { Session } from "./session.js" */

/** @type {Record<string, [string, string] | undefined>} the name and the use of each format, in the order shown */
const formatLabels = {
  docx: ["Word", "A table to send"],
  xlsx: ["Excel", "A sheet to sort"],
  html: ["Web page", "This view, read-only"],
  csv: ["CSV", "For spreadsheets"],
  markdown: ["Markdown", "For notes and reports"],
  text: ["Text", "Plain lines"],
  svg: ["SVG", "A figure for a report"],
  ics: ["iCalendar", "The dated events"],
  timelinejs: ["TimelineJS", "For Knight Lab’s viewer"],
  json: ["JSON", "Every event, for programs"],
  jsonl: ["JSON Lines", "One document a line"],
  timeml: ["TimeML", "For TimeML tools"],
  tieval: ["tieval", "TimeML for that library"],
  brat: ["brat", "Annotations, with their text"],
  dot: ["Graphviz", "The graph of relations"],
};

/**
 * Fills the dialog that downloads the lines in any format, and lets the case be saved.
 * @param {Session} session
 * @param {Finder} finder
 * @param {Format[]} formats
 */
export function offerDownloads(session, finder, formats) {
  const dialog = findAs("#exporting", HTMLDialogElement);
  const { reader } = session;
  const caseStem = () => stemOf(session.work ? nameOf(session.work) : "");
  // What holds one document is made of the selected one.
  const current = () => reader.selected?.doc ?? 0;
  /**
   * @param {string} name
   * @param {[string, string]} label
   * @param {(signal: AbortSignal) => Promise<void>} save
   */
  const choice = (name, [title, use], save) => {
    const run = () =>
      runTask("Exporting…", async (signal) => {
        await session.catchUp(signal);
        await save(signal);
        dialog.close();
      });
    const element = button("", run, make("strong", "", title), make("span", "", use));
    element.dataset.format = name;
    return element;
  };
  /**
   * @param {Format} format
   * @param {AbortSignal} signal
   */
  const download = async ({ name, ext, joins, standoff }, signal) => {
    const { outcomes, papers } = session.shown;
    const { record } = papers[current()];
    const query = new URLSearchParams({ format: name, all: String(reader.timeline.showsAll), name: session.work ? nameOf(session.work) : "" });
    if (findAs("#export-reasons", HTMLInputElement).checked) query.set("explain", "true");
    const only = finder.narrows ? reader.timeline.listed.map((line) => reader.model.view.lines[line].sources[0].key) : undefined;
    /** @param {string} id */
    const unread = (id) => `${JSON.stringify({ id, error: "it could not be read" })}\n`;
    const solutions = [
      ...outcomes.map(({ solution, failure }, doc) => (failure ? unread(papers[doc].record.id) : solution)),
      ...(session.work?.leftOut ?? []).map((file) => unread(file.name)),
    ];
    // TimeML's links are not in the JSON, so they take another analysis.
    const content = await (name === "timeml" || name === "tieval"
      ? post(`v1/timeline?format=${name}&all=${reader.timeline.showsAll}`, JSON.stringify({ ...record, pins: outcomes[current()].applied }), signal)
      : render(joins ? solutions : [outcomes[current()].solution], query.toString(), signal, only));
    const stem = `${joins ? caseStem() : stemOf(record.id)}-timeline`;
    saveAs(stem + ext, content);
    if (standoff) saveAs(`${stem}.txt`, new Blob([record.text]));
  };
  const downloadPins = async () => {
    const { outcomes, papers } = session.shown;
    const pins = outcomes.flatMap(({ applied }, doc) =>
      applied.map((pin) => ({ document: papers.length > 1 && !isOwn(pin) ? papers[doc].record.id : undefined, ...pin, step: undefined, parted: undefined })),
    );
    saveAs(`${caseStem()}.pins.json`, new Blob([`[${pins.map((pin) => JSON.stringify(pin)).join(",\n ")}]\n`]));
  };
  // It needs no server, so that the work can be saved when there is none.
  const saveCase = () => {
    const refused = session.shown.outcomes.flatMap((outcome) => outcome.refused.map(({ pin }) => pin));
    if (session.work?.papers.length) saveAs(caseStem() + caseExtension, new Blob(spellCase(session.work, refused)));
  };
  for (const saver of document.querySelectorAll(".save")) saver.addEventListener("click", saveCase);

  const order = Object.keys(formatLabels);
  find("#formats").append(
    ...formats
      .toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name))
      .map((format) => choice(format.name, formatLabels[format.name] ?? [format.name, ""], (signal) => download(format, signal))),
    choice("pins", ["Corrections", "A pins file, for --pins"], downloadPins),
  );
  find("#show-export").addEventListener("click", () => {
    const { papers } = session.shown;
    if (papers.length === 0) return;
    const single = formats.filter(({ joins }) => !joins).map(({ name }) => formatLabels[name]?.[0] ?? name);
    find("#export-lines").textContent = `The ${counted(reader.timeline.listed.length, "line")} on the screen${finder.narrows ? ", as you have filtered them" : ""}.`;
    find("#export-note").hidden = papers.length === 1;
    find("#export-note").textContent =
      `${new Intl.ListFormat("en-GB").format(single)} hold one document: ${papers[current()].record.id}. For another, first select one of its lines.`;
    dialog.showModal();
  });
}

/** @param {string} name */
function stemOf(name) {
  return name.replace(/\.\w{1,8}\b/, "").replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "text";
}

/**
 * @param {string} name
 * @param {Blob} content
 */
function saveAs(name, content) {
  const link = make("a", "");
  // Any other type would let the browser change the extension.
  link.href = URL.createObjectURL(content.slice(0, content.size, "application/octet-stream"));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
