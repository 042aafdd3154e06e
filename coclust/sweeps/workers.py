"""Spreading a sweep's fits over processes or machines. Points come back as they finish."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from coclust.errors import InputError
from coclust.sweeps.fits import Point, Problem, batches, fit_batch
from coclust.sweeps.grid import Cell

if TYPE_CHECKING:
    from distributed import Client


def on_joblib(problem: Problem, cells: Sequence[Cell], jobs: int) -> Iterator[Point]:
    from joblib import Parallel, delayed
    from joblib.externals.loky import BrokenProcessPool

    # Memory-mapped arrays are read-only, and numba would compile for them anew, on the clock.
    parallel = Parallel(jobs, return_as="generator_unordered", batch_size=1, max_nbytes=None)
    try:
        for points in parallel(delayed(_fit)(problem, batch) for batch in batches(cells)):
            yield from points
    except BrokenProcessPool as cause:
        raise InputError(
            "A worker process died, perhaps for lack of memory. The finished fits are kept: "
            "run the command again, with fewer --jobs."
        ) from cause


def on_dask(problem: Problem, cells: Sequence[Cell], client: "Client") -> Iterator[Point]:
    from distributed import KilledWorker, as_completed

    # A task, unlike scattered data, is sent again when the worker that held it is lost.
    shared = client.submit(_identity, problem, pure=False)
    tasks = {client.submit(_fit, shared, batch, pure=False): batch for batch in batches(cells)}
    for task in as_completed(tasks, loop=client.loop):
        try:
            points = task.result()
        except KilledWorker:
            error = "The workers that tried this fit died. They may need more memory."
            keys = (cell.key(problem.corpus.fingerprint) for cell in tasks[task])
            points = [Point(key, error=error) for key in keys]
        except Exception as cause:
            raise InputError(
                f"The cluster could not go on: {cause!r}. Its scheduler and workers need "
                "this release of Coclust Explorer. Finished fits are kept for the next try."
            ) from cause
        task.release()
        yield from points


@contextmanager
def dask_client(address: str) -> Iterator["Client"]:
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
    with client:
        yield client


def _fit(problem: Problem, batch: Sequence[Cell]) -> list[Point]:
    return list(fit_batch(problem, batch))


def _identity(problem: Problem) -> Problem:
    return problem
