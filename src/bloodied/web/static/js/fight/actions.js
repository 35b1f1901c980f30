// The small forms behind the panel's buttons.

import { button, fill, h } from "../common/dom.js";
import { check, field, number, options, row, select, text } from "../common/forms.js";
import { run } from "../table/commands.js";
import { lineDialog, quote } from "../table/lines.js";
import { acting, language, living } from "../table/screen.js";

export function withAmount(title, start, label, ifLeftOut) {
  const body = field(label, text("amount", { required: !ifLeftOut }), ifLeftOut);
  lineDialog(title, "Apply", body, ({ amount }) => [start, amount]);
}

export function cure(patient, names) {
  const tiers = ["Light", "Moderate", "Serious", "Critical"].map((name, at) => [at + 1, `${name} (tier ${at + 1})`]);
  const pools = Object.entries(patient.pools).map(([name, { label }]) => [name, label]);
  const body = row(
    field("Wounds", select("tier", tiers)),
    field("Caster level", number("level", { min: 1, placeholder: "the lowest" })),
    patient.cure_picks_pool && field("Pool", select("pool", [["", "As usual"], ...pools])),
  );
  lineDialog("Cure spell", "Cure", body, ({ tier, level, pool }) => [
    names,
    "cure",
    tier,
    pool,
    level && `level=${level}`,
  ]);
}

export function levelUp(names) {
  const dice = [["", "As its last level"], "d4", "d6", "d8", "d10", "d12"];
  const body = [field("Hit die", select("die", dice)), check("rolled", "Roll the die, instead of taking its average")];
  lineDialog("Gain a level", "Level up", body, ({ die, rolled }) => [names, "level", die, rolled && "rolled"]);
}

/** The selected creature is the target, unless it is its turn. */
export function attack(chosen) {
  const everyone = living();
  const choices = everyone.map((each) => [each.word, each.name]);
  const opponent = everyone.find((each) => each.role !== chosen.role) ?? chosen;
  const [from, to] = acting() && acting() !== chosen ? [acting(), chosen] : [chosen, opponent];
  const weapon = select("weapon", []);
  const attacker = select("attacker", choices, { value: from.word, onchange: listWeapons });
  function listWeapons() {
    fill(weapon, options(everyone.find((each) => each.word === attacker.value)?.weapons ?? []));
  }
  listWeapons();
  const flags = { full: "Full attack", sneak: "Sneak attack", nonlethal: "Nonlethal", coup: "Coup de grace" };
  const body = [
    row(field("Attacker", attacker), field("Target", select("target", choices, { value: to.word }))),
    row(field("Weapon", weapon), field("Modifier", number("edge", { placeholder: "+2 for flanking" }))),
    h(
      ".kinds",
      Object.entries(flags).map(([flag, label]) => check(flag, label)),
    ),
  ];
  lineDialog("Attack from the sheet", "Attack", body, (values) => [
    [values.attacker, "attacks", values.target, values.weapon && quote(values.weapon)],
    Object.keys(flags).filter((flag) => values[flag]),
    Number(values.edge) > 0 ? `+${Number(values.edge)}` : Number(values.edge),
  ]);
}

export function conditions(targets, names) {
  const name = text("name", { required: true, autofocus: true });
  const force = check("force", "Insist: keep my spelling, or lift a condition that comes from wounds");
  const held = new Set(targets.flatMap((each) => each.conditions));
  function clear(condition) {
    const holders = targets.filter((each) => each.conditions.includes(condition)).map((each) => each.word);
    const line = `${holders.join(" ")} not ${word(condition)}${force.querySelector("input")?.checked ? " force" : ""}`;
    return button(`Clear ${condition}`, () => box.attempt(() => run(line).then(() => box.close())), "small");
  }
  const word = (condition) => (condition.includes(" ") ? quote(condition) : condition);
  const body = [
    held.size > 0 && h(".buttons", [...held].map(clear)),
    row(
      field("Condition", name, "Pick one, or use your own word"),
      field("Lasts", text("lasts", { placeholder: "until cleared" }), "Rounds, or a time such as 10m"),
    ),
    h(
      ".buttons",
      language.conditions.map((each) => button(each, () => (name.value = each), "chip.plain")),
    ),
    force,
  ];
  const box = lineDialog(
    `Conditions on ${targets.map((each) => each.name).join(", ")}`,
    "Put it on",
    body,
    (values) => [[names, "is", word(values.name), values.force && "force"], values.lasts?.replace(/^\d+$/, "$&r")],
  );
}
