// The Print button above the sheets.

import { byId } from "../shared/dom.js";

byId("print").addEventListener("click", () => print());
