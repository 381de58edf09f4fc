from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from common.problems import Problem
from frontend.rulebook import pictures
from frontend.rulebook.entries import entries, entry
from games.engine import SEED
from games.services.variants import variant_named
from games.solver.answers import Level

SEED_RULE = "A deal number is 1 to 64 letters, digits, _ or -, with no spaces."


def choose(request: HttpRequest) -> HttpResponse:
    """The form comes back here, with `start` saying which of its buttons was pressed."""
    choices, query = entries(), request.GET
    variant = variant_named(query.get("variant", choices[0].key))
    start, difficulty, seed = query.get("start"), query.get("difficulty", ""), query.get("seed", "").strip()
    if start == "winnable":
        wanted = f"?{urlencode({'difficulty': difficulty})}" if difficulty else ""
        return redirect(reverse("play", args=[variant.key]) + wanted)
    if start == "seed" and SEED.fullmatch(seed):
        return redirect("practice-seed", variant.key, seed)
    context = {
        "entries": choices,
        "variant": variant,
        "levels": list(Level),
        "seed": seed,
        "seed_error": SEED_RULE if start == "seed" else "",
        "twinned": next((choice for choice in choices if choice.twins), None),
        "sample": pictures.SAMPLE_SEED,
    }
    return render(request, "frontend/practice.html", context, status=400 if start == "seed" else 200)


def of_seed(request: HttpRequest, variant: str, seed: str) -> HttpResponse:
    rules = variant_named(variant)
    if not SEED.fullmatch(seed):
        raise Problem("not_found", SEED_RULE)
    context = {"entry": entry(rules), "seed": seed, "opening": pictures.opening(rules, seed)}
    return render(request, "frontend/seed.html", context)
