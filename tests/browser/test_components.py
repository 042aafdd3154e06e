from coclust.ui.components import asset
from coclust.ui.server import STATIC_FOLDER

LATE_ARRIVAL = """async script => {
    const module = await import(URL.createObjectURL(new Blob([script], {type: "text/javascript"})));
    const parentElement = document.createElement("div");
    return [1, 3, 2, 3].map(stamp => module.default({data: {stamp}, parentElement}) ?? null);
}"""


def test_older_data_that_arrives_late_is_not_drawn_over_newer(visit):
    script = "function render({data}) { return data.stamp; }" + asset(STATIC_FOLDER / "in_order.js")
    page = visit.open("_stcore/health").page
    assert page.evaluate(LATE_ARRIVAL, script) == [1, 3, None, 3]
