// The read-only page, which carries its view with it.

import { find } from "./dom.js";
import { Reader } from "./reader.js";

const copied = JSON.parse(find("#data").textContent);
document.title = `${copied.title} · Thence`;
find("#title").textContent = copied.title;
new Reader().show(copied);
