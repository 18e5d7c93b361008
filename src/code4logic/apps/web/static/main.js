import * as claims from "./claims.js";
import { byId, trouble } from "./dom.js";
import * as exercise from "./exercise.js";
import * as findings from "./findings.js";
import * as rows from "./rows.js";
import * as source from "./source.js";
import { firstVisit, followOtherTabs, save } from "./store.js";
import * as work from "./work.js";

function render() {
  for (const part of [source, rows, claims, findings]) part.render();
}

function route() {
  const view = location.hash === "#exercise" ? "exercise" : "document";
  for (const link of document.querySelectorAll("nav a")) {
    const shown = link.hash === `#${view}`;
    link.ariaCurrent = shown ? "page" : null;
    byId(`${link.hash.slice(1)}-view`).hidden = !shown;
  }
  if (view === "exercise") exercise.render();
}

// A refusal that no part of the page shows in its own place is shown at the top.
addEventListener("unhandledrejection", (event) => {
  trouble(event.reason.message);
  event.preventDefault();
});
addEventListener("hashchange", route);
byId("trouble-close").onclick = () => trouble("");
byId("logic").onchange = ({ target }) => {
  save({ logic: target.value });
  render();
};
followOtherTabs(() => {
  route();
  work.restore();
});

for (const part of [source, claims, exercise]) part.start();
work.onChange(render);
source.render();
route();
if (firstVisit) source.loadExample();
else work.restore();
