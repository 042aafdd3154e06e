"""A widget's callback runs to its end, even when the next click has already come.

Streamlit ends a run at its next use of session state or message to the browser, also inside a
callback, and never calls that callback again. So the user's change would be lost. It offers no
setting for this.
"""

from typing import Any

from streamlit.runtime.state import SafeSessionState

_call_callbacks = SafeSessionState.on_script_will_rerun


def let_finish() -> None:
    """It needs `runner.fastReruns` off, or the next run would overtake the callback."""
    SafeSessionState.on_script_will_rerun = _uninterrupted  # type: ignore[method-assign]


def _uninterrupted(self: SafeSessionState, *states: Any, **options: Any) -> None:
    runner = self._yield_callback.__self__  # type: ignore[attr-defined]
    runner._execing = False  # it ends a run only while this is set
    try:
        _call_callbacks(self, *states, **options)
    finally:
        runner._execing = True
