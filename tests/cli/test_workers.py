import os
import signal
import subprocess
import sys

import pytest

from skillgauge.cli import parallel
from skillgauge.cli.terminal import UsageError


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(parallel, "_cores", lambda: 2)


def test_the_same_workers_serve_every_pass_in_order():
    with parallel.Workers(40) as workers:
        passes = [list(workers.in_order(with_process, range(40))) for _ in range(3)]
    assert [[job for job, _ in each] for each in passes] == [list(range(40))] * 3
    processes = {process for each in passes for _, process in each}
    assert len(processes) <= 2
    assert os.getpid() not in processes


def with_process(job):
    return job, os.getpid()


def test_a_killed_worker_is_an_error_with_a_cause():
    with pytest.raises(UsageError, match="worker was killed"), parallel.Workers(40) as workers:
        list(workers.in_order(signal.raise_signal, [signal.SIGKILL] * 40))


@pytest.mark.parametrize("error", [OSError(38, "Function not implemented"), NotImplementedError()])
def test_where_no_pool_can_start_the_work_is_done_here(monkeypatch, error):
    def refusing(*arguments, **options):
        raise error

    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", refusing)
    with parallel.Workers(40) as workers:
        assert list(workers.in_order(with_process, range(40))) == [(job, os.getpid()) for job in range(40)]


@pytest.mark.skipif(sys.platform != "linux", reason="the workers must be forked to know `work`")
def test_workers_end_when_the_check_is_killed():
    program = """
import multiprocessing, os, signal, time
from skillgauge.cli import parallel

def work(parent):
    os.write(1, b"working")
    if os.getppid() == parent:
        os.kill(parent, signal.SIGKILL)
    time.sleep(100)

multiprocessing.set_start_method("fork")
parallel._cores = lambda: 2
list(parallel.Workers(40).in_order(work, [os.getpid()] * 40))
"""
    # The output closes only when every worker has ended.
    ran = subprocess.run([sys.executable, "-c", program], stdout=subprocess.PIPE, timeout=60)
    assert (ran.returncode, ran.stdout[:7]) == (-9, b"working")
