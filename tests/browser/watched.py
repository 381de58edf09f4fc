"""`samesuit`, with watch.js at the top of every page. WebKit's driver tells of no errors, and can add no script."""

from pathlib import Path

from django.http import HttpResponse


def add_watch(get_response):
    def middleware(request):
        if request.path == "/watch.js":
            return HttpResponse(Path(__file__).with_name("watch.js").read_text(), content_type="text/javascript")
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            response.content = response.content.replace(b"<head>", b'<head><script src="/watch.js"></script>', 1)
        return response

    return middleware


if __name__ == "__main__":
    from config import settings
    from ops.cli import main

    settings.MIDDLEWARE.append("__main__.add_watch")
    main()
