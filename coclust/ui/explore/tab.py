"""What one tab of the Explore page brings to it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from coclust.run import Run


@dataclass(frozen=True)
class Tab:
    """Views and dialogs get the run as filtered, unless they are named in `unfiltered`."""

    title: str
    views: Mapping[str, Callable[[Run], None]]  # by a name that no other tab uses; the first opens
    dialogs: Mapping[str, Callable[..., None]] = field(default_factory=dict)
    unfiltered: Collection[str] = ()
