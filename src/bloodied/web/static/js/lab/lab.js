// The lab page: any party, foes and systems, and the review of a system.

import { get, post } from "../common/api.js";
import { button, byId, fill, h, ignoreDoubleClicks } from "../common/dom.js";
import { check, dialog, field, number, reporting, row, select, tabs, text, valuesOf } from "../common/forms.js";
import { ACTIVITIES } from "../common/words.js";
import { BESTIARY, pickCreatures, SAMPLE } from "../prep/picker.js";
import { changesIn, OF_THE_TABLE, rulesForm, settings, systemLabel, withValues } from "../prep/rules.js";
import { showJob } from "./report.js";

const [table, systems, tactics, language] = await Promise.all(
  ["state", "rules", "lab/tactics", "language"].map((path) => get(path)),
);
const described = (choice) => systems.find(({ key }) => key === choice.system);
const onTable = (role) => table.creatures.filter((each) => each.role === role && each.status !== "dead");
const sideOr = (role, stock) =>
  onTable(role).length ? { table: true, creatures: [] } : { table: false, creatures: [stock] };
const own = () => ({ system: OF_THE_TABLE, options: {} });
const base = () => ({ system: described(own()).base, options: {} });

const day = {
  party: sideOr("character", { from: "sample:3" }),
  fights: [sideOr("monster", { from: "ogre", count: 2 })],
  systems: [own(), base()],
  tactics: {},
};
const rival = table.rules === base().system ? systems.find(({ name }) => name !== table.rules).key : base().system;
const review = { rules: own(), against: { system: rival, options: {} } };
const level = (name, value) => number(name, { value, min: 1, max: 20, required: true });
const scope = [
  row(field("From level", level("lowest", 1)), field("To level", level("highest", 20))),
  check("options", "Also find which option matters most", { checked: true }),
];
const [fightsPane, reviewPane] = [h(".pane"), h(".pane")];
const between = row(
  field("Between fights", select("activity", ACTIVITIES)),
  field("For", text("span", { value: "1h", required: true })),
);

const then =
  (change) =>
  (...given) => (change(...given), draw());
const remover = (list, at, name) =>
  button(
    "✕",
    then(() => list.splice(at, 1)),
    "bare.small",
    { "aria-label": `Remove ${name}` },
  );
const changeWords = (values) =>
  Object.entries(values)
    .map(([name, value]) => `${name}=${value}`)
    .join(", ");
const group = (title, tool, ...content) =>
  h("section.group", { "aria-label": title }, h("header", h("h2", title), tool), content);

function creatureWords({ name, from, count }) {
  const called = name ?? from.replace(/^sample:/, "The sample party at level ");
  return count > 1 ? `${count} × ${called}` : called;
}

function side(title, chosen, role, tool) {
  const take = then((creatures) => chosen.creatures.push(...creatures));
  const add = () =>
    pickCreatures({ title: `${title}: add creatures`, first: role === "monster" ? BESTIARY : SAMPLE, language, take });
  const present = onTable(role)
    .map(({ name }) => name)
    .join(", ");
  const fromTable = ["Those on the table, with their wounds", h("small", present)];
  return group(
    title,
    [tool, button("Add…", add, "small", { "aria-label": `Add to ${title}` })],
    present &&
      check("", fromTable, { checked: chosen.table, onchange: ({ target }) => (chosen.table = target.checked) }),
    h(
      "ul",
      chosen.creatures.map((each, at) =>
        h("li", h("span", creatureWords(each)), remover(chosen.creatures, at, creatureWords(each))),
      ),
    ),
  );
}

function chooseRules({ system, options }, take) {
  const form = rulesForm(systems, system, options);
  dialog({
    title: "Rules",
    size: "wide.tall",
    body: form.element,
    action: "Use these rules",
    submit: then(() => take(form.choice())),
  });
}

function rulesItem(choice, tool) {
  const label = systemLabel(described(choice));
  const edit = () => chooseRules(choice, (chosen) => Object.assign(choice, chosen));
  return h(
    "li",
    h("span", label, h("small", changeWords(choice.options))),
    button("Change…", edit, "small", { "aria-label": `Change ${label}` }),
    tool,
  );
}

function chooseTactics() {
  const body = h(".about-rules", settings(withValues(tactics, day.tactics)));
  dialog({
    title: "Tactics",
    size: "wide",
    body,
    action: "Use these tactics",
    submit: then(() => (day.tactics = changesIn(body, tactics))),
  });
}

function draw() {
  const several = day.fights.length > 1;
  const addSystem = () => chooseRules(base(), (choice) => day.systems.push(choice));
  fill(
    fightsPane,
    side("Party", day.party, "character"),
    day.fights.map((foes, at) =>
      side(
        several ? `Fight ${at + 1}` : "Foes",
        foes,
        "monster",
        several && remover(day.fights, at, `fight ${at + 1}`),
      ),
    ),
    button(
      "Add another fight to the day",
      then(() => day.fights.push({ table: false, creatures: [] })),
      "bare.link",
    ),
    several && between,
    group(
      "Systems",
      button("Add…", addSystem, "small", { "aria-label": "Add a system" }),
      h(
        "ul",
        day.systems.map((choice, at) =>
          rulesItem(choice, day.systems.length > 1 && remover(day.systems, at, described(choice).label)),
        ),
      ),
    ),
    group(
      "Tactics",
      button("Change…", chooseTactics, "small", { "aria-label": "Change tactics" }),
      h("small", changeWords(day.tactics) || "The usual ones"),
    ),
    h("button.primary", "Simulate"),
  );
  fill(
    reviewPane,
    h("p", "The sample party plays through its levels under both sets of rules, and the review tells what changes."),
    group("Review", null, h("ul", rulesItem(review.rules))),
    group("Against", null, h("ul", rulesItem(review.against))),
    scope,
    h("button.primary", "Review"),
  );
}

byId("study").onsubmit = (event) => {
  event.preventDefault();
  reporting(byId("problem"), async () => {
    const values = valuesOf(event.target);
    const { job } = await (reviewPane.isConnected
      ? post("lab/review", { ...review, ...values, options: "options" in values })
      : post("lab/compare", { ...day, ...values }));
    sessionStorage.setItem("job", job); // so that it is still here after a visit to the table
    showJob(byId("result"), job);
    byId("result").scrollIntoView();
  });
};

draw();
byId("study").prepend(
  ...tabs({ Fights: fightsPane, "Review a system": reviewPane }, "Fights", () => fill(byId("problem"))),
);
ignoreDoubleClicks();
if (sessionStorage.getItem("job")) showJob(byId("result"), sessionStorage.getItem("job"));
