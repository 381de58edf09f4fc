"""What the site needs in order to be installed, and to have a page of its own when there is no network."""

import json
from base64 import b64encode
from hashlib import sha256

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control

from frontend.modules import STATIC
from frontend.policy import STRICT

RAIL = "#12382d"


def manifest(request: HttpRequest) -> JsonResponse:
    """What a phone needs to put the site on its home screen. It is a view because static addresses carry a hash."""
    icons = [
        {
            "src": static(f"frontend/img/app-icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    fields = {
        "id": "/",
        "name": "Samesuit",
        "description": "Daily solitaire deals that are proven winnable.",
        "start_url": "/",
        "display": "standalone",
        "background_color": RAIL,
        "theme_color": RAIL,
        "categories": ["games"],
        "icons": icons,
        "shortcuts": [
            {"name": "Practice", "url": reverse("practice")},
            {"name": "Leaderboards", "url": reverse("boards")},
        ],
    }
    return JsonResponse(fields, content_type="application/manifest+json")


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """The offline page is part of the worker's text, so a browser that has the latest worker has the latest page."""
    style, script = _static_text("css/offline.css"), _static_text("js/offline/page.js")
    body = render_to_string(
        "frontend/offline.html", {"style": style, "script": script, "logo": _static_text("img/logo.svg")}
    )
    policy = f"{STRICT}; style-src {_hash_source(style)}; script-src {_hash_source(script)}"
    page = {"body": body, "headers": {"Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy}}
    worker = f"{_static_text('js/offline/worker.js')}\nserve(self, {json.dumps(page)});\n"
    return HttpResponse(worker, content_type="text/javascript; charset=utf-8")


def _static_text(name: str) -> str:
    return (STATIC / "frontend" / name).read_text(encoding="utf-8")


def _hash_source(text: str) -> str:
    """How a Content-Security-Policy allows exactly this text in a page."""
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
