// <local-time> shows a moment in the viewer's own time zone. It draws in a shadow root, so that its text stays as the
// server sent it and `refresh` sees only real changes.

const WHEN = new Intl.DateTimeFormat(undefined, {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

class LocalTime extends HTMLElement {
  #shown = this.attachShadow({ mode: "open" });

  connectedCallback() {
    this.#shown.textContent = WHEN.format(new Date(this.getAttribute("datetime") ?? ""));
  }
}

customElements.define("local-time", LocalTime);
