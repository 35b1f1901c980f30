// "How deadly is this?": the creatures on the table, from their present wounds.

import { post } from "../common/api.js";
import { h } from "../common/dom.js";
import { dialog } from "../common/forms.js";
import { cancel, showJob } from "./report.js";

export async function howDeadly() {
  const { job } = await post("lab/deadly");
  const body = h("div", { tabIndex: -1, autofocus: true });
  const aside = h(
    "small",
    "The campaign isn’t changed. For other foes, tactics or systems, use the ",
    h("a", { href: "/lab" }, "lab"),
    ".",
  );
  dialog({ title: "How deadly is this?", size: "widest.tall", body, aside }).addEventListener("close", () =>
    cancel(job),
  );
  await showJob(body, job);
}
