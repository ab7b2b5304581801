// The files of the rule folder. What is typed goes into the user's draft by itself.

import { html } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { go, link, linkTo, parameter } from "../address.js";
import { reasonOf } from "../format.js";
import { tag } from "../heading.js";
import { loaded, redraw, reload, shown } from "../screen.js";
import { call, get } from "./api.js";
import { ask, button, perform, tell } from "./commands.js";
import { showLine } from "./editor.js";
import { grid } from "./grid.js";

const PAUSE_MILLIS = 600;
const MOST_GRID_ROWS = 300;
const FIRST_ROWS = [["rule", "when destinationPort", "when countLastMinute", "outcome", "severity", "message"], ["", "", "", "", "", ""]];

/** One file while it is open. Its saves go one after the other, each naming the text that it replaces. */
class OpenFile {
  /** @type {{ text: string } | { rows: string[][] } | undefined} */
  unsaved;
  error = "";
  saving = Promise.resolve();
  timer = 0;

  /** @param {FileText} file */
  constructor(file) {
    this.saved = file;
    this.text = file.text;
    this.rows = file.rows && (file.text ? file.rows.map(({ cells }) => [...cells]) : structuredClone(FIRST_ROWS));
  }

  /** @param {{ text: string } | { rows: string[][] }} content */
  edit(content) {
    this.unsaved = content;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), PAUSE_MILLIS);
    redraw();
  }

  save() {
    this.saving = this.saving.then(async () => {
      const content = this.unsaved;
      if (!content) return;
      try {
        this.saved = await call("PUT", "draft/file", { name: this.saved.name, replaces: this.saved.hash, ...content });
        this.error = "";
        if (this.unsaved === content) this.unsaved = undefined;
      } catch (failure) {
        this.error = reasonOf(failure);
        if (parameter("file") !== this.saved.name) tell(`${this.saved.name} was not saved: ${this.error}`, true);
      }
      reload();
    });
    return this.saving;
  }
}

/** @type {OpenFile | undefined} */
let current;
let openings = 0;

addEventListener("hashchange", () => current?.save());
addEventListener("beforeunload", (event) => {
  if (current?.unsaved) event.preventDefault();
});

const create = () => ask({
  title: "New file",
  body: html`<label>Name, such as ssh.drl, services.csv, playbooks.yaml, tests/ssh.yaml or lists/admins.txt <input name="file" autocomplete="off" required autofocus></label>`,
  button: "Open",
  async run({ file }) {
    await get(`draft/file?name=${encodeURIComponent(file.trim())}`);
    go(linkTo("/rules/files", { file: file.trim() }));
  },
});

/** @param {OpenFile} file */
const remove = (file) => perform(async () => {
  await file.save();
  await call("DELETE", `draft/file?name=${encodeURIComponent(file.saved.name)}&replaces=${file.saved.hash}`);
  go(linkTo("/rules/files"));
  return `${file.saved.name} is deleted in your draft.`;
});

/** @type {(file: OpenFile, mistakes: RuleMistake[], editable: boolean) => View} */
function fileView(file, mistakes, editable) {
  const { rows, saved: { name } } = file;
  const griddable = rows !== undefined && rows.length <= MOST_GRID_ROWS;
  const asGrid = griddable && !parameter("text");
  const reopen = () => {
    file.unsaved = undefined;
    openings++;
    redraw();
  };
  /** @param {number} row */
  const mistakesOf = (row) => mistakes.filter(({ line }) => line === file.saved.rows?.[row]?.line);
  return html`
    <h2 class="buttons">
      <bdi>${name}</bdi><span id="saved" class="note">${file.error ? "Not saved" : file.unsaved ? "Saving…" : ""}</span>
      ${griddable ? html`<a class="button" href=${link({ text: asGrid ? "1" : "" })}>${asGrid ? "As text" : "As a grid"}</a>` : ""}
      ${editable && file.saved.text ? button("Delete", () => remove(file)) : ""}
    </h2>
    ${file.error && html`<p class="problem" role="alert">${file.error}. Copy what you typed, then ${button("open the file again", reopen)}</p>`}
    ${asGrid ? grid(rows, mistakesOf, editable ? () => file.edit({ rows }) : undefined) : keyed(file, html`
      <nv-editor .mistakes=${mistakes}
        .file=${{ name, text: file.text, readOnly: !editable, line: Number(parameter("line")), edited: (/** @type {string} */ text) => file.edit({ text }) }}></nv-editor>
      <p class="note">Ctrl and Space offer names, and Tab takes one. Escape leaves the editor.</p>
      <ul id="mistakes">${mistakes.map(({ line, message }) => html`<li>${line > 0 ? button(`Line ${line}`, () => showLine(line)) : ""} ${message}</li>`)}</ul>`)}`;
}

/** @type {(editable: boolean, mistakes: RuleMistake[]) => View} */
export function filesPage(editable, mistakes) {
  /** @type {import("../screen.js").Loaded<{ files: { name: string, drafted: boolean }[], others: string[] }>} */
  const found = loaded("files", "", () => get("draft/files"));
  const name = parameter("file");
  // It is read once for each opening: loading it again would replace what is being typed.
  const opened = name && loaded("file", `${name} ${parameter("text")} ${openings}`, async (known) => {
    if (known) return /** @type {OpenFile} */ (known);
    await current?.save();
    current = new OpenFile(await get(`draft/file?name=${encodeURIComponent(name)}`));
    return current;
  });
  return html`
    <div id="files">
      <section class="card">${shown(found, ({ files, others }) => html`
        <nav aria-label="Files">${files.map((file) => html`
          <a href=${linkTo("/rules/files", { file: file.name })} aria-current=${file.name === name}><bdi>${file.name}</bdi> ${tag(file.drafted ? "draft" : "")}</a>`)}</nav>
        ${editable ? html`<p>${button("New file", create)}</p>` : ""}
        ${others.length > 0 ? html`<p class="note">Edited only in the folder: ${others.join(", ")}</p>` : ""}`)}
      </section>
      <section id="file" class="card">${opened
        ? shown(opened, (file) => fileView(file, mistakes.filter((mistake) => mistake.file === name), editable))
        : html`<p class="muted">Choose a file: rules in DRL, decision tables, playbooks, address lists and tests.</p>`}
      </section>
    </div>`;
}
