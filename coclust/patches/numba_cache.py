"""numba's own cache watches only a kernel's own file, and raises when it cannot write."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba.core import caching


def keep_on_disk(compiled: Any, function: Callable[..., Any], stamp: bytes) -> None:
    """Cache what `function` compiles to, until `stamp` changes."""
    compiled._cache = _KernelCache(function, stamp)


class _ReadOnlyLocator(caching.InTreeCacheLocator):
    """With nowhere to write, use what was compiled when the package was installed, if anything."""

    def ensure_cache_path(self) -> None:
        pass


class _KernelFiles(caching.CompileResultCacheImpl):
    _locator_classes: Any = [*caching.CacheImpl._locator_classes, _ReadOnlyLocator]  # noqa: RUF012


class _KernelCache(caching.FunctionCache):
    _impl_class: Any = _KernelFiles

    def __init__(self, function: Callable[..., Any], stamp: bytes) -> None:
        super().__init__(function)
        self._cache_file = caching.IndexDataCacheFile(
            self.cache_path, self._impl.filename_base, stamp
        )

    def _guard_against_spurious_io_errors(self) -> Any:
        return suppress(OSError)
