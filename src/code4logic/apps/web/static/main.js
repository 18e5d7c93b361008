import * as ask from "./ask.js";
import { byId } from "./dom.js";
import * as exercises from "./exercises.js";
import * as findings from "./findings.js";
import * as library from "./library.js";
import * as revision from "./revision.js";
import * as rows from "./rows.js";
import * as source from "./source.js";
import { resume } from "./store.js";
import * as tests from "./tests.js";
import * as versions from "./versions.js";
import * as vocabulary from "./vocabulary.js";
import * as work from "./work.js";

const PARTS = [library, source, revision, rows, ask, findings, vocabulary, tests, versions];
const narrow = matchMedia("(max-width: 960px)");
let classIsStarted = false;

/** On a wide screen, the question stands beside whichever part is open. */
function route() {
  const inClass = location.hash === "#exercise";
  const tabs = [...byId("tabs").children].filter(
    (tab) => narrow.matches || !tab.matches(".narrow"),
  );
  const open = tabs.find((tab) => tab.hash === location.hash) ?? tabs[0];
  for (const tab of byId("tabs").children) tab.ariaCurrent = tab === open ? "page" : null;
  for (const part of document.querySelectorAll("[data-part]")) {
    part.hidden =
      `#${part.dataset.part}` !== open.hash && (narrow.matches || part.matches(".panel"));
  }
  for (const [view, shown] of Object.entries({ policy: !inClass, class: inClass })) {
    byId(`${view}-view`).hidden = !shown;
    byId(`to-${view}`).ariaCurrent = shown ? "page" : null;
  }
  byId("skip").hidden = inClass || narrow.matches;
  if (inClass && !classIsStarted) exercises.start();
  classIsStarted ||= inClass;
  work.refresh();
}

const returning = resume();
for (const part of PARTS) {
  part.start?.();
  work.onChange(part.render);
}
byId("skip").onclick = () => byId("case").focus();
addEventListener("hashchange", route);
narrow.onchange = route;
route();
if (returning) work.load();
else library.openExample();
