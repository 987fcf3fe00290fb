// The page that "thence serve" gives: a reader, and the ways to fill and correct it.

import { offerAdding } from "./add.js";
import { Asker } from "./ask.js";
import { Corrector } from "./correct.js";
import { Corrections } from "./corrections.js";
import { find } from "./dom.js";
import { offerDownloads } from "./download.js";
import { offerEditing } from "./edit.js";
import { Reader } from "./reader.js";
import { Session } from "./session.js";
import { Start } from "./start.js";

/** @param {{formats: Format[], examples: Example[]}} data */
function startApp({ formats, examples }) {
  find(".top").append(find("#tools"));
  const reader = new Reader();
  const session = new Session(reader);
  const corrections = new Corrections(session);
  new Corrector(reader, corrections);
  new Asker(session, examples);
  offerAdding(session, corrections);
  offerEditing(session);
  offerDownloads(session, formats);

  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".cancel")?.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.contains(find("#notice")) && document.body.prepend(find("#notice")));
  }
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("input:not([type=checkbox]), textarea, dialog");
    if (isTyping || !session.work || event.altKey) return;
    const key = (event.ctrlKey || event.metaKey ? "^" : "") + event.key.toLowerCase();
    if (key === "/") find("#question").focus();
    else if (key === "^y" || (key === "^z" && event.shiftKey)) session.redo();
    else if (key === "^z") session.undo();
    else return;
    event.preventDefault();
  });

  new Start(session, examples).followAddress();
}

startApp(JSON.parse(find("#data").textContent));
