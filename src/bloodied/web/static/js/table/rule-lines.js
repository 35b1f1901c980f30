// A typed change of rules is asked about first if it would heal or harm anyone.

import { post } from "../common/api.js";
import { h } from "../common/dom.js";
import { dialog } from "../common/forms.js";
import { run } from "./commands.js";
import { seen } from "./screen.js";

export const changesRules = (line) => /^(rules|option)\s/i.test(line);

/** @param {string[]} changing */
export function whoWillChange(changing) {
  const listed = changing.map((each) => h("li", each));
  return [h("h3", "Who will change"), h("ul.differences", listed)];
}

export async function runIfAgreed(line) {
  const asOf = seen();
  const changing = await post("rules/line-changes", { line });
  if (!changing.length) return run(line, asOf);
  const body = [h("p", h("code", line)), whoWillChange(changing)];
  dialog({ title: "Change the rules?", body, action: "Change them", submit: () => run(line, asOf) });
}
