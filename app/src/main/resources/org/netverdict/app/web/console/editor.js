// A file in Ace, with completions and with its mistakes in place. Ace is loaded when it is first needed.

import { get } from "./api.js";

const KEYWORDS = ["rule", "when", "then", "end", "salience", "not", "exists", "accumulate", "contains", "matches", "memberOf", "within",
  "verdicts.raise", "thresholds.of", "lists.has", "secondsBetween", "hourOfDay", "dayOfWeek", "LOW", "MEDIUM", "HIGH", "CRITICAL"];
const YAML_KEYS = new Map(Object.entries({
  playbooks: "name when analysis outcome rule subject min_severity steps block isolate filter notify ticket scan wait with for automatic undo attackers",
  exceptions: "subject peer analysis rule outcome signature until reason",
  tests: "name input expect forbid rule analysis outcome subject severity message count site set facts",
}));

/** @type {Promise<RuleVocabulary> | undefined} */
let loading;

function load() {
  loading ??= new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: "console/editor.js", onload, onerror }));
  }).then(() => get("vocabulary"));
  loading.catch(() => { loading = undefined; });
  return loading;
}

/** @type {(names: string[], meta: string) => import("ace-builds").Ace.Completion[]} */
const offers = (names, meta) => names.map((value) => ({ value, meta }));

/** @type {(fields: { name: string, type: string }[] | undefined) => import("ace-builds").Ace.Completion[]} */
const fieldOffers = (fields = []) => fields.map(({ name, type }) => ({ value: name, meta: type, score: 1 }));

/** @type {(before: string, vocabulary: RuleVocabulary) => import("ace-builds").Ace.Completion[]} */
function drlCompletions(before, { facts, verdictCalls, thresholds }) {
  if (/threshold(s\.\w+)?\([^()]*"[\w.]*$/.test(before)) return offers(thresholds, "threshold");
  const known = new Map(Object.entries(facts));
  const [, variable] = before.match(/\$(\w+)\.\w*$/) ?? [];
  if (variable) return fieldOffers(known.get([...before.matchAll(new RegExp(`\\$${variable}\\s*:\\s*(\\w+)`, "g"))].at(-1)?.[1] ?? ""));
  if (/\)\s*\.\w*$/.test(before)) return fieldOffers(verdictCalls);
  /** @type {string[]} */
  const open = [];
  for (const [token, name] of before.matchAll(/"(?:\\.|[^"\\\n])*"|\/\/.*|(\w*)\s*\(|\)/g)) {
    if (token === ")") open.pop();
    else if (name !== undefined) open.push(name);
  }
  const pattern = open.findLast((name) => known.has(name));
  return [...pattern ? fieldOffers(known.get(pattern)) : offers([...known.keys()], "fact"), ...offers(KEYWORDS, "keyword")];
}

/** @type {(name: string, before: string, vocabulary: RuleVocabulary) => import("ace-builds").Ace.Completion[]} */
function completions(name, before, vocabulary) {
  if (/\.drl$/i.test(name)) return drlCompletions(before, vocabulary);
  if (/^thresholds\./i.test(name)) return offers(vocabulary.thresholds, "threshold");
  return offers(YAML_KEYS.get(name.split(/[./]/)[0].toLowerCase())?.split(" ") ?? [], "key");
}

class EditorElement extends HTMLElement {
  /** @type {{ name: string, text: string, readOnly: boolean, line: number, edited(text: string): void } | undefined} */
  file;
  /** @type {import("ace-builds").Ace.Editor | undefined} */
  #editor;
  /** @type {RuleMistake[]} */
  #mistakes = [];
  /** @type {number[]} */
  #markers = [];

  /** @param {RuleMistake[]} mistakes */
  set mistakes(mistakes) {
    if (JSON.stringify(mistakes) === JSON.stringify(this.#mistakes)) return;
    this.#mistakes = mistakes;
    this.#mark();
  }

  /** @param {number} line */
  showLine(line) {
    this.#editor?.gotoLine(line, 0, false);
    this.#editor?.focus();
  }

  async connectedCallback() {
    const vocabulary = await load();
    if (!this.file || !this.isConnected) return;
    const { name, text, readOnly, line, edited } = this.file;
    const editor = ace.edit(this.appendChild(document.createElement("div")), {
      value: text, readOnly, useWorker: false, showPrintMargin: false, wrap: true, tabSize: /\.drl$/i.test(name) ? 4 : 2,
      mode: `ace/mode/${/\.drl$/i.test(name) ? "drools" : /\.ya?ml$/i.test(name) ? "yaml" : "text"}`,
      enableKeyboardAccessibility: true, textInputAriaLabel: name,
    });
    /** @type {import("ace-builds").Ace.Completer} */
    const completer = {
      identifierRegexps: [/\w/],
      getCompletions: (_, session, at, prefix, offer) => {
        const before = session.getTextRange(new ace.Range(0, 0, at.row, at.column));
        // What is typed of a dotted name stays, so only its rest is offered.
        const typed = before.match(/[\w.]*$/)?.[0].slice(0, -prefix.length || undefined) ?? "";
        offer(null, completions(name, before, vocabulary).map((each) => (
          typed && each.value?.startsWith(typed) ? { ...each, value: each.value.slice(typed.length), score: 2 } : each)));
      },
    };
    editor.setOptions({ enableBasicAutocompletion: [completer], enableLiveAutocompletion: [completer] });
    // Enter starts a new line, unless the user has asked for the list or moved in it.
    const list = ace.require("ace/autocomplete").Autocomplete.for(editor);
    list.keyboardHandler.bindKey("Return", () => {
      if (!list.autoShown || list.getPopup().getRow() > 0) return list.insertMatch();
      list.detach();
      return false;
    });
    editor.on("change", () => edited(editor.getValue()));
    this.#editor = editor;
    this.#mark();
    if (line > 0) this.showLine(line);
  }

  disconnectedCallback() {
    this.#editor?.destroy();
  }

  #mark() {
    const session = this.#editor?.session;
    if (!session) return;
    const rows = this.#mistakes.map(({ line, message }) => ({ row: Math.max(0, line - 1), column: 0, text: message, type: "error" }));
    session.setAnnotations(rows);
    for (const marker of this.#markers) session.removeMarker(marker);
    this.#markers = rows.map(({ row }) => session.addMarker(new ace.Range(row, 0, row, Infinity), "mistake", "fullLine"));
  }
}

customElements.define("nv-editor", EditorElement);

/** @param {number} line */
export function showLine(line) {
  /** @type {EditorElement | null} */ (document.querySelector("nv-editor"))?.showLine(line);
}
