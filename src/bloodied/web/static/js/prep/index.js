// The buttons for getting ready: creatures, encounters, the library, rules and campaigns.

import { check } from "../common/forms.js";
import { refuseIfWaiting, write } from "../table/commands.js";
import { screen } from "../table/screen.js";
import { addBesideAdd, addTool, onButton } from "../table/slots.js";
import { listCampaigns, newCampaign } from "./campaigns.js";
import { listEncounters } from "./encounters/list.js";
import { followGame } from "./games.js";
import { openLibrary } from "./library.js";
import { BESTIARY, BY_HAND, PASTE, pickCreatures, SAMPLE } from "./picker.js";
import { fieldsOf } from "./picking/choices.js";
import { changeRules } from "./rules/dialog.js";

followGame(() => screen.game);

const hasParty = () => screen.creatures.some((creature) => creature.side === "party");

function addCreatures(first) {
  refuseIfWaiting(); // now, since the form would cover the question of dice
  async function take(creatures, { hidden }, chosen) {
    // These go first, since they do no harm if they are sent again.
    const newer = chosen.filter(({ updates }) => updates).map(fieldsOf);
    if (newer.length) await write("sheets", { creatures: newer });
    if (creatures.length) await write("creatures", { creatures, hidden: Boolean(hidden) });
  }
  const aside = check("hidden", "Hidden from the players");
  pickCreatures({ title: "Add creatures", first, take, aside, offersUpdates: true });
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
