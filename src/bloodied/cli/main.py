"""The `bloodied` script."""

import atexit
import gc
import io
import sys

from bloodied.cli.app import app
from bloodied.cli.output import complain
from bloodied.core.errors import Refused
from bloodied.core.frozen import collect_garbage_seldom


def main() -> None:
    atexit.register(gc.freeze)  # collecting garbage on the way out takes a sixth of a short command
    collect_garbage_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="bloodied")
    except Refused as refusal:
        complain(refusal)
        sys.exit(1)
    except BrokenPipeError:
        sys.exit(1)
    except Exception as error:
        from bloodied.systems.finding import blame

        if not (fault := blame(error)):
            raise
        complain(fault)
        sys.exit(1)
