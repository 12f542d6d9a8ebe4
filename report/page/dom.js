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

/** A message, with what it has in backticks as code.
 * @type {(text: string) => (Node | string)[]} */
function withCode(text) {
  return text.split("`").map((piece, index) => (index % 2 === 1 ? element("code", "", piece) : piece));
}

/** @type {() => void} */
function switchTheme() {
  const root = document.documentElement.style;
  const isDark = root.colorScheme ? root.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.colorScheme = isDark ? "light" : "dark";
}
