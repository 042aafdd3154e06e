"""The kernels in other surroundings: each test runs Python afresh."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import coclust

pytestmark = pytest.mark.slow

LOG_LIFT = """
import numpy as np
from coclust.algorithms.kernels.updates import _log_lifts as kernel
print(round(float(kernel(*np.ones((2, 1, 8), np.float32))[0, 0]), 2), len(kernel.stats.cache_hits))
"""
EVERY_METHOD = """
from coclust.corpus.samples import load_sample
from coclust.methods import METHODS
from coclust.pipeline import fit
from coclust.settings import Settings
for method in METHODS:
    found = fit(load_sample("teaching"), Settings.of(method=method, doc_clusters=6)).clustering
    print(found.doc_labels.tolist(), found.ids("word") and found.word_labels.tolist())
"""


def python(script, folder=None, **variables):
    inherited = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    command = [sys.executable, "-c", script]
    ended = subprocess.run(
        command, cwd=folder, env=inherited | variables, capture_output=True, text=True
    )
    assert ended.returncode == 0, ended.stderr
    return ended.stdout.strip()


@pytest.fixture
def kernels(tmp_path):
    """The kernels' folder in a copy of the package that has never run."""
    unused = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(coclust.__file__).parent, tmp_path / "coclust", ignore=unused)
    return tmp_path / "coclust" / "algorithms" / "kernels"


def test_a_kernel_is_compiled_again_when_a_file_that_it_inlines_changes(kernels, tmp_path):
    assert python(LOG_LIFT, tmp_path) == "-2.08 0"
    assert python(LOG_LIFT, tmp_path) == "-2.08 1"
    inlined = kernels / "arithmetic.py"
    inlined.write_bytes(inlined.read_bytes().replace(b"_LOG_2 = 0.", b"_LOG_2 = 1."))
    assert python(LOG_LIFT, tmp_path) == "-5.08 0"


def test_kernels_run_with_nowhere_to_write(kernels, tmp_path):
    # A file in a folder's place stops even root from writing.
    blocked = kernels / "__pycache__"
    blocked.touch()
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(blocked))
    assert python(LOG_LIFT, tmp_path, **homes) == "-2.08 0"


def test_every_method_gives_the_same_clusters_on_a_cpu_without_fused_arithmetic(tmp_path):
    plain = python(EVERY_METHOD, NUMBA_CPU_NAME="generic", NUMBA_CACHE_DIR=str(tmp_path))
    assert plain == python(EVERY_METHOD)
