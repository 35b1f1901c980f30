// Campaigns: starting, opening, renaming, backing up, deleting and restoring them.

import { get, post } from "../common/api.js";
import { button, fill, h } from "../common/dom.js";
import { dialog, field, select, text } from "../common/forms.js";
import { keepUnsaved } from "../common/unsaved.js";
import { accept, screen } from "../table/screen.js";
import { GAMES, gameNamed } from "./games.js";
import { FROM_FILE, OF_THE_TABLE, rulesForm } from "./rules.js";

const MAX_NAME = 60;
const DAMAGED = 422;

const timeWords = (seconds) => new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
const item = (title, note, tools) => h("li", h("span", h("b", title), h("small", note)), h(".buttons", tools));
const nameBox = (value) => field("Campaign name", text("name", { value, required: true, maxLength: MAX_NAME }));

async function switchBy(path, body) {
  accept((await post(path, body)).screen);
}

export async function newCampaign() {
  const systems = await get("rules");
  const [about, place] = [h("p.quiet"), h(".about-rules")];
  const titles = GAMES.map(({ name, title }) => [name, title]);
  const value = systems.find(({ key }) => key === FROM_FILE)?.game ?? screen.game;
  const picker = select("", titles, { value, onchange: showSystems });
  let form;

  function showSystems() {
    const game = gameNamed(picker.value);
    const isFor = (wanted) => systems.some((each) => each.key === wanted && each.game === game.name);
    const again =
      game.name === screen.game && [screen.rules, OF_THE_TABLE].find((key) => systems.some((each) => each.key === key));
    const atHome = ({ key }) => Number(game.homed.includes(key));
    const sorted = [...systems].sort((one, other) => atHome(other) - atHome(one));
    form = rulesForm(sorted, { system: (isFor(FROM_FILE) && FROM_FILE) || again || game.name }, game.name);
    fill(about, game.summary);
    fill(place, form.element);
  }

  showSystems();
  const hint =
    "The rulebook on your table. It gives the attacks, saves, spells and monsters, and can’t be changed later";
  const submit = ({ name }) => switchBy("campaigns", { name, rules: form.choice() });
  const body = [nameBox(""), field("Game", picker, hint), about, place];
  keepUnsaved(dialog({ title: "Start a campaign", size: "wide.tall", body, action: "Start", submit }));
}

/** @param {Api.Shelved} campaign */
function rename({ key, name }, done) {
  async function submit(values) {
    await switchBy(`campaigns/${key}/rename`, { name: values.name ?? "" });
    await done();
  }
  dialog({ title: `Rename ${name}`, body: nameBox(name), action: "Rename", submit })
    .querySelector("input")
    ?.select();
}

/** @param {Api.Shelved} campaign */
async function listBackups({ key, name }, done) {
  const route = `campaigns/${key}/backups`;
  const list = h("ul.choices");
  const news = h("p.news-line", { role: "status" });

  /** @param {Api.BackedUp} backup */
  function backupItem(backup) {
    async function restore() {
      fill(news, `It is now the campaign ${await post(`${route}/${backup.key}/restore`)}.`);
      await done();
    }
    const note = `${backup.automatic ? "Automatic" : "Made by you"}, up to log entry ${backup.entries}`;
    return item(timeWords(backup.when), note, [
      h("a.button", { href: `/api/${route}/${backup.key}`, download: "" }, "Download"),
      button("Restore", () => box.attempt(restore)),
    ]);
  }

  async function draw() {
    const backups = await get(route);
    fill(list, backups.length ? backups.map(backupItem) : h("li.quiet", "There is none yet."));
  }

  async function backUp() {
    await post(route);
    fill(news, "Backed up. Download it to keep a copy off this computer.");
    await draw();
  }

  await draw();
  const body = [
    h(
      ".buttons",
      button("Back up now", () => box.attempt(backUp), "primary"),
    ),
    h("p.quiet", "A restored backup becomes a campaign of its own, so nothing played since is lost."),
    list,
  ];
  const box = dialog({ title: `Backups of ${name}`, body, aside: news });
}

export async function listCampaigns() {
  const lists = h(".pane");
  const news = h("p.news-line", { role: "status" });
  /** @type {string[]} The rows' keys. One that is deleted keeps its row, or a second click would land on the next. */
  let order = [];
  const tool = (label, { name }, work, kind = "small") =>
    button(label, () => box.attempt(work), kind, { "aria-label": `${label} ${name}` });

  async function open(campaign) {
    fill(news);
    try {
      await switchBy(`campaigns/${campaign.key}/open`);
    } catch (error) {
      if (error.status === DAMAGED)
        fill(
          news,
          tool("Repair", campaign, () => repair(campaign)),
        );
      throw error;
    }
  }

  async function repair({ key }) {
    /** @type {Api.Repaired} */
    const { name, report } = await post(`campaigns/${key}/repair`);
    fill(news, `What could be saved is now the campaign ${name}. ${report.join(" ")}`);
    await draw();
  }

  async function remove({ key, name }) {
    const binned = await post(`campaigns/${key}/delete`);
    order = order.map((each) => (each === key ? binned : each));
    await draw();
    /** @type {HTMLElement | null} */ (lists.querySelector(`[aria-label="Restore ${CSS.escape(name)}"]`))?.focus();
  }

  async function restore({ key }) {
    fill(news, `${await post(`campaigns/deleted/${key}/restore`)} is back.`);
    await draw();
    lists.querySelector("button")?.focus();
  }

  /** @param {Api.Shelved} each */
  const campaignItem = (each) =>
    item(each.name, each.open ? "Open now" : timeWords(each.when), [
      tool("Rename", each, () => rename(each, draw), "bare.small"),
      tool("Back up", each, () => listBackups(each, draw), "bare.small"),
      !each.open && tool("Delete", each, () => remove(each), "bare.small"),
      !each.open && tool("Open", each, () => open(each)),
    ]);

  /** @param {Api.Shelved} each */
  const deletedItem = (each) =>
    item(
      each.name,
      `Deleted ${timeWords(each.when)}`,
      tool("Restore", each, () => restore(each)),
    );

  async function draw() {
    /** @type {Api.Campaigns} */
    const { campaigns, deleted } = await get("campaigns");
    const inPlace = deleted.filter(({ key }) => order.includes(key));
    const listed = [...campaigns];
    for (const key of order) {
      listed.splice(order.indexOf(key), 0, ...inPlace.filter((each) => each.key === key));
    }
    order = listed.map(({ key }) => key);
    const rows = listed.map((each) => (inPlace.includes(each) ? deletedItem(each) : campaignItem(each)));
    const earlier = deleted.filter((each) => !inPlace.includes(each));
    fill(
      lists,
      h("ul.choices", rows),
      earlier.length > 0 && [h("h3", "Deleted"), h("ul.choices", earlier.map(deletedItem))],
    );
  }

  const sample = { name: "sample", sample: true, rules: { system: OF_THE_TABLE } };
  const starters = h(
    ".buttons",
    button("Start a campaign…", () => box.attempt(newCampaign), "primary"),
    button("New sample fight", () => box.attempt(() => switchBy("campaigns", sample))),
  );
  await draw();
  const box = dialog({ title: "Campaigns", size: "wide", body: [starters, lists], aside: news });
}
