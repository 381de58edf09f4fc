// Keeps a page current by asking for it again, so that only the server knows how to draw it.

const TIMEOUT_MS = 15_000;

/** The page as the server would send it now, or null if it cannot be had. */
export async function fetchPage() {
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  } catch {
    return null;
  }
}

/** Replaces each [data-live] part whose words have changed. A link that had the focus keeps it. */
export async function refresh() {
  const page = await fetchPage();
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page?.getElementById(part.id);
    if (!fresh || fresh.textContent === part.textContent) continue;
    const focused = part.contains(document.activeElement) && document.activeElement?.getAttribute("href");
    part.replaceWith(fresh);
    const links = [...fresh.querySelectorAll("a")];
    links.find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
  }
}

/** Resolves once the page is in view. */
export async function inView() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}

/** @param {Document} [page] */
export const isDealing = (page = document) => page.querySelector("[data-dealing]") !== null;

export const WHILE_DEALING_MS = 1500;
