import { button, counted, entry, find, findAs, make } from "./dom.js";
import { showNotice } from "./notice.js";
import { isOwn } from "./pins.js";
import { nameOf } from "./store.js";

/** @import { Session } from "./session.js" */

/**
 * Fills the dialog that names a case, and lists its documents and what was left out.
 * @param {Session} session
 */
export function offerCase(session) {
  const dialog = findAs("#case", HTMLDialogElement);
  const name = findAs("#case-name", HTMLInputElement);
  find("#title").append(find("#show-case"));
  find("#show-case").addEventListener("click", () => {
    name.value = session.work ? nameOf(session.work) : "";
    dialog.showModal();
  });
  name.addEventListener("input", () => session.update({ name: name.value.trim() }));
  find("#case a").addEventListener("click", () => dialog.close());

  /** @param {Paper} paper */
  const remove = (paper) => {
    const [first, ...others] = session.papers.filter(({ key }) => key !== paper.key);
    // The lines that no text has are not this document's.
    session.change([{ ...first, pins: [...first.pins, ...paper.pins.filter(isOwn)] }, ...others]);
    showNotice(`${paper.record.id} was taken out of the case.`, { label: "Undo", run: () => session.undo() });
  };
  /** @param {Paper} paper */
  const listPaper = (paper) => {
    const doc = session.shown.papers.findIndex(({ key }) => key === paper.key);
    const link = button("link", () => {
      dialog.close();
      session.reader.turnToDocument(doc);
    }, paper.record.id);
    const note = session.shown.outcomes[doc]?.failure ?? paper.record.date?.slice(0, 10) ?? "No date of writing";
    return entry(link, note, session.papers.length > 1 ? { label: "Remove", run: () => remove(paper) } : undefined);
  };
  /** @param {LeftOut} file */
  const listLeftOut = (file) =>
    entry(make("strong", "", file.name), file.why, { label: "Dismiss", run: () => session.update({ leftOut: session.work?.leftOut.filter((other) => other !== file) }) });

  session.addEventListener("change", () => {
    const leftOut = session.work?.leftOut ?? [];
    const hadFocus = find("#case-lists").contains(document.activeElement);
    find("#case-lists").replaceChildren(
      ...(leftOut.length > 0 ? [make("h3", "", `${counted(leftOut.length, "file")} left out`), make("ul", "entries stacked", ...leftOut.map(listLeftOut))] : []),
      make("h3", "", counted(session.papers.length, "document")),
      make("ul", "entries", ...session.papers.map(listPaper)),
    );
    if (hadFocus) find("#case .primary").focus();
  });
}
