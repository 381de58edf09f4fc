// The page for a lost network has the address that was asked for, so it goes on by loading that again.
{
  const BETWEEN_TRIES_MS = 3000;
  const goOn = () => location.reload();
  const tryServer = async () => {
    const asking = fetch("/healthz", { cache: "no-store", signal: AbortSignal.timeout(3 * BETWEEN_TRIES_MS) });
    if ((await asking.catch(() => null))?.ok) goOn();
  };
  setInterval(() => document.hidden || tryServer(), BETWEEN_TRIES_MS);
  addEventListener("online", tryServer);
  document.querySelector("button")?.addEventListener("click", goOn);
}
