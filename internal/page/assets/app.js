// The page that "thence serve" gives: a reader, and the ways to fill and correct it.

import { offerAdding } from "./add.js";
import { showAlerts } from "./alerts.js";
import { Asker } from "./ask.js";
import { offerCase } from "./case.js";
import { Checker } from "./check.js";
import { Corrector } from "./correct.js";
import { Corrections } from "./corrections.js";
import { find } from "./dom.js";
import { offerDownloads } from "./download.js";
import { offerEditing } from "./edit.js";
import { Finder } from "./finder.js";
import { Reader } from "./reader.js";
import { Session } from "./session.js";
import { Start } from "./start.js";

/** @param {{formats: Format[], examples: Example[]}} data */
function startApp({ formats, examples }) {
  find(".top").append(find("#tools"));
  find("#reader").prepend(find("#asking"));
  find("#chart > footer").prepend(find("#checking"));
  const reader = new Reader();
  const session = new Session(reader);
  const corrections = new Corrections(session);
  const checker = new Checker(session);
  const remark = () => {
    reader.remark();
    checker.count();
  };
  const finder = new Finder(session, remark);
  new Corrector(session, corrections);
  new Asker(session, examples);
  offerCase(session);
  offerAdding(session, corrections);
  offerEditing(session);
  offerDownloads(session, finder, formats);
  showAlerts(session, corrections);

  reader.marksFor = (model) => ({ checked: checker.checked(model), clashing: corrections.clashing(model) });
  session.addEventListener("change", remark);
  reader.addEventListener("select", () => checker.count());
  find("#all").addEventListener("change", () => checker.count());

  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".cancel")?.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.contains(find("#notice")) && document.body.prepend(find("#notice")));
  }
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
    const key = (event.ctrlKey || event.metaKey ? "^" : "") + event.key.toLowerCase();
    if ((isTyping && key !== "^s") || !session.work || event.altKey) return;
    if (key === "/") find("#search").focus();
    else if (key === "?") find("#question").focus();
    else if (key === "^s") find(".save").click();
    else if (key === "^y" || (key === "^z" && event.shiftKey)) session.redo();
    else if (key === "^z") session.undo();
    else return;
    event.preventDefault();
  });

  new Start(session, examples).followAddress();
}

startApp(JSON.parse(find("#data").textContent));
