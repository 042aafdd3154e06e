"""Spreading a sweep's fits over processes or machines. Points come back as they finish."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from coclust.analysis.sweep import Cell
from coclust.analysis.sweep_fits import Point, Problem, batches, fit_batch
from coclust.errors import InputError

if TYPE_CHECKING:
    from distributed import Client


def on_joblib(problem: Problem, cells: Sequence[Cell], jobs: int) -> Iterator[Point]:
    from joblib import Parallel, delayed

    # Memory-mapped arrays are read-only, and numba would compile for them anew, on the clock.
    parallel = Parallel(jobs, return_as="generator_unordered", batch_size=1, max_nbytes=None)
    for points in parallel(delayed(_fit)(problem, batch) for batch in batches(cells)):
        yield from points


def on_dask(problem: Problem, cells: Sequence[Cell], client: "Client") -> Iterator[Point]:
    from distributed import KilledWorker, as_completed

    # A task, unlike scattered data, is sent again when the worker that held it is lost.
    shared = client.submit(_identity, problem, pure=False)
    tasks = {client.submit(_fit, shared, batch, pure=False): batch for batch in batches(cells)}
    for task in as_completed(tasks):
        try:
            yield from task.result()
        except KilledWorker:
            error = "Its workers kept dying. They may need more memory, or Coclust Explorer."
            keys = (cell.key(problem.corpus.fingerprint) for cell in tasks[task])
            yield from (Point(key, error=error) for key in keys)
        task.release()


@contextmanager
def dask_client(address: str) -> Iterator["Client"]:
    """A connection to the scheduler. Losing it raises InputError."""
    from concurrent.futures import CancelledError

    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "--scheduler needs Dask, which is an optional extra. In the project's folder, run: "
            "pip install '.[dask]'. To use this machine's cores instead, give --jobs."
        ) from None
    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address} (--scheduler): {error}") from None
    try:
        with client:
            yield client
    except CancelledError:
        raise InputError(
            f"The scheduler at {address} dropped the sweep. Finished fits are kept: "
            "run the same command to go on."
        ) from None


def _fit(problem: Problem, batch: Sequence[Cell]) -> list[Point]:
    return list(fit_batch(problem, batch))


def _identity(problem: Problem) -> Problem:
    return problem
