// The buttons for getting ready: creatures, the library, rules and campaigns.

import { get } from "../common/api.js";
import { h } from "../common/dom.js";
import { check, dialog } from "../common/forms.js";
import { write } from "../table/commands.js";
import { screen } from "../table/screen.js";
import { addTool, onButton } from "../table/slots.js";
import { listCampaigns, newCampaign } from "./campaigns.js";
import { openLibrary } from "./library.js";
import { BESTIARY, BY_HAND, PASTE, pickCreatures, SAMPLE } from "./picker.js";
import { OF_THE_TABLE, rulesForm } from "./rules.js";

const hasParty = () => screen.creatures.some((creature) => creature.side === "party");

function addCreatures(first) {
  const take = (creatures, { hidden }) => write("creatures", { creatures, hidden: Boolean(hidden) });
  pickCreatures({ title: "Add creatures", first, take, aside: check("hidden", "Hidden from the players") });
}

async function changeRules() {
  const systems = await get("rules");
  const own = systems.find(({ key }) => key === OF_THE_TABLE);
  // To name the system that is in use is not to ask for its usual options.
  const offered = systems.map((each) => (each.key === own.name ? { ...own, key: each.key, label: each.label } : each));
  const form = rulesForm(offered, { system: OF_THE_TABLE });
  function submit() {
    const rules = form.choice();
    const unchanged = [OF_THE_TABLE, own.name].includes(rules.system) && !Object.keys(rules.options).length;
    return unchanged || write("rules", { rules });
  }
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
