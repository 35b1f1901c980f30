// "How deadly is this?": a report in a dialog over the table.

import { post } from "../common/api.js";
import { h } from "../common/dom.js";
import { dialog } from "../common/forms.js";
import { followTable } from "../prep/following.js";
import { cancel, showJob } from "./report.js";

/**
 * Follow a job in a dialog. Closing it cancels the job.
 * @param {string} title
 * @param {Api.Started} started
 */
export async function reportDialog(title, { job }) {
  const body = h("div", { tabIndex: -1, autofocus: true });
  const lab = h("a", { href: "/lab" }, "lab");
  const aside = h("small", "The campaign isn’t changed. For other foes, tactics or systems, use the ", lab, ".");
  const old = h(
    "p.outdated",
    { role: "status", hidden: true },
    "This report is out of date: the table has changed since.",
  );
  const box = dialog({ title, size: "widest.tall", body: h("div", old, body), aside });
  box.addEventListener("close", () => cancel(job));
  followTable(box, () => (old.hidden = false));
  await showJob(body, job);
}

/** The creatures on the table, from their present wounds. */
export const howDeadly = async () => reportDialog("How deadly is this?", await post("lab/deadly"));
