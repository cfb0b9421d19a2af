"""Running a function over many skills on all cores, with the results in the order of the skills."""

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from skillgauge.cli.terminal import Progress
from skillgauge.rules.registry import all_checks

JobT = TypeVar("JobT")
ResultT = TypeVar("ResultT")
_WORTH_A_PROCESS = 16  # jobs


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops the pool; a fix in progress still ends whole
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its pool."""
    from multiprocessing import parent_process

    if hasattr(signal, "pthread_sigmask"):  # so that the signal waits for a file that is being written
        signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGHUP, signal.SIGQUIT, signal.SIGTERM))
    if parent := parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _then_collect(work: Callable[[JobT], ResultT], job: JobT) -> ResultT:
    """All of a skill's objects die together, so one collection after it costs a fraction of several during it."""
    result = work(job)
    gc.collect(1)
    return result


def in_order(work: Callable[[JobT], ResultT], jobs: Sequence[JobT], noun: str = "skills") -> Iterator[ResultT]:
    all_checks()  # before forking, so that no worker imports the rules again
    gc.freeze()
    gc.set_threshold(500_000)
    work = partial(_then_collect, work)
    progress = Progress(len(jobs), noun)
    workers = min(_cores(), len(jobs) // _WORTH_A_PROCESS, 32)
    pool = None
    if workers > 1:
        from concurrent.futures import ProcessPoolExecutor  # slow to import

        pool = ProcessPoolExecutor(workers, initializer=_prepare_worker)
    try:
        for done, result in enumerate(pool.map(work, jobs, chunksize=8) if pool else map(work, jobs), 1):
            progress.update(done)
            yield result
    finally:
        progress.clear()
        if pool:
            pool.shutdown(cancel_futures=True)
