// Going on to what reads the pack from the library.

import { refused, say, send, view } from "../editor/draft.js";

/** @param {() => void} go once all that is shown is saved */
export function leave(go) {
  const check = () => {
    const reason = [...refused.values()][0]?.reason;
    if (view.obstacle || reason) say(`It is not saved yet. ${reason ?? ""}`);
    else go();
  };
  send({ then: check });
}
