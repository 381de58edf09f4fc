// Runs first on every page of a server from watched.py, and keeps the faults of all of them for the test to read.

const note = (fault) => {
  sessionStorage.faults = `${sessionStorage.faults ?? ""}${location.pathname}: ${fault}\n`;
};

function failed({ message, target }) {
  // Firefox reports errors for preloads whose modules then run. One that is really missing fails its script too.
  if (target.rel !== "modulepreload") note(message ?? `cannot load ${target.outerHTML}`);
}

// Caught on the way down, since the error of a file that cannot be loaded does not bubble.
addEventListener("error", failed, true);
addEventListener("unhandledrejection", ({ reason }) => note(reason));
addEventListener("securitypolicyviolation", (event) => note(`${event.violatedDirective} refused ${event.blockedURI}`));

addEventListener("pointerdown", (down) => {
  const time = (up) => Object.assign(window, { lastPressMs: up.timeStamp - down.timeStamp });
  addEventListener("pointerup", time, { once: true });
});
