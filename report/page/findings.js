// @ts-check
// Filters a list of findings by rule and by file. The filters are in the query of the address, as in `?rule=mid-token&file=arm`.
"use strict";
{
  const findings = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".finding"))];
  const totals = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#totals button"))];
  const file = /** @type {HTMLInputElement} */ (byId("file-filter"));
  const isPressed = (/** @type {HTMLElement} */ total) => total.ariaPressed === "true";
  const chosenRules = () => totals.filter(isPressed).map((total) => total.dataset.rule ?? "");

  const filter = () => {
    const rules = chosenRules();
    const inFile = new Set(findings.filter((each) => each.dataset.file?.toLowerCase().includes(file.value.trim().toLowerCase())));
    for (const each of findings) each.hidden = !inFile.has(each) || (rules.length > 0 && !rules.includes(each.dataset.rule ?? ""));
    for (const total of totals) total.lastElementChild?.replaceChildren(`${[...inFile].filter((each) => each.dataset.rule === total.dataset.rule).length}`);
    byId("shown").textContent = `${findings.filter((each) => !each.hidden).length} of ${findings.length} shown`;
  };
  const writeAddress = () => {
    const query = new URLSearchParams([...chosenRules().map((rule) => ["rule", rule]), ...(file.value ? [["file", file.value]] : [])]);
    history.replaceState(null, "", Object.assign(new URL(location.href), { search: `${query}` }));
    filter();
  };
  const readAddress = () => {
    const query = new URLSearchParams(location.search);
    file.value = query.get("file") ?? "";
    for (const total of totals) total.ariaPressed = `${query.has("rule", total.dataset.rule)}`;
    filter();
  };

  for (const total of totals) {
    total.onclick = () => {
      total.ariaPressed = `${!isPressed(total)}`;
      writeAddress();
    };
  }
  file.oninput = writeAddress;
  addEventListener("popstate", readAddress);
  readAddress();
}
