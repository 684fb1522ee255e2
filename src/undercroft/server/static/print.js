// The Print button above the sheets.

import { byId } from "./dom.js";

byId("print").addEventListener("click", () => print());
