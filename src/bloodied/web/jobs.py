"""Lab jobs, each in its own process: filling the simulator's tables holds the GIL, and the table mustn't wait."""

import multiprocessing
import pickle
import secrets
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Lock, Thread
from typing import NamedTuple

from bloodied.core.errors import Refused
from bloodied.web.players import Json

MAX_RUNNING = 2
MAX_KEPT = 8


class Report(NamedTuple):
    page: Json  # what the page draws
    files: dict[str, str]  # its charts and downloads, by name


Work = Callable[[Callable[[float], None]], Report]  # it is given a function to tell its progress to


def _work(pickled: bytes, parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends its jobs
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # unwinding lets a job end its own workers
    with suppress(BrokenPipeError):
        try:
            parent.send(pickle.loads(pickled)(lambda share: parent.send(float(share))))
        except Refused as refusal:
            parent.send(str(refusal))


class Job:
    def __init__(self, work: Work) -> None:
        self.progress, self.error = 0.0, ""
        self.report: Report | None = None
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        # Pickled here, so that a rules file which no longer loads is a refusal and not a crash on start.
        self.process = context.Process(target=_work, args=(pickle.dumps(work), theirs))
        with theirs:
            self.process.start()
        Thread(target=self._listen, args=[ours], daemon=True).start()

    @property
    def running(self) -> bool:
        return not self.report and not self.error

    def _listen(self, child: Connection) -> None:
        with child, suppress(EOFError, OSError):
            while isinstance(news := child.recv(), float):
                self.progress = news
            if isinstance(news, Report):
                self.report = news
            else:
                self.error = news
        self.stop("The simulation stopped unexpectedly. The server's terminal may say why.")
        self.process.join()

    def stop(self, why: str) -> None:
        if self.running:
            self.error = why
            self.process.terminate()

    def json(self) -> Json:
        return {"progress": self.progress, "failure": self.error, "report": self.report and self.report.page}


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = Lock()

    def start(self, work: Work) -> str:
        key = secrets.token_hex(6)
        with self._lock:
            jobs = self._jobs | {key: Job(work)}
            for job in [job for job in jobs.values() if job.running][:-MAX_RUNNING]:
                job.stop(f"A newer run took its place: the lab does {MAX_RUNNING} at a time.")
            newest = list(jobs)[-MAX_KEPT:]
            self._jobs = {each: job for each, job in jobs.items() if job.running or each in newest}
        return key

    def __getitem__(self, key: str) -> Job:
        if not (job := self._jobs.get(key)):
            raise Refused("That report is no longer kept. Run it again.")
        return job

    def close(self) -> None:
        for job in self._jobs.values():
            job.stop("The server has stopped.")
