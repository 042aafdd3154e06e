"""What the user does while the server is still busy with the click before."""

import re
import sys

from playwright.sync_api import expect

from tests.browser.driver import Server

# Each change takes a second to reach the study or the address, as it may on a busy machine.
SLOW_SERVER = """
import time
from streamlit.web.cli import main
from streamlit.runtime.state import QueryParamsProxy
from coclust.ui import session

write = QueryParamsProxy.from_dict
QueryParamsProxy.from_dict = lambda *arguments: (time.sleep(1), write(*arguments))
change = session.change
session.change = lambda **values: (time.sleep(1), change(**values))
main()
"""


def test_a_change_is_kept_when_the_next_comes_before_it_is_stored(new_visit, tmp_path):
    command = [sys.executable, "-c", SLOW_SERVER, "run", "app.py", "--server.port"]
    with Server(tmp_path, command) as server:
        visit = new_visit(server).open("?corpus=teaching&similarity=words")
        visit.settle()
        typed = {"Seed": 7, "Word clusters": 9, "Document clusters": 5}
        for label, value in typed.items():
            visit.set_number(label, value)
            visit.page.wait_for_timeout(300)
        expect(visit.page).to_have_url(re.compile("doc_clusters=5"))
        visit.settle()
        assert {"seed=7", "word_clusters=9"} <= set(visit.page.url.split("&"))
        for label, value in typed.items():
            box = visit.page.get_by_role("spinbutton", name=label, exact=True)
            assert box.input_value() == str(value)

        visit.open("learn?lesson=Gamma").chart("costs")
        visit.settle()
        visit.set_number("Seed", 7)
        visit.page.wait_for_timeout(300)
        visit.page.get_by_role("slider", name="γ").press("ArrowRight")
        expect(visit.chart("costs")).to_have_attribute("data-subject", "7 4.0")
