// @ts-check
// What every page uses. The files of this folder are plain scripts, so that they can be joined without a bundler.
"use strict";

/** @type {(id: string) => HTMLElement} */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Strings among `children` become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]} */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @type {(label: string, action: () => void, className?: string) => HTMLButtonElement} */
function button(label, action, className = "") {
  return Object.assign(element("button", className, label), { type: "button", onclick: action });
}

/** A message, with what it has in backticks as code. What it has in double quotes is the user's text, and stays as it is.
 * @type {(text: string) => (Node | string)[]} */
function withCode(text) {
  return text.split(/("[^"]*"|`[^`]+`)/).map((piece, index) => (index % 2 === 1 && piece[0] === "`" ? element("code", "", piece.slice(1, -1)) : piece));
}

/** Unlike a disabled button, it keeps the focus.
 * @type {(control: HTMLElement, works: boolean) => void} */
function offer(control, works) {
  control.ariaDisabled = `${!works}`;
}

/** A browser may deny a page its storage. The theme then lasts only as long as the page.
 * @type {(use: (storage: Storage) => void) => void} */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {}
}

/** @type {() => void} */
function switchTheme() {
  const root = document.documentElement.style;
  const isDark = root.colorScheme ? root.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.colorScheme = isDark ? "light" : "dark";
  withStorage((storage) => storage.setItem("whycheck-theme", root.colorScheme));
}

addEventListener("DOMContentLoaded", () => {
  // Not sooner: Chromium now and then gives a local file an empty storage if it asks while it is still being parsed.
  withStorage((storage) => (document.documentElement.style.colorScheme = storage.getItem("whycheck-theme") ?? ""));
  for (const each of document.querySelectorAll(".prose")) each.replaceChildren(...withCode(each.textContent ?? ""));
});
