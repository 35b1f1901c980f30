"""Where a study's jobs run: here, on this machine's cores, or on a Dask cluster. A job's result is the same on any."""

import multiprocessing
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from typing import TypeVar

from bloodied.core.errors import Refused
from bloodied.core.frozen import collecting_garbage_afterwards
from bloodied.core.processes import become_a_worker
from bloodied.lab.simulator.runner import cores
from bloodied.lab.simulator.simulation import Progress

T = TypeVar("T")
MOST_ON_WINDOWS = 61  # it can wait on no more processes at once


def _run(job: Callable[[], T]) -> T:
    with collecting_garbage_afterwards():
        return job()


def run_jobs(jobs: Sequence[Callable[[], T]], executor: Executor | None, progress: Progress | None) -> list[T]:
    """The jobs' results, in order. With no executor they run in this thread."""
    report = progress or (lambda done: None)
    if not executor:
        results = []
        for job in jobs:
            results.append(_run(job))
            report(len(results) / len(jobs))
        return results
    futures = [executor.submit(_run, job) for job in jobs]
    for done, future in enumerate(as_completed(futures), 1):
        future.result()
        report(done / len(jobs))
    return [future.result() for future in futures]


@contextmanager
def executor_for(workers: int | None = None, scheduler: str | None = None) -> Iterator[Executor | None]:
    """Processes, not threads: a study spends most of its time filling tables, which is Python."""
    if scheduler:
        with _cluster(scheduler) as executor:
            yield executor
    elif (workers := workers or cores()) == 1:
        yield None
    else:
        workers = min(workers, MOST_ON_WINDOWS) if sys.platform == "win32" else workers
        earlier, context = set(multiprocessing.active_children()), multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(workers, context, become_a_worker) as pool:
            try:
                yield pool
            except BaseException:
                # Leaving would otherwise wait for every job.
                for process in set(multiprocessing.active_children()) - earlier:
                    process.terminate()
                raise


@contextmanager
def _cluster(scheduler: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise Refused('--scheduler needs Dask. In the checkout, run: pip install ".[cluster]"') from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise Refused(f"Can't reach a Dask scheduler at {scheduler}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=20)
        except TimeoutError:
            raise Refused(f"The Dask scheduler at {scheduler} has no workers.") from None
        yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]
