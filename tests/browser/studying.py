"""What a user does with a study, for the tests and the manual's pictures."""

from playwright.sync_api import expect


def upload(visit, name, content):
    """On the Dashboard, which leads on to the themes."""
    visit.open("?corpus=teaching").settle()
    visit.upload(name, content)
    expect(visit.page).to_have_title("Explore · Coclust Explorer")
    expect(card(visit, 0)).to_be_visible()
    visit.settle()


def card(visit, theme):
    return visit.page.locator(f'[data-panel="themes"] article[data-cluster="{theme}"]')


def open_rename(visit, theme):
    visit.settle()
    card(visit, theme).get_by_role("button", name="Rename").click()
    expect(visit.page.get_by_role("dialog").get_by_label("Name")).to_be_focused()


def submit_rename(visit, name=None, note=None):
    dialog = visit.page.get_by_role("dialog")
    for label, typed in (("Name", name), ("Note", note)):
        if typed is not None:
            dialog.get_by_label(label).fill(typed)
    dialog.get_by_role("button", name="Save").click()
    expect(dialog).to_have_count(0)
    visit.settle()


def rename(visit, theme, name=None, note=None):
    open_rename(visit, theme)
    submit_rename(visit, name, note)


def open_tab(visit, name):
    visit.page.get_by_role("tab", name=name, exact=True).click()
    visit.settle()


def save(visit, button, folder):
    with visit.page.expect_download() as download:
        visit.page.get_by_role("button", name=button).click()
    download.value.save_as(folder / download.value.suggested_filename)
    return folder / download.value.suggested_filename
