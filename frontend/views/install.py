from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse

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
        "shortcuts": [{"name": name.title(), "url": reverse(name)} for name in ("practice", "boards")],
    }
    return JsonResponse(fields, content_type="application/manifest+json")
