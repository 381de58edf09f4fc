"""Reading a page as a person would."""

import re
from html import unescape


def words(response, status=200):
    """The page's text, with single spaces."""
    assert response.status_code == status
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def link(response, name):
    """Where the first link with this text or label leads, or None."""
    for attributes, inside in re.findall(r"<a ([^>]*)>(.*?)</a>", response.text, re.DOTALL):
        if " ".join(unescape(re.sub(r"<[^>]*>", "", inside)).split()) == name or f'aria-label="{name}"' in attributes:
            address = unescape(re.search(r'href="([^"]*)"', attributes)[1])
            return response.request["PATH_INFO"] + address if address.startswith("?") else address
    return None
