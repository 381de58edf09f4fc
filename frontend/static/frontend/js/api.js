// Every page calls the REST API through this module. Paths are relative to /api/v1.

const ROOT = "/api/v1";
const TIMEOUT_MS = 15_000;
const OUR_FAULT = "Something went wrong on the server. Try again in a moment.";
/** @type {Record<string, string>} The server words these refusals for programmers, and all others for players. */
const PLAIN_WORDS = {
  offline: "The server cannot be reached. Check your connection.",
  malformed: "That is not something that can be done here.",
  unauthenticated: "You are signed out. Sign in, and try again.",
  forbidden: "You are not allowed to do that. Reloading the page may help.",
  not_found: "That is no longer there. It may have ended, or been closed in another window.",
  stale_version: "This game moved on in another window.",
  unseen_card: "Those moves have to be played one at a time.",
  too_soon: "It is too soon for that. Try again in a moment.",
  method_not_allowed: OUR_FAULT,
  server_error: OUR_FAULT,
  unavailable: OUR_FAULT,
};
let clockOffset = 0;

/** A refusal by the server, or with status 0 a failure to reach it. `message` can be shown to a player. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{code: string, detail?: string, [more: string]: any}} problem
   * @param {number | null} [retryAfter] in seconds
   */
  constructor(status, problem, retryAfter = null) {
    super(PLAIN_WORDS[problem.code] ?? problem.detail);
    this.status = status;
    this.code = problem.code;
    this.problem = problem;
    this.retryAfter = retryAfter;
  }

  /** True if the same request may well succeed later. */
  get temporary() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The time by the server's clock, as `Date.now()` gives it. Deadlines go by it, and a phone's clock may be wrong. */
export const serverNow = () => Date.now() + clockOffset;

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {{keepalive?: boolean}} [options] `keepalive` lets the request outlive its page
 * @returns {Promise<{status: number, data: any, retryAfter: number | null}>}
 */
export async function request(method, path, body, { keepalive = false } = {}) {
  const cookie = document.querySelector('meta[name="csrf-cookie"]')?.getAttribute("content");
  const token = document.cookie.match(`(?:^|; )${cookie}=([^;]+)`)?.[1] ?? "";
  let response;
  let text;
  try {
    response = await fetch(ROOT + path, {
      method,
      headers: { Accept: "application/json", "Content-Type": "application/json", "X-CSRFToken": token },
      body: JSON.stringify(body),
      keepalive,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    text = await response.text();
  } catch {
    throw new ApiError(0, { code: "offline" });
  }
  const { status, headers } = response;
  const offset = Date.parse(headers.get("Date") ?? "") - Date.now();
  // The header counts whole seconds and may lag by one more, so a small offset is ignored.
  clockOffset = Math.abs(offset) > 3000 ? offset : 0;

  const retryAfter = Number(headers.get("Retry-After")) || null;
  const data = text && headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : null;
  if (response.ok) return { status, data, retryAfter };
  throw new ApiError(status, data?.code ? data : { code: "server_error" }, retryAfter);
}

/** @param {string} path */
export const get = async (path) => (await request("GET", path)).data;

/**
 * @param {string} path
 * @param {unknown} [body]
 */
export const post = async (path, body = {}) => (await request("POST", path, body)).data;

/**
 * Repeats a request while the server is still working on it, which it shows by 202, or by 503 with Retry-After.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {(reason: ApiError | null) => void} [onWait]
 */
export async function poll(method, path, body, onWait) {
  for (let pause = 150; ; pause = Math.min(pause * 1.5, 1500)) {
    try {
      const { status, data } = await request(method, path, body);
      if (status !== 202) return data;
      onWait?.(null);
      await sleep(pause);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 503 && error.retryAfter)) throw error;
      onWait?.(error);
      await sleep(error.retryAfter * 1000);
    }
  }
}

/** Signs a first-time visitor in as a guest, and leaves anyone else as they are. */
export const ensurePlayer = () => post("/guests/session");
