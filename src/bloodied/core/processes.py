"""What every worker process does as it starts."""

import multiprocessing
import os
import signal
from threading import Thread

from bloodied.core.frozen import collect_garbage_seldom


def become_a_worker() -> None:
    """Ctrl-C is left to the parent. That may be ended with no chance to tidy up, so a worker sees to its own end."""
    collect_garbage_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
