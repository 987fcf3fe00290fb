import { post } from "./api.js";
import { button, find, findAs, make } from "./dom.js";
import { recordOf, render } from "./session.js";
import { runTask } from "./tasks.js";

/** @import { Session } from "./session.js" */

/** @type {Record<string, [string, string] | undefined>} the name and the use of each format, in the order shown */
const formatLabels = {
  docx: ["Word", "A table with sources, ready to send"],
  xlsx: ["Excel", "The same table, to sort and filter"],
  html: ["Web page", "This view, read-only, as one file to send"],
  csv: ["CSV", "For spreadsheets"],
  markdown: ["Markdown", "For notes and reports"],
  text: ["Text", "Plain lines"],
  svg: ["SVG", "A figure for a report"],
  ics: ["iCalendar", "The dated events"],
  json: ["JSON", "Everything, for programs"],
  jsonl: ["JSON Lines", "One document a line"],
  timelinejs: ["TimelineJS", "For Knight Lab’s viewer"],
  timeml: ["TimeML", "For TimeML tools"],
  tieval: ["tieval", "TimeML for that Python library"],
  brat: ["brat", "Annotations, with their text"],
  dot: ["Graphviz", "The graph of relations"],
};

/**
 * Fills the dialog that downloads the work in any format, or its pins.
 * @param {Session} session
 * @param {Format[]} formats
 */
export function offerDownloads(session, formats) {
  const dialog = findAs("#exporting", HTMLDialogElement);
  // What holds one document is made of the selected one.
  const current = () => session.papers[session.reader.selected?.doc ?? 0];
  /**
   * @param {string} name
   * @param {[string, string]} label
   * @param {() => void} run
   */
  const choice = (name, [title, use], run) => {
    const element = button("", run, make("strong", "", title), make("span", "", use));
    element.dataset.format = name;
    return element;
  };
  /** @param {Format} format */
  const download = ({ name, ext, joins, standoff }) =>
    runTask("Exporting…", async (signal) => {
      const papers = joins ? session.papers : [current()];
      const query = `format=${name}${session.reader.timeline.showsAll ? "&all" : ""}`;
      // TimeML's links are not in the JSON, so they take another analysis.
      const content = await (name === "timeml" ? post(`v1/timeline?${query}`, recordOf(papers[0], {}), signal) : render(papers, query, signal));
      const stem = `${papers.length > 1 ? "merged" : stemOf(papers[0])}-timeline`;
      saveAs(stem + ext, content);
      if (standoff) saveAs(`${stem}.txt`, new Blob([papers[0].record.text]));
      dialog.close();
    });
  const downloadPins = () => {
    const paper = current();
    saveAs(`${stemOf(paper)}.pins.json`, new Blob([`[${paper.pins.map((pin) => JSON.stringify(pin)).join(",\n ")}]\n`]));
    dialog.close();
  };
  const downloadRecords = () => {
    saveAs("records.jsonl", new Blob(session.papers.map(({ record, pins }) => `${JSON.stringify({ ...record, pins })}\n`)));
    dialog.close();
  };

  const order = Object.keys(formatLabels);
  find("#formats").append(
    ...formats
      .toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name))
      .map((format) => choice(format.name, formatLabels[format.name] ?? [format.name, ""], () => download(format))),
    choice("pins", ["Corrections", "A pins file, for --pins"], downloadPins),
    choice("records", ["Text and corrections", "To open again, here or in a batch"], downloadRecords),
  );
  find("#show-export").addEventListener("click", () => {
    const single = [...formats.filter(({ joins }) => !joins).map(({ name }) => formatLabels[name]?.[0] ?? name), "Corrections"];
    find("#export-note").hidden = session.papers.length === 1;
    find("#export-note").textContent =
      `${new Intl.ListFormat("en-GB").format(single)} hold one document: ${current().record.id}. For another, first select one of its events.`;
    dialog.showModal();
  });
}

/** @param {Paper} paper */
function stemOf({ record }) {
  return record.id.replace(/\.\w{1,8}$/, "").replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "text";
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
