"""The Content-Security-Policy: everything comes from this site, and no script or style is written into a page."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

STRICT = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
# The API viewer's page has a style element, and its sheet holds its icons. Scripts are held as tightly as elsewhere.
BY_VIEW = {"api-docs": f"{STRICT}; style-src 'self' 'unsafe-inline'; img-src 'self' data:"}


class ContentSecurityPolicy:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            view = request.resolver_match.view_name if request.resolver_match else ""
            response["Content-Security-Policy"] = BY_VIEW.get(view, STRICT)
        return response
