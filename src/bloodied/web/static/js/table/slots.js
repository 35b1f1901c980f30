// Where other parts of the product put their own buttons on the game master's page.

import { button, byId } from "../common/dom.js";
import { complain } from "./commands.js";
import { screen } from "./screen.js";

/** Nothing happens until the table has loaded, and a refusal is shown in the notice. */
const guarded = (action) => async () => {
  try {
    if (screen) await action();
  } catch (error) {
    complain(error);
  }
};

/** Give one of the page's own buttons its action. */
export function onButton(id, action) {
  byId(id).onclick = guarded(action);
}

/** A new button among the tools at the top of the page. */
export function addTool(label, action) {
  const made = button(label, guarded(action), "bare");
  byId("invite").before(made);
  return made;
}

/** A new button beside "Add creatures", for what is wanted in the middle of a fight too. */
export function addBesideAdd(label, action) {
  const made = button(label, guarded(action));
  byId("preparing").append(made);
  return made;
}
