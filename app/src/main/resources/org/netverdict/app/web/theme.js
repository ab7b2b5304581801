// Light or dark: the system's choice, until the user makes one.

import { html } from "lit-html";

const dark = matchMedia("(prefers-color-scheme: dark)");

/** @param {boolean} [isDark] */
function setTheme(isDark) {
  document.documentElement.classList.toggle("dark", isDark);
  dispatchEvent(new Event("theme"));
}

setTheme(dark.matches);
dark.onchange = () => setTheme(dark.matches);

export const themeButton = html`<button id="theme" type="button" @click=${() => setTheme()}>Light or dark</button>`;

/** @param {string} tone the name of a colour in page.css */
export const colour = (tone) => getComputedStyle(document.documentElement).getPropertyValue(`--${tone}`).trim();
