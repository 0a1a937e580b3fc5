"""The README and the pages under docs/ hold together."""

import re

import pytest

from tests.harness.service import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT)})" not in prose(PAGES[0])] == []


def test_the_architecture_names_code_that_exists():
    text = prose(ROOT / "docs/architecture.md")
    paths = re.findall(r"`((?:services|projections|rules|events|tests)/[\w/.-]*)`", text)
    assert [path for path in paths if not (ROOT / path).exists()] == []
    for name, path in re.findall(r"`(\w+)` in `(\S+\.py)`", text):
        assert re.search(rf"(class|def) {name}\b|^{name} =", (ROOT / path).read_text(), re.MULTILINE), name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_that_writes_e_for_a_path_says_so(page):
    assert not re.search(r"[` ]E/", prose(page)) or re.search(r"`E` stands\s+for", prose(page))
