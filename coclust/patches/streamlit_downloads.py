"""A file that is made on a click is kept until the browser has had time to fetch it.

Streamlit counts such a file as nobody's, and deletes it once any two page runs have ended, whoever
the visitor. On a busy server that comes before the fetch, which then gets a 404 and shows nothing.
"""

import threading
from pathlib import PurePosixPath
from uuid import uuid4

from streamlit.runtime.media_file_manager import MediaFileManager

KEPT_SECONDS = 60

_make = MediaFileManager.execute_deferred


def keep_until_fetched() -> None:
    MediaFileManager.execute_deferred = _made_and_kept  # type: ignore[method-assign]


def _made_and_kept(self: MediaFileManager, file_id: str) -> str:
    url, holder = _make(self, file_id), uuid4().hex
    with self._lock:
        self._files_by_session_and_coord[holder] = {"": PurePosixPath(url).stem}
    release = threading.Timer(KEPT_SECONDS, self.clear_session_refs, [holder])
    release.daemon = True
    release.start()
    return url
