"""`bloodied serve`: the web table."""

from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING, Annotated

import typer

from bloodied.cli.agreeing import agree
from bloodied.cli.common import AnyCampaign, GameName, RulesName, Sample, Seed, Sets, options_from
from bloodied.cli.output import complain

if TYPE_CHECKING:
    from bloodied.web.guard import Door


def serve(
    campaign: AnyCampaign = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8420,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Don't open the game master's page.")] = False,
    new_links: Annotated[bool, typer.Option("--new-links", help="Renew the secrets, so old links fail.")] = False,
    rules: RulesName = None,
    game: GameName = None,
    sets: Sets = None,
    seed: Seed = None,
    sample: Sample = False,
) -> None:
    """Run the table in a browser, with a live page for the players."""
    import webbrowser

    from bloodied.systems import load_rules
    from bloodied.table.home import last_campaign, open_campaign
    from bloodied.web.guard import Door
    from bloodied.web.keys import kept_keys, new_keys
    from bloodied.web.room import Room
    from bloodied.web.server import Server, lan_addresses, listen

    named = load_rules(rules, game=game) if rules else None
    with listen(port, lan) as listener:
        door = Door(listener.getsockname()[1], new_keys() if new_links else kept_keys(), lan_addresses() if lan else ())
        first_run = not campaign and not last_campaign()
        opened = open_campaign(
            campaign, rules, options_from(sets), game=game, seed=seed, sample=sample or first_run, agree=agree
        )
        room = Room(opened, named, seed)
        server = Server(room, door)
        _announce(door, lan)
        for notice in room.gm.view["notices"]:
            complain(notice)
        server.app.state.jobs.warm_up()
        complain(f"Serving {room.campaign.path}. Every change is saved at once. Ctrl-C stops.")
        if not no_browser:
            Thread(target=webbrowser.open, args=[door.links("gm")[-1]], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([listener])
        room.campaign.close()


def _announce(door: "Door", lan: bool) -> None:
    print(f"GM: {door.links('gm')[-1]}\nPlayers: {door.links('players')[0]}", flush=True)
    if lan and not door.lan:
        complain("This computer is on no network, so phones can't join. Connect it, and start again.")
    elif not lan:
        complain("Only this computer can connect. Add --lan to let phones join.")
