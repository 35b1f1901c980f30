// A dialog that shows figures of the table, which another window or the prompt may change under it.

import { watchTable } from "../table/screen.js";

const followers = new Set();

watchTable(({ position }, before) => {
  if (position !== before?.position) for (const changed of followers) changed();
});

/** Call `changed` at each change of the campaign, for as long as `box` is open. */
export function followTable(box, changed) {
  followers.add(changed);
  box.addEventListener("close", () => followers.delete(changed));
}
