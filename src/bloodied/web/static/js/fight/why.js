// The working behind a creature's numbers.

import { get } from "../common/api.js";
import { h } from "../common/dom.js";
import { dialog, facts } from "../common/forms.js";
import { capital } from "../common/words.js";
import { complain } from "../table/commands.js";

export async function showWhy({ id, name }) {
  try {
    const [{ why, outlook }, { block }] = await Promise.all([get(`creatures/${id}/why`), get(`creatures/${id}/sheet`)]);
    const [now, ...working] = why;
    const body = [
      h("p.lead", { tabIndex: -1, autofocus: true }, now),
      h("p.callout", capital(outlook)),
      h(
        "ul.working",
        working.map((line) => h("li", line)),
      ),
      h("h3", "Under these rules"),
      facts(block),
    ];
    dialog({ title: `${name}: why`, size: "wide", body });
  } catch (error) {
    complain(error);
  }
}
