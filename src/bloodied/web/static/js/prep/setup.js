// Between fights: creatures, rules, campaigns, the players' link and exports.

import { get, post } from "../common/api.js";
import { button, fill, h } from "../common/dom.js";
import { check, dialog, field, select, text } from "../common/forms.js";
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

export async function invitePlayers() {
  const body = h(".invitation");
  const copyable = (label, link, hint) =>
    field(label, text("", { value: link, readOnly: true, onfocus: (event) => event.target.select() }), hint);

  function show(links, at = 0) {
    const networks = links.players.slice(0, -1).map((link, number) => [number, new URL(link).hostname]);
    const picker = select("", networks, { value: at, onchange: () => show(links, Number(picker.value)) });
    const renew = () => box.attempt(async () => show(await post("links"), at));
    fill(
      body,
      links.lan
        ? [
            h("img.qr", { src: `/api/links/${at}/qr.svg?${Date.now()}`, alt: "A QR code of the players’ link" }),
            h("p", "Scan it with a phone on the same Wi-Fi. Players can look, and change nothing."),
          ]
        : h(
            "p.callout",
            "Only this computer can connect. To let phones join by QR code, start again with ",
            h("code", "bloodied serve --lan"),
            ".",
          ),
      networks.length > 1 && field("This computer’s address", picker, "If phones can’t connect, try another"),
      copyable("Players’ link", links.players[at]),
      h("a", { href: "/players", target: "_blank" }, "Open the players’ page here, for a second screen"),
      h(
        "details",
        h("summary", "Your own link, and renewing both"),
        copyable("Game master’s link", links.gm[at], "Whoever has this can run the table"),
        button("Renew both links", renew),
        h("p.quiet", "Every browser but this one will need a new link."),
      ),
    );
  }

  show(await get("links"));
  const box = dialog({ title: "Invite the players", body });
}

export function offerExports() {
  const link = (file, label) => h("a.button", { href: `/api/export/${file}`, download: file }, label);
  const item = (title, note, ...links) => h("li", h("span", h("b", title), h("small", note)), h(".buttons", links));
  const body = h(
    "ul.choices",
    item("The table", "Pools and conditions now", link("table.md", "Markdown"), link("table.csv", "CSV")),
    item("The log", "Every line, with its working", link("log.md", "Markdown"), link("log.csv", "CSV")),
    item("The creatures", "Their sheets, to upload elsewhere", link("creatures.toml", "TOML")),
  );
  dialog({ title: "Export", body });
}
