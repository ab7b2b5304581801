// The frame of the rules' screens, and the list of the rules in force.

import { html } from "lit-html";
import { go, linkTo, parameter, path } from "../address.js";
import { analysisName, counted } from "../format.js";
import { tag } from "../heading.js";
import { loaded, shown } from "../screen.js";
import { get, may, me } from "./api.js";
import { button } from "./commands.js";
import { draftsPage, mistakeList, replayPage, review } from "./drafts.js";
import { exceptionsPage } from "./exceptions.js";
import { filesPage } from "./files.js";
import { searchField, thresholdsPage } from "./thresholds.js";
import { versionsPage } from "./versions.js";

const TABS = Object.entries({ "": "In force", thresholds: "Thresholds", exceptions: "Exceptions", files: "Files", drafts: "Drafts", versions: "Versions" });

function rulesInForce() {
  /** @type {import("../screen.js").Loaded<RuleList>} */
  const found = loaded("rules", parameter("q"), () => get(`rules?q=${encodeURIComponent(parameter("q"))}`), true);
  return html`
    <div id="filters">${searchField("Search rules")}</div>
    ${shown(found, ({ rules, total }) => html`
      <section id="rules" class="card">
        <h2>${counted(total, "rule")}${total > rules.length ? `, of which ${rules.length} are shown` : ""}</h2>
        ${rules.map(({ name, analysis, place, own, on, hits, stopped, text }) => html`
          <details>
            <summary>${name} ${tag(own ? "yours" : "")} ${tag(stopped ? "stopped" : on ? "" : "off")}
              <span class="muted">${analysisName(analysis)} · ${counted(hits, "hit")}</span></summary>
            ${stopped && html`<p class="problem">${stopped}</p>`}
            <pre>${text}</pre>
            <p class="note">${own ? html`<a href=${linkTo("/rules/files", { file: place.replace(/:\d+$/, ""), line: place.split(":").at(-1) })}>${place}</a>`
              : `${place}. A rule of this name in a file of yours takes its place.`}</p>
          </details>`)}
      </section>`)}`;
}

/** @type {(draft: Draft, mistakes: RuleMistake[]) => View} */
function draftBar({ author, files }, mistakes) {
  const elsewhere = mistakes.filter(({ file }) => file !== parameter("file"));
  const reviewNow = () => {
    go(linkTo("/rules/drafts"));
    review(author);
  };
  return html`
    <div id="draft" class="advice">
      <p class="buttons">
        <span>Your draft changes ${files.map(({ name }) => name).join(", ")}${mistakes.length > 0 ? `, with ${counted(mistakes.length, "mistake")}` : ""}. Nothing of it is live yet.</span>
        ${button("Check, test and replay", reviewNow, true)}
      </p>
      ${elsewhere.length > 0 ? mistakeList(elsewhere.slice(0, 3)) : ""}
    </div>`;
}

/** @param {Overview} overview */
export function rulesPage({ service: { rulesRefused } }) {
  const tab = path().split("/")[2] ?? "";
  if (tab === "replay") return replayPage();
  /** @type {import("../screen.js").Loaded<{ drafts: Draft[] }>} */
  const found = loaded("drafts", "", () => get("drafts"));
  const own = found.value?.drafts.find(({ author }) => author === me());
  const writable = loaded("writable", "", async () => (await get("draft/files")).writable).value;
  const editable = may("analyst") && writable === true;
  /** @type {RuleMistake[]} */
  const mistakes = (editable && (own || rulesRefused) && tab !== "drafts" && loaded("mistakes", "", () => get("draft/mistakes")).value?.mistakes) || [];
  /** @type {Record<string, () => View>} */
  const pages = {
    thresholds: () => thresholdsPage(editable),
    exceptions: () => exceptionsPage(editable),
    files: () => (writable === undefined ? "" : filesPage(editable, mistakes)),
    drafts: () => shown(found, ({ drafts }) => draftsPage(drafts)),
    versions: () => versionsPage(editable),
  };
  return html`
    <nav id="tabs" aria-label="Rules">${TABS.map(([name, title]) => html`
      <a class="button" href=${linkTo(name ? `/rules/${name}` : "/rules")} aria-current=${name === tab}>${title}</a>`)}</nav>
    ${writable === false ? html`<p class="problem">Nothing can be edited, because the configuration names no rule folder.</p>` : ""}
    ${rulesRefused && html`<p class="problem">The folder's last edit was refused, and the rules before it stay in force: ${rulesRefused}</p>`}
    ${Object.hasOwn(pages, tab) ? pages[tab]() : rulesInForce()}
    ${own && tab !== "drafts" ? draftBar(own, mistakes) : ""}`;
}
