"""Lab work, done in other processes: filling the simulator's tables holds the GIL, and the table mustn't wait."""

import atexit
import multiprocessing
import pickle
import secrets
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from multiprocessing.connection import Connection
from threading import Lock, Thread, Timer
from typing import Any, Literal, TypeVar

from bloodied.core.errors import Refused
from bloodied.core.processes import become_a_worker
from bloodied.lab.simulator.simulation import compile_kernel
from bloodied.systems.finding import blame
from bloodied.web.reports import JobStatus, Report, ReportPage

MAX_RUNNING = 2
MAX_KEPT = 8
MAX_ANSWERS = 1000
PATIENCE = 180  # seconds that a question may take, which leaves time to compile the kernel
GLANCE = 0.2  # seconds between looks at whether an answer is still wanted

T = TypeVar("T")
News = float | ReportPage  # the share done, or the answer so far
Tell = Callable[[News], None]
Work = Callable[[Tell], T]
Message = tuple[Literal["news", "done", "refused"], Any]
Abandoned = Callable[[], bool]  # whether the one who asked has stopped waiting


def _never() -> bool:
    return False


def _serve(server: Connection) -> None:
    become_a_worker()
    with suppress(Refused):  # any work that needs the kernel will say what it lacks
        compile_kernel()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # unwinding lets a review give back its semaphores
    with suppress(EOFError, ConnectionError):
        while True:
            pickled = server.recv_bytes()
            try:
                server.send(("done", pickle.loads(pickled)(lambda news: server.send(("news", news)))))
            except Refused as refusal:
                server.send(("refused", str(refusal)))
            except Exception as error:
                if not (fault := blame(error)):
                    raise
                server.send(("refused", fault))


class Worker:
    """A process that does one piece of work after another, so that only the first waits for it to start."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._line, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=[theirs])
        self._ended = False
        with theirs:
            self.process.start()

    @property
    def usable(self) -> bool:
        return not self._ended and self.process.is_alive()

    def _next_message(self, abandoned: Abandoned) -> Message:
        while not self._line.poll(GLANCE):
            if abandoned():
                self.end()
                raise Refused("Cancelled.")
        message: Message = self._line.recv()
        return message

    def do(self, work: Work[T], tell: Tell, abandoned: Abandoned = _never) -> T:
        try:
            self._line.send(work)
            while (message := self._next_message(abandoned))[0] == "news":
                tell(message[1])
        except (EOFError, OSError):
            self.end()
            raise Refused("The simulation stopped unexpectedly. The server's terminal may say why.") from None
        if message[0] == "refused":
            raise Refused(message[1])
        result: T = message[1]
        return result

    def end(self) -> None:
        self._ended = True
        self.process.terminate()


class Job:
    """Work that a page follows, and may cancel."""

    def __init__(self, worker: Worker) -> None:
        self.worker, self.progress, self.error = worker, 0.0, ""
        self.draft: ReportPage | None = None
        self.report: Report | None = None

    @property
    def running(self) -> bool:
        return not self.report and not self.error

    def hear(self, news: News) -> None:
        if isinstance(news, dict):
            self.draft = news
        else:
            self.progress = news

    def stop(self, why: str) -> None:
        if self.running:
            self.error = why
            self.worker.end()

    def status(self) -> JobStatus:
        page, gaps = (self.report.page, list(self.report.allowable)) if self.report else (None, [])
        return JobStatus(progress=self.progress, failure=self.error, draft=self.draft, report=page, allowable=gaps)


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._answers: dict[bytes, Any] = {}  # last asked, last
        self._busy: set[Worker] = set()
        self._idle: Worker | None = None
        self._keeps_warm = self._closed = False
        self._lock, self._asking = Lock(), Lock()

    def warm_up(self) -> None:
        """From now on keep a worker ready, with the kernel compiled. This returns at once."""
        with self._lock:
            self._keeps_warm = True
            self._idle = self._idle or Worker()
        atexit.register(self.close)  # or a server that fails to start would wait for that worker for ever

    def _hire(self) -> Worker:
        with self._lock:
            if self._closed:
                raise Refused("The server has stopped.")
            worker = self._idle if self._idle and self._idle.usable else Worker()
            self._idle = None
            self._busy.add(worker)
        return worker

    @contextmanager
    def _released_after(self, worker: Worker) -> Iterator[None]:
        try:
            yield
        finally:
            with self._lock:
                self._busy.discard(worker)
                if self._idle:
                    worker.end()
                elif worker.usable:
                    self._idle = worker
                elif self._keeps_warm and not self._closed:
                    self._idle = Worker()

    def ask(self, work: Work[T], abandoned: Abandoned = _never) -> T:
        """Do some short work and wait for its result. Questions take turns, and their answers are remembered."""
        question = sha256(pickle.dumps(work)).digest()
        with self._asking:
            answer: T = self._answers.pop(question, None) or self._answer(work, abandoned)
            self._answers[question] = answer
            if len(self._answers) > MAX_ANSWERS:
                del self._answers[next(iter(self._answers))]
        return answer

    def _answer(self, work: Work[T], abandoned: Abandoned) -> T:
        if abandoned():  # while it waited for its turn
            raise Refused("Cancelled.")
        with self._released_after(worker := self._hire()):
            alarm = Timer(PATIENCE, worker.end)
            alarm.start()
            try:
                return worker.do(work, lambda news: None, abandoned)
            except Refused:
                if alarm.finished.is_set():
                    raise Refused(f"That took over {PATIENCE} seconds, so it was stopped.") from None
                raise
            finally:
                alarm.cancel()

    def start(self, work: Work[Report]) -> str:
        key, job = secrets.token_hex(6), Job(self._hire())
        with self._lock:
            jobs = self._jobs | {key: job}
            for older in [each for each in jobs.values() if each.running][:-MAX_RUNNING]:
                older.stop(f"A newer run took its place: the lab does {MAX_RUNNING} at a time.")
            newest = list(jobs)[-MAX_KEPT:]
            self._jobs = {name: each for name, each in jobs.items() if each.running or name in newest}
        Thread(target=self._see_through, args=[job, work], daemon=True).start()
        return key

    def _see_through(self, job: Job, work: Work[Report]) -> None:
        with self._released_after(job.worker):
            try:
                job.report = job.worker.do(work, job.hear)
            except Refused as refusal:
                job.error = job.error or str(refusal)

    def __getitem__(self, key: str) -> Job:
        if not (job := self._jobs.get(key)):
            raise Refused("That report is no longer kept. Run it again.")
        return job

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for job in self._jobs.values():
                job.stop("The server has stopped.")
            for worker in filter(None, [self._idle, *self._busy]):
                worker.end()
