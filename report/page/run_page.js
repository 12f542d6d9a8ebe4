// @ts-check
// The page of `run`: an index, and the viewer for one failing FileCheck call at a time. The address `#view-3/line-7` names
// check line 7 of the third such call.
"use strict";
{
  const views = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("script.view"))];
  const list = element("select", "", ...views.map((view, index) => new Option(`${index + 1} of ${views.length}: ${view.dataset.name}`)));
  /** @type {(index: number) => void} */
  const goTo = (index) => {
    if (views[index]) location.hash = `view-${index + 1}`;
  };
  const indexLink = element("a", "", "← All failures");
  const previous = button("‹ Test", () => goTo(list.selectedIndex - 1));
  const next = button("Next test ›", () => goTo(list.selectedIndex + 1));
  Object.assign(list, { id: "tests", ariaLabel: "Failing tests", onchange: () => goTo(list.selectedIndex) });
  byId("viewer-bar").append(indexLink, previous, list, next);
  byId("viewer-bar").hidden = false;

  const route = () => {
    const [, number, place = ""] = /^#view-(\d+)(?:\/(.*))?$/.exec(location.hash) ?? [];
    const index = Number(number) - 1;
    const view = views[index];
    byId("index").hidden = view !== undefined;
    byId("viewer").hidden = view === undefined;
    if (!view) return document.getElementById(location.hash.slice(1))?.scrollIntoView();
    list.selectedIndex = index;
    indexLink.href = `#${view.dataset.section}`;
    previous.disabled = index === 0;
    next.disabled = index === views.length - 1;
    new Viewer(JSON.parse(view.textContent ?? ""), {
      moved: (shown) => history.replaceState(null, "", `#view-${number}/${shown}`),
      ranOut: (by) => goTo(index + by),
    }).open(place);
  };
  addEventListener("hashchange", route);
  route();
}
