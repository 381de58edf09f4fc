from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.rulebook import lessons, pictures
from frontend.rulebook.entries import entries, entry
from games.services.variants import variant_named


def index(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/rules/index.html", {"entries": entries()})


def of_variant(request: HttpRequest, variant: str) -> HttpResponse:
    rules = variant_named(variant)
    context = {
        "entry": entry(rules),
        "entries": entries(),
        "variant": rules,
        "dealt": sum(rules.columns),
        "face_down": sum(rules.hidden),
        "in_stock": len(rules.pack.cards) - sum(rules.columns),
        "seed": pictures.SAMPLE_SEED,
        "opening": pictures.opening(rules),
        "colours": pictures.colours(rules),
        "foundation": pictures.foundation(rules),
        "pairs": pictures.pairs(rules),
        "lifting": pictures.lifting(rules),
        "filling": pictures.filling(rules),
    }
    return render(request, "frontend/rules/variant.html", context)


def lesson(request: HttpRequest, variant: str) -> HttpResponse:
    rules = variant_named(variant)
    return render(request, "frontend/rules/lesson.html", {"entry": entry(rules), "steps": lessons.lesson(rules)})
