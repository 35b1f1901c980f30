// Choosing creatures: from the bestiary, a form, pasted text or a file, or the sample party.

import { get, upload } from "../common/api.js";
import { button, fill, h, newestOnly } from "../common/dom.js";
import { check, dialog, facts, field, number, row, select, tabs, text } from "../common/forms.js";
import { plural } from "../common/words.js";

const PAUSE_MS = 200; // in typing, before the server is asked
const MOST_TICKED = 20; // of a longer list, the game master picks a few

export const BESTIARY = "Bestiary";
export const BY_HAND = "By hand";
export const PASTE = "Paste or upload";
export const SAMPLE = "Sample party";

/** A list of creatures with a count for each. Counts outlive a new search. */
function countedList() {
  const element = h("ul.found");
  const counts = new Map();
  const tally = h("p.quiet", { role: "status" });
  const chosen = () => [...counts.values()].filter(({ count }) => count > 0);

  function item(creature, key, first) {
    const count = number("", { min: 0, max: 200, placeholder: "0", "aria-label": `How many ${creature.name}` });
    function set(to) {
      count.value = to || "";
      counts.set(key, { ...creature.fields, count: to });
      tally.textContent = chosen()
        .map(({ name, count }) => `${count} × ${name}`)
        .join(", ");
    }
    count.oninput = () => set(Number(count.value));
    if (counts.has(key) || first) set(counts.get(key)?.count ?? first);
    const block = new Map(creature.block);
    const brief = [creature.cr && `CR ${creature.cr}`, block.get("Pools"), block.get("Defence"), block.get("Refused")];
    return h(
      "li",
      h(
        "details",
        h("summary", h("b", creature.name), " ", h("span.quiet", brief.filter(Boolean).join(" · "))),
        facts(creature.block),
      ),
      h(
        ".counter",
        count,
        button("+", () => set(Number(count.value) + 1), "again", { "aria-label": `One more ${creature.name}` }),
      ),
      first !== undefined && [
        creature.unread.map((line) => h("p.unread", h("b", "Not understood: "), line)),
        creature.assumed.map((line) => h("p.assumed", h("b", "Assumed: "), line)),
      ],
    );
  }

  /** `first` is the count that a fresh reading starts with; a search has none. */
  function show({ creatures, total }, first) {
    if (first !== undefined) counts.clear(), (tally.textContent = "");
    const more = total > creatures.length && h("li.quiet", `These are the first ${creatures.length} of ${total}.`);
    fill(
      element,
      creatures.map((each, at) => item(each, first === undefined ? each.name : at, first)),
      more,
    );
  }

  return { element: [element, tally], show, chosen };
}

function bestiaryPane(attempt) {
  const list = countedList();
  const none = h("p.quiet");
  const search = newestOnly(
    () => get("bestiary", { name: name.value, cr: cr.value.replace(/[-/]$/, "") }),
    (found) => (
      list.show(found), (none.textContent = found.total ? "" : "No creature matches. You can paste its stat block.")
    ),
  );
  let timer;
  const oninput = () => (clearTimeout(timer), (timer = setTimeout(attempt, PAUSE_MS, search)));
  const name = text("", { type: "search", oninput, autofocus: true });
  const cr = text("", { placeholder: "2, or 1/2-3", oninput });
  return {
    content: [row(field("Search", name), field("Challenge rating", cr)), none, list.element],
    opened: search,
    chosen: list.chosen,
  };
}

function byHandPane({ sizes }) {
  const score = (name, label) => field(label, number(name, { placeholder: "10" }));
  const content = [
    row(
      field("Name", text("name", { required: true, autofocus: true })),
      field(
        "Side",
        select("role", [
          ["character", "Party"],
          ["monster", "Foe"],
        ]),
      ),
      field("How many", number("count", { min: 1, placeholder: "1" })),
    ),
    row(
      field("Hit dice", text("hit_dice", { placeholder: "4d10" }), "One class die for each level"),
      field("Hit points", number("hp", { min: 1 }), "In the base game; or leave it out"),
      field("AC", number("ac"), "As printed"),
    ),
    row(score("str", "Str"), score("dex", "Dex"), score("con", "Con"), score("wis", "Wis"), score("cha", "Cha")),
    field("Melee attack", text("melee", { placeholder: "longsword +7 (1d8+4/19-20)" })),
    h(
      "details",
      h("summary", "Saves, armour and more"),
      row(["Fort", "Ref", "Will", "BAB", "Initiative"].map((label) => field(label, number(label.toLowerCase())))),
      row(
        field("Armour bonus", number("armor")),
        field("Shield bonus", number("shield")),
        field("DR", text("dr", { placeholder: "5/silver" })),
        field("Sneak dice", number("sneak")),
        field("Size", select("size", sizes, { value: "medium" })),
      ),
      row(
        field("Old-school save", number("save")),
        field("Class group", select("class_group", [["", "other"], "fighting", "arcane"])),
        field("Feats", text("feats", { placeholder: "Toughness" })),
      ),
      field("Ranged attack", text("ranged", { placeholder: "longbow +5 (1d8/x3)" })),
    ),
    check("another", "Then add another"),
  ];
  return { content, chosen: ({ hidden, another, ...fields }) => [fields] };
}

function pastePane(attempt) {
  const list = countedList();
  const verdict = h(".verdict", { role: "status" });
  let source, timer;
  let reading = Promise.resolve();

  async function keep() {
    const { kept, problems } = await upload("library", ...source);
    fill(
      verdict,
      h("p", `Your library now has ${plural(kept, "creature")} from this. Find them under ${BESTIARY}.`),
      problems.map(notRead),
    );
  }
  const notRead = (problem) => h("p.unread", problem);
  const preview = newestOnly(
    () => upload("preview", ...source).catch((error) => ({ total: 0, creatures: [], problems: [error.message] })),
    (found) => {
      const keeping = button("Keep in my library", () => attempt(keep), "small");
      fill(
        verdict,
        found.total > 0 && h("p", h("b", `Read ${plural(found.total, "creature")}. `), keeping),
        found.problems.map(notRead),
      );
      list.show(found, Number(found.total <= MOST_TICKED));
    },
  );
  function read(...given) {
    clearTimeout(timer);
    timer = null;
    source = given;
    reading = preview();
  }
  const readPasted = () => read(pasted.value, "pasted text");
  const pasted = h("textarea", {
    rows: 6,
    spellcheck: false,
    autofocus: true,
    oninput: () => (clearTimeout(timer), (timer = setTimeout(readPasted, PAUSE_MS))),
  });
  const file = h("input", { type: "file", onchange: () => file.files[0] && read(file.files[0], file.files[0].name) });
  const hint = "Pathfinder, 3.5 or old-school stat blocks, spreadsheet rows with their headings, or creature TOML";
  return {
    content: [
      field("Paste", pasted, hint),
      field("Or upload a text, CSV, xlsx or TOML file", file),
      verdict,
      list.element,
    ],
    chosen: async () => (timer && readPasted(), await reading, list.chosen()),
  };
}

function samplePane() {
  const content = [
    h("p", "A fighter, a rogue, a cleric and a wizard, built and equipped for their level."),
    row(field("Level", number("level", { value: 3, min: 1, max: 20, required: true, autofocus: true }))),
  ];
  return { content, chosen: ({ level }) => [{ from: `sample:${level}` }] };
}

/** `take` gets a table of creature fields for each choice, and the form's other values. */
export function pickCreatures({ title, first, language, aside, take }) {
  const attempt = (work) => box.attempt(work);
  const panes = {
    [BESTIARY]: bestiaryPane(attempt),
    [BY_HAND]: byHandPane(language),
    [PASTE]: pastePane(attempt),
    [SAMPLE]: samplePane(),
  };
  const contents = Object.fromEntries(Object.entries(panes).map(([label, pane]) => [label, pane.content]));
  let open = panes[first];

  function opened(label) {
    open = panes[label];
    attempt(() => open.opened?.());
    box.querySelector("[autofocus]").focus();
  }

  async function submit(values) {
    const creatures = await open.chosen(values);
    if (!creatures.length) throw new Error("Choose at least one creature.");
    await take(creatures, values);
    if (!values.another) return;
    box.form.reset();
    box.form.elements.another.checked = true;
    box.querySelector("[autofocus]").focus();
    return "stay";
  }

  const box = dialog({ title, size: "wide.tall", body: tabs(contents, first, opened), action: "Add", aside, submit });
  opened(first);
}
