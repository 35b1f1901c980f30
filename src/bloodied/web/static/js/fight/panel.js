// What can be done to the selected creatures. Every button writes a line of the table language.

import { button, byId, fill, h, sync } from "../common/dom.js";
import { capital, signed } from "../common/words.js";
import { editCreature } from "../prep/edit.js";
import { complain, press } from "../table/commands.js";
import {
  acting,
  halve,
  living,
  screen,
  selected,
  selectedWords,
  selection,
  selectOnly,
  watch,
} from "../table/screen.js";
import { attack, conditions, cure, levelUp, withAmount } from "./actions.js";
import { showWhy } from "./why.js";

// The optional commands that take a figure: what to call it, and whether it can be left out.
const FIGURES = { treat: ["Points treated", "Left out: the patient’s level"], "con-damage": ["Points or dice"] };

const names = selectedWords;

function target({ creature, half }) {
  const saves = Object.entries(creature.saves).map(([save, bonus]) => `${capital(save)} ${signed(bonus)}`);
  const saved = { "aria-pressed": half, "aria-label": `${creature.name} takes half`, title: "Saved: takes half" };
  return h(
    "span.target",
    h("b", creature.name),
    h("small", saves.join(" · ")),
    button(half ? "✓ half" : "half", () => halve(creature, !half), "small", saved),
  );
}

function ownAction([verb, label]) {
  return FIGURES[verb]
    ? button(`${label}…`, () => withAmount(label, `${names()} ${verb}`, ...FIGURES[verb]))
    : plain(label, verb);
}

const plain = (label, verb) => button(label, () => press(`${names()} ${verb}`));

function showActions(targets) {
  const [first] = targets;
  const one = targets.length === 1;
  const attacker = acting();
  const quick = one && attacker && attacker !== first && attacker.weapons.length > 0 && !attacker.out && !first.dead;
  fill(
    byId("actions"),
    quick && button(`${attacker.name} attacks`, () => press(`${attacker.word} attacks ${first.word}`), "strong"),
    one && button("Attack…", () => attack(first)),
    button("Condition…", () => conditions(targets, names())),
    button("Cure…", () => cure(first, names())),
    Object.entries(screen.actions).map(ownAction),
  );
  fill(
    byId("rare-actions"),
    one && button("Why?", () => showWhy(first)),
    button("Fall…", () => withAmount("A fall", `${names(true)} fall`, "Feet")),
    button("Con drain…", () => withAmount("Con drain", `${names()} con-drain`, "Points or dice")),
    plain("Standard action", "acts"),
    button("Level up…", () => levelUp(names())),
    one && button("Edit…", () => editCreature(first).catch(complain)),
    targets.every((each) => each.hidden) ? plain("Reveal", "reveal") : plain("Hide", "hide"),
    plain("Remove", "remove"),
  );
}

const group = (side) => () => selectOnly(...living().filter((creature) => creature.side === side));
byId("select-party").onclick = group("party");
byId("select-foes").onclick = group("foes");
byId("select-none").onclick = () => selectOnly();

watch(() => {
  const targets = selected();
  byId("panel").classList.toggle("idle", !targets.length);
  sync(
    byId("targets"),
    targets.map(({ id, name, saves }) => ({ creature: { id, name, saves }, half: selection.get(id) })),
    target,
  );
  if (targets.length) showActions(targets);
});
