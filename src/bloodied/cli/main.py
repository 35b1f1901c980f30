"""The `bloodied` script."""

import atexit
import errno
import gc
import io
import os
import sys

from bloodied.cli.app import app
from bloodied.cli.output import complain
from bloodied.core.errors import Refused
from bloodied.core.frozen import collect_garbage_seldom

READER_LEFT = errno.EINVAL if sys.platform == "win32" else errno.EPIPE  # on writing to a pipe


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
    except Exception as error:
        if isinstance(error, OSError) and error.errno == READER_LEFT and not (error.filename or sys.stdout.isatty()):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or leaving would try to write again
            sys.exit(1)
        from bloodied.systems.finding import blame

        if not (fault := blame(error)):
            raise
        complain(fault)
        sys.exit(1)
