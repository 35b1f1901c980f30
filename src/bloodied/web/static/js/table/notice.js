// What the page has to say above the command bar: a refusal, a remark, or the answer to a question.

import { button, byId, fill, h } from "../common/dom.js";

const place = byId("remark");

export const hasNotice = () => place.hasChildNodes();
export const dismiss = () => fill(place);

/** @param {"refused" | "answer"} kind */
export function notice(kind, ...content) {
  fill(place, h(`.notice.${kind}`, content, button("✕", dismiss, "bare.close", { "aria-label": "Dismiss" })));
}

export const complain = (error) => notice("refused", h("p", { role: "alert" }, error.message));

/** Lines of the log, each after the name of the one whom it is about. */
export const told = (reasons, kind = "") =>
  reasons.map(({ who, text }) => h(`li.${kind}`, who && h("b", `${who}: `), text));
