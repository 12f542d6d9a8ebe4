// @ts-check
// The page of `explain` and `trace`: one viewer. The address names the chosen check or step.
"use strict";
{
  /** @type {PairData} */
  const data = JSON.parse(byId("data").textContent ?? "");
  const viewer = new Viewer(data, { moved: (place) => history.replaceState(null, "", `#${place}`) });
  const open = () => viewer.open(location.hash.slice(1));
  addEventListener("hashchange", open);
  open();
}
