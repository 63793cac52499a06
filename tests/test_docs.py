"""The links between the README, the docs and the files that they name."""

import re
from urllib.parse import unquote

from pocket_patience.common.paths import device_root

PAGES = [*device_root().glob("*.md"), *device_root().glob("docs/*.md")]


def anchors(page):
    headings = re.findall("^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = unquote(link).partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_link_leads_to_its_file_and_its_heading():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8"))
    ]
    assert len(links) > 100
    assert [(page.name, link) for page, link in links if not leads_somewhere(page, link)] == []
