// Calls to the service, the login, and the status that tells when to load again.

import { reasonOf } from "../format.js";
import { path } from "../address.js";
import { redraw, reload } from "../screen.js";

const KEY = "netverdict-session";
const POLL_MILLIS = 2000;
/** @type {UserRole[]} */
const ROLES = ["viewer", "analyst", "approver"];

/** @type {{ overview?: Overview, loggedOut: boolean, trouble: string }} */
export const session = { loggedOut: false, trouble: "" };

/** @type {(method: string, address: string, body?: object, headers?: Record<string, string>) => Promise<any>} */
async function send(method, address, body, headers) {
  const key = localStorage.getItem(KEY);
  const response = await fetch(address, {
    method,
    headers: { "Content-Type": "application/json", "X-Session-Key": key ?? "", ...headers },
    body: JSON.stringify(body),
  }).catch(() => { throw new Error("The service does not answer."); });
  const answer = await response.json().catch(() => ({ error: `The service answered with status ${response.status}.` }));
  // A request that a new login has overtaken says nothing of that login.
  if (response.status === 401 && key === localStorage.getItem(KEY)) {
    session.loggedOut = true;
    redraw();
  }
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @type {(method: string, address: string, body?: object) => Promise<any>} */
export const call = (method, address, body) => send(method, `api/${address}`, body);

/** @param {string} address under /api */
export const get = (address) => call("GET", address);

/** @param {UserRole} role */
export const may = (role) => ROLES.indexOf(session.overview?.user.role ?? "viewer") >= ROLES.indexOf(role);

export const me = () => session.overview?.user.name ?? "";

/** @param {string} token */
export async function logIn(token) {
  if (!/^[!-~]+$/.test(token.trim())) throw new Error("this token is not known");
  localStorage.setItem(KEY, (await send("POST", "login", undefined, { Authorization: `Bearer ${token.trim()}` })).key);
  session.loggedOut = false;
  reload();
  await refreshStatus();
}

export async function logOut() {
  await send("DELETE", "login");
  localStorage.removeItem(KEY);
  location.reload();
}

export async function refreshStatus() {
  session.loggedOut ||= localStorage.getItem(KEY) === null;
  if (!session.loggedOut) {
    const before = session.overview;
    try {
      /** @type {Overview} */
      const now = await get("status");
      const watched = path().startsWith("/rules") ? "rulesRevision" : "revision";
      if (session.trouble || before?.[watched] !== now[watched] || before.service.started !== now.service.started) reload();
      Object.assign(session, { overview: now, trouble: "" });
    } catch (failure) {
      session.trouble = reasonOf(failure);
    }
  }
  redraw();
}

export async function poll() {
  await refreshStatus();
  setTimeout(poll, POLL_MILLIS);
}
