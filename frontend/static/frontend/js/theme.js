// Applies the chosen theme, and makes every [data-theme-switch] button change it.
{
  const root = document.documentElement;
  const chosen = localStorage.getItem("samesuit:theme");
  if (chosen) root.dataset.theme = chosen;

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-theme-switch]"))) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    localStorage.setItem("samesuit:theme", root.dataset.theme);
  });
}
