// @ts-check
// The page of `run`: an index, and the viewer for one failing FileCheck call at a time. The address `#view-3/line-7` names
// check line 7 of the third such call.
"use strict";
{
  const views = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("script.view"))];
  // A narrow list cuts its entries at the end, so the file's own name comes before its folder.
  const nameOf = (/** @type {HTMLElement} */ view) => view.dataset.name?.replace(/^(.*)\/([^/]+)$/, "$2 in $1");
  const list = element("select", "", ...views.map((view, index) => new Option(`${index + 1}/${views.length} ${nameOf(view)}`)));
  /** @type {(index: number) => void} */
  const goTo = (index) => {
    if (views[index]) location.hash = `view-${index + 1}`;
  };
  const previous = button("‹ Test", () => goTo(list.selectedIndex - 1));
  const next = button("Next test ›", () => goTo(list.selectedIndex + 1));
  Object.assign(list, { id: "tests", ariaLabel: "Failing tests", onchange: () => goTo(list.selectedIndex) });
  byId("viewer-bar").append(Object.assign(element("a", "", "← All failures"), { href: "#list" }), previous, next, list);
  byId("viewer-bar").hidden = false;

  const headings = [...document.querySelectorAll("#index > h2")];
  const contents = headings.map((heading, index) => Object.assign(element("a", "", heading.textContent ?? ""), { href: `#${heading.id = `part-${index + 1}`}` }));
  if (contents.length > 2) document.querySelector("#index > h1")?.after(Object.assign(element("nav", "", ...contents), { id: "contents", ariaLabel: "Contents" }));

  /** The link by which the list was left, and how far down the window it was.
   * @type {{link: HTMLElement, top: number} | null} */
  let exit = null;
  byId("index").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.matches("a[href^='#view-']")) exit = { link: target, top: target.getBoundingClientRect().top };
  });

  const returnToList = () => {
    const link = exit?.link ?? document.querySelector(`#failures a[href='#view-${list.selectedIndex + 1}']`) ?? byId("failures");
    scrollBy(0, link.getBoundingClientRect().top - (exit?.top ?? innerHeight / 3));
    /** @type {HTMLElement} */ (link).focus({ preventScroll: true });
  };

  const route = () => {
    const [, number, place = ""] = /^#view-(\d+)(?:\/(.*))?$/.exec(location.hash) ?? [];
    const index = Number(number) - 1;
    const view = views[index];
    const wasAway = byId("index").hidden;
    byId("index").hidden = view !== undefined;
    byId("viewer").hidden = view === undefined;
    if (!view) return wasAway ? returnToList() : document.getElementById(location.hash.slice(1))?.scrollIntoView();
    list.selectedIndex = index;
    /** @type {(by: number) => boolean} */
    const has = (by) => views[index + by] !== undefined;
    offer(previous, has(-1));
    offer(next, has(1));
    new Viewer(JSON.parse(view.textContent ?? ""), {
      moved: (shown) => history.replaceState(null, "", `#view-${number}/${shown}`),
      neighbours: { has, open: (by) => goTo(index + by) },
    }).open(place);
  };
  addEventListener("hashchange", route);
  route();
}
