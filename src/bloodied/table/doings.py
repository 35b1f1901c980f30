"""Who does an action, to whom, and what an onlooker would call it."""

from collections.abc import Iterable

from bloodied.combat.actions import care, casting, effects, harm, readying, referee, turns
from bloodied.combat.actions.action import Action, Target
from bloodied.combat.actions.manoeuvres import Manoeuvre
from bloodied.combat.actions.turning import TurnUndead
from bloodied.table.keeping.splitting import Split
from bloodied.table.keeping.summoning import Summon
from bloodied.table.witness import Doing


def _ids(targets: Iterable[Target]) -> tuple[int, ...]:
    return tuple(each.id for each in targets)


def doing_of(action: Action) -> Doing:
    """An action that isn't listed has no words for players, who see only what comes of it."""
    match action:
        case harm.MakeAttack(strikes=strikes):
            return Doing(tuple(each.attacker for each in strikes), "attacks", (action.target, *action.others))
        case effects.Use():
            targets = tuple(key for key in _ids(action.targets) if len(action.targets) > 1 or key != action.user)
            on = " on" if targets else ""
            return Doing((action.user,), f"uses an ability{on}", targets, f"uses {action.ability}{on}")
        case Manoeuvre():
            return Doing((action.attacker,), f"tries to {action.name}", (action.target,), contested=True)
        case harm.Release():
            return Doing(action.targets, "lets go")
        case readying.Ready():
            return Doing((action.who,), detail="readies an action")
        case readying.Interrupt():
            return Doing((action.who,), "takes a readied action")
        case TurnUndead():
            return Doing((action.cleric,), "tries to turn", action.targets)
        case Summon():
            return Doing((action.summoner,), "summons help")
        case Split():
            return Doing((action.whole,), "splits in two")
        case harm.Stand():
            return Doing(action.targets, "stands up")
        case harm.Escape():
            return Doing(action.targets, "tries to escape")
        case casting.MarkSpent():
            return Doing(
                action.targets, detail="takes a reaction" if action.cost == "reaction" else "takes a bonus action"
            )
        case harm.Act():
            return Doing(action.targets, detail="takes a standard action")
        case care.Wind():
            return Doing(action.targets, detail="takes a breather")
        case turns.Delay(who=int(who)):
            return Doing((who,), detail="delays")
        case turns.StepIn():
            return Doing((action.who,), detail="steps in")
        case harm.Damage():
            return Doing(targets=_ids(action.targets), detail=f"{action.blow.damage} damage to")
        case harm.Fall():
            return Doing(targets=_ids(action.targets), detail=f"a fall of {action.feet} feet for")
        case care.Heal():
            return Doing(targets=_ids(action.targets), detail=f"{action.amount} healing for")
        case care.Temp():
            return Doing(targets=action.targets, detail=f"{action.amount} temporary points for")
        case care.Cure():
            return Doing(targets=action.targets, detail="a cure for")
        case care.Treat() | care.Stabilize() | care.Bind():
            return Doing(targets=action.targets, detail="first aid for")
        case effects.MakeSave() | effects.Clear():
            return Doing(action.targets)
        case effects.Inflict():
            return Doing(_ids(action.targets))
        case referee.RollDice():
            return Doing(detail=f"a roll of {action.dice}")
        case referee.MakeNote():
            return Doing(detail=f"note: {action.text}")
    return Doing()
