// Between fights: creatures, rules and campaigns.

import { get, post } from "../common/api.js";
import { button, h } from "../common/dom.js";
import { check, dialog, field, text } from "../common/forms.js";
import { write } from "../table/commands.js";
import { accept, language, screen } from "../table/screen.js";
import { pickCreatures } from "./picker.js";
import { FROM_FILE, OF_THE_TABLE, rulesForm } from "./rules.js";

export function addCreatures(first) {
  const take = (creatures, { hidden }) => write("creatures", { creatures, hidden: Boolean(hidden) });
  pickCreatures({ title: "Add creatures", first, language, take, aside: check("hidden", "Hidden from the players") });
}

export async function changeRules() {
  const form = rulesForm(await get("rules"), OF_THE_TABLE);
  function submit() {
    const rules = form.choice();
    if (rules.system !== OF_THE_TABLE || Object.keys(rules.options).length) return write("rules", { rules });
  }
  const aside = h("small.quiet", "A change holds from now on, and undo takes it back.");
  dialog({ title: "Rules", size: "wide.tall", body: form.element, action: "Use these rules", submit, aside });
}

export async function newCampaign() {
  const systems = await get("rules");
  const form = rulesForm(
    systems,
    [FROM_FILE, screen.rules, OF_THE_TABLE].find((wanted) => systems.some(({ key }) => key === wanted)),
  );
  const body = [field("Campaign name", text("name", { required: true, maxLength: 60 })), form.element];
  const submit = async ({ name }) => accept((await post("campaigns", { name, rules: form.choice() })).screen);
  dialog({ title: "Start a campaign", size: "wide.tall", body, action: "Start", submit });
}

export async function listCampaigns() {
  const change =
    (...request) =>
    () =>
      box.attempt(async () => (accept((await post(...request)).screen), box.close()));
  const item = ({ id, name, played }) =>
    h(
      "li",
      h(
        "span",
        h("b", name),
        h("small", new Date(played * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })),
      ),
      id === screen.campaign.id
        ? h("span.quiet", "Open now")
        : button("Open", change(`campaigns/${id}/open`), "", { "aria-label": `Open ${name}` }),
    );
  const sample = { name: "sample", sample: true, rules: { system: OF_THE_TABLE } };
  const body = [
    h(
      ".buttons",
      button("Start a campaign…", () => box.attempt(() => newCampaign().then(() => box.close())), "primary"),
      button("New sample fight", change("campaigns", sample)),
    ),
    h("ul.choices", (await get("campaigns")).map(item)),
  ];
  const box = dialog({ title: "Campaigns", body });
}
