import pytest
from playwright.sync_api import expect

from tests.services.console.console import Console


@pytest.fixture
def owner(api):
    """A client that has no fights but this test's."""
    return api.new_key()


@pytest.fixture
def sign_in(browser, service):
    def sign_in(token, url=service.url, **context):
        page = browser.page(f"{url}/#token={token}", **context)
        expect(page.locator("main")).to_be_visible()
        return Console(page, url)

    return sign_in


@pytest.fixture
def gm(sign_in, owner):
    return sign_in(owner.token)
