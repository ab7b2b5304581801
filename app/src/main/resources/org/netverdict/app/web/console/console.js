// The console: its login, its header and which screen the address names.

import { html } from "lit-html";
import { go, linkTo, parameter, path } from "../address.js";
import { reasonOf } from "../format.js";
import { redraw, start } from "../screen.js";
import { themeButton } from "../theme.js";
import { actionsPage } from "./actions.js";
import { logIn, logOut, poll, session } from "./api.js";
import { answersOf, button, overlays, perform } from "./commands.js";
import { healthPage } from "./health.js";
import { incidentsPage } from "./incidents.js";
import { rulesPage } from "./rules.js";

let refusal = "";

/** @param {string} token */
async function tryToken(token) {
  refusal = await logIn(token).then(() => "", reasonOf);
  redraw();
}

/** Takes the token out of the link that "netverdict console" prints, before anything can keep it. */
async function followLoginLink() {
  const [, token] = location.hash.match(/^#token=(.*)/) ?? [];
  if (token) {
    go(linkTo("/"), true);
    await tryToken(token);
  }
}

const loginPage = () => html`
  <form id="login" class="card" @submit=${(/** @type {Event} */ event) => tryToken(answersOf(event).token)}>
    <h1>netverdict</h1>
    <label>Your token <input name="token" type="password" autocomplete="current-password" required autofocus></label>
    ${refusal && html`<p class="problem" role="alert">${refusal}</p>`}
    <p><button class="primary">Log in</button></p>
    <p class="note">If the configuration has no <code>users</code>, run <code>netverdict console</code> on the server for a link that logs you in.</p>
  </form>`;

/** @param {Overview} overview */
function frame(overview) {
  const { user, proposedActions, submittedDrafts, problems } = overview;
  /** @type {[string, string, number, (overview: Overview) => View][]} */
  const screens = [
    ["", "Incidents", 0, incidentsPage],
    ["actions", "Actions", proposedActions, actionsPage],
    ["rules", "Rules", submittedDrafts, rulesPage],
    ["health", "Health", problems.length, healthPage],
  ];
  const [chosen, title, , page] = screens.find(([name]) => name === path().split("/")[1]) ?? screens[0];
  document.title = `${parameter("host") || title} · netverdict`;
  return html`
    <header>
      <h1>netverdict</h1>
      <nav id="screens" aria-label="Screens">${screens.map(([name, label, waiting]) => html`
        <a href=${linkTo(name === "rules" && waiting > 0 ? "/rules/drafts" : `/${name}`)} aria-current=${name === chosen}>${label}${waiting > 0 ? html` <b>${waiting}</b>` : ""}</a>`)}</nav>
      ${themeButton}
      <span id="user"><bdi>${user.name}</bdi> <span class="muted">${user.role}</span> ${button("Log out", () => perform(logOut))}</span>
    </header>
    <main>${page(overview)}</main>`;
}

addEventListener("hashchange", followLoginLink);
followLoginLink().then(poll);
start(() => (session.loggedOut ? loginPage() : html`
  ${session.trouble && html`<p id="trouble" class="problem" role="alert">${session.trouble} What you see may be out of date.</p>`}
  ${session.overview && frame(session.overview)}
  ${overlays()}`));
