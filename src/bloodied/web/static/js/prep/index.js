// The buttons for getting ready: creatures, encounters, the library, rules and campaigns.

import { get } from "../common/api.js";
import { h } from "../common/dom.js";
import { check, dialog } from "../common/forms.js";
import { write } from "../table/commands.js";
import { screen } from "../table/screen.js";
import { addBesideAdd, addTool, onButton } from "../table/slots.js";
import { listCampaigns, newCampaign } from "./campaigns.js";
import { listEncounters } from "./encounters/list.js";
import { openLibrary } from "./library.js";
import { BESTIARY, BY_HAND, PASTE, pickCreatures, SAMPLE } from "./picker.js";
import { fieldsOf } from "./picking/choices.js";
import { OF_THE_TABLE, rulesForm } from "./rules.js";

const hasParty = () => screen.creatures.some((creature) => creature.side === "party");

function addCreatures(first) {
  async function take(creatures, { hidden }, chosen) {
    // These go first, since they do no harm if they are sent again.
    const newer = chosen.filter(({ updates }) => updates).map(fieldsOf);
    if (newer.length) await write("sheets", { creatures: newer });
    if (creatures.length) await write("creatures", { creatures, hidden: Boolean(hidden) });
  }
  const aside = check("hidden", "Hidden from the players");
  pickCreatures({ title: "Add creatures", first, take, aside, offersUpdates: true });
}

async function changeRules() {
  const systems = await get("rules");
  const own = systems.find(({ key }) => key === OF_THE_TABLE);
  // To name the system that is in use is not to ask for its usual options.
  const offered = systems.map((each) => (each.key === own.name ? { ...own, key: each.key, label: each.label } : each));
  const form = rulesForm(offered, { system: OF_THE_TABLE });
  const submit = () => write("rules", { rules: form.choice() });
  const aside = h("small.quiet", "A change holds from now on, and undo takes it back.");
  dialog({ title: "Rules", size: "wide.tall", body: form.element, action: "Use these rules", submit, aside });
}

onButton("add", () => addCreatures(hasParty() ? BESTIARY : BY_HAND));
onButton("add-by-hand", () => addCreatures(BY_HAND));
onButton("add-pasted", () => addCreatures(PASTE));
onButton("add-sample", () => addCreatures(SAMPLE));
onButton("campaigns", listCampaigns);
onButton("own-campaign", newCampaign);
onButton("rules", changeRules);
addTool("Library", openLibrary);
addBesideAdd("Encounters", listEncounters);
