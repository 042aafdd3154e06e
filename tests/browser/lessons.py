"""Finding one's way round the Lessons page, for the tests and the benchmark."""

CHARTS = {
    "Co-clustering": ["sorting"],
    "Alpha": ["alpha-path", "alpha-state"],
    "Annealing": ["races"],
    "Gamma": ["trajectories", "costs"],
    "Top-k": ["square", "top-k"],
    "Noise": ["real", "shuffled", "information_kept", "agreement"],
}


def open_tab(visit, lesson):
    visit.page.locator(".st-key-lesson button").filter(has_text=lesson).click()
