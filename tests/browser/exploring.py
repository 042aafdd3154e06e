"""Finding one's way around the Explore page, for the tests and the benchmark."""


def pick(visit, *options):
    """Choose a tab and then its view, or an option of any other row of buttons."""
    for option in options:
        visit.page.get_by_role("radio", name=option, exact=True).click()


def panel(visit, name):
    return visit.page.locator(f'[data-panel="{name}"]')


def search(visit, typed, box="Search for a word"):
    field = visit.page.get_by_placeholder(box)
    field.fill(typed)
    field.press("Enter")
