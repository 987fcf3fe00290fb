// The read-only page, which carries its view with it.

import { find } from "./dom.js";
import { Reader } from "./reader.js";

new Reader().show(JSON.parse(find("#data").textContent));
