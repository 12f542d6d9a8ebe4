// @ts-check
// Filters a list of findings by rule and by file.
"use strict";
{
  const findings = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".finding"))];
  const totals = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#totals button"))];
  const file = /** @type {HTMLInputElement} */ (byId("file-filter"));
  const filter = () => {
    const rules = totals.filter((total) => total.ariaPressed === "true").map((total) => total.dataset.rule);
    for (const each of findings)
      each.hidden = (rules.length > 0 && !rules.includes(each.dataset.rule)) || !each.dataset.file?.includes(file.value.trim());
    byId("shown").textContent = `${findings.filter((each) => !each.hidden).length} of ${findings.length} shown`;
  };
  for (const total of totals) {
    total.onclick = () => {
      total.ariaPressed = `${total.ariaPressed !== "true"}`;
      filter();
    };
  }
  file.oninput = filter;
  filter();
}
