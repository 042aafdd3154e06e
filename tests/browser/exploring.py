"""Finding one's way around the Explore page, for the tests and the benchmark."""


def pick(visit, *options):
    """Choose a tab and then its view, or an option of any other row of buttons."""
    for option in options:
        visit.page.get_by_role("radio", name=option, exact=True).first.click()


def panel(visit, name):
    return visit.page.locator(f'[data-panel="{name}"]')


def search(visit, typed, box="Search for a word"):
    field = visit.page.get_by_placeholder(box)
    field.fill(typed)
    field.press("Enter")


def cards(visit, name="themes"):
    return panel(visit, name).locator(".cc-card")


def card(visit, theme):
    return panel(visit, "themes").locator(f'[data-cluster="{theme}"]')


def press(within, name):
    """The first button whose name holds `name`."""
    within.get_by_role("button", name=name).first.click()


def from_menu(within, menu, item):
    within.locator(".cc-menu > summary").filter(has_text=menu).first.click()
    press(within.locator(".cc-menu[open]"), item)
