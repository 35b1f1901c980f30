// The buttons for getting ready: creatures, rules and campaigns.

import { screen } from "../table/screen.js";
import { onButton } from "../table/slots.js";
import { BESTIARY, BY_HAND, PASTE, SAMPLE } from "./picker.js";
import { addCreatures, changeRules, listCampaigns, newCampaign } from "./setup.js";

const hasParty = () => screen.creatures.some((creature) => creature.role === "character");

onButton("add", () => addCreatures(hasParty() ? BESTIARY : BY_HAND));
onButton("add-by-hand", () => addCreatures(BY_HAND));
onButton("add-pasted", () => addCreatures(PASTE));
onButton("add-sample", () => addCreatures(SAMPLE));
onButton("campaigns", listCampaigns);
onButton("own-campaign", newCampaign);
onButton("rules", changeRules);
