"""The `bloodied` script."""

import io
import sys
from pathlib import Path

from bloodied.cli.output import complain
from bloodied.core.errors import Refused


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        match sys.argv[1:]:
            # Starting Typer takes longer than all of `show`, which scripts and status bars call often.
            case ["show", file, *flags] if flags in ([], ["--json"]) and not file.startswith("-"):
                from bloodied.cli.showing import show_campaign

                show_campaign(Path(file), form="json" if flags else "")
            case _:
                from bloodied.cli.app import app

                app(prog_name="bloodied")
    except Refused as refusal:
        complain(refusal)
        sys.exit(1)
    except BrokenPipeError:
        sys.exit(1)
    except Exception as error:
        from bloodied.systems.registry import blame

        if not (fault := blame(error)):
            raise
        complain(fault)
        sys.exit(1)
