"""Killing a line at a chosen SQL statement."""

import os
import signal

import pytest

from bloodied import Campaign
from bloodied.table.storage import store


def killed_at(statement, path, line):
    """Play the line in a child process. Whether it was killed before it finished."""
    if not hasattr(os, "fork"):
        pytest.skip("This needs fork.")
    if child := os.fork():
        status = os.waitpid(child, 0)[1]
        assert os.WIFSIGNALED(status) or os.WEXITSTATUS(status) == 0
        return os.WIFSIGNALED(status)
    left, connect = statement, store.connect

    def count(_):
        nonlocal left
        if not (left := left - 1):
            os.kill(os.getpid(), signal.SIGKILL)

    def watched(file):
        db = connect(file)
        db.execute("PRAGMA cache_size = 1")  # so that half-made changes reach the disk
        db.set_trace_callback(count)
        return db

    try:
        campaign = Campaign(path)
        store.connect = watched
        campaign.run(line)
        os._exit(0)
    finally:
        os._exit(1)
