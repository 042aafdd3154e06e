import threading
from pathlib import PurePosixPath

from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage

from coclust.patches import streamlit_downloads


def test_a_file_outlasts_other_visitors_runs_and_then_goes():
    streamlit_downloads.keep_until_fetched()
    files, before = MediaFileManager(MemoryMediaFileStorage("/media")), set(threading.enumerate())
    url = files.execute_deferred(files.add_deferred(lambda: b"a,b", "text/csv", "here", "t.csv"))

    def after_some_runs():
        for _ in range(3):
            files.remove_orphaned_files()
        return files.read_file(PurePosixPath(url).stem)

    assert after_some_runs().content == b"a,b"
    [timer] = [each for each in set(threading.enumerate()) - before if hasattr(each, "interval")]
    timer.cancel()
    timer.function(*timer.args)
    assert after_some_runs() is None
