// Starts the program, and connects the page to it.
import { Clerk, Engine, jsonOf, unpackProgram } from "./engine/engine";
import type { Catalogue, Help } from "./model/form";
import { followLink, STORED_AS, storedWork, type Work } from "./model/work";
import { Page } from "./page";
import { busyUntil } from "./parts/busy";
import { byId, element, fill, showDialog } from "./parts/dom";
import { drawTools, open } from "./parts/tools";

// The question then leaves the address, so that a reload keeps what is done to it afterwards.
// Returns whether there was a question.
async function takeLink(work: Work): Promise<boolean> {
  const packed = location.hash.slice(1);
  if (!packed) return false;
  history.replaceState(null, "", location.href.replace(/#.*/, ""));
  try {
    await followLink(work, packed);
    return true;
  } catch {
    const reason = "It is damaged, or from a later muster. Was it cut short in the mail?";
    showDialog("This link cannot be read", element("p", {}, reason));
    return false;
  }
}

function listen(page: Page): void {
  const scenario = byId("scenario") as HTMLSelectElement;
  scenario.onchange = () => page.choose(scenario.value);
  byId("question").onsubmit = async (event) => {
    event.preventDefault();
    await page.ask();
  };
  onhashchange = () =>
    busyUntil(takeLink(page.work).then((isLinked) => (isLinked ? page.reload(true) : undefined)));
  onstorage = async ({ key, newValue }) => {
    if (key === STORED_AS && newValue) await page.followOtherTab();
  };
  onkeydown = ({ key }) => {
    if (key === "Escape" && !document.querySelector("dialog")) page.player.stop();
  };
  byId("to-parameters").onclick = () => {
    byId("parameters").focus({ preventScroll: true });
    byId("parameters").scrollIntoView();
  };
  ondragover = (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  ondrop = async (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    await busyUntil(open(page, [...event.dataTransfer.files]));
  };
  let width = innerWidth;
  onresize = () => {
    if (innerWidth !== width) page.player.draw();
    width = innerWidth;
  };
}

async function start(): Promise<void> {
  const program = await unpackProgram(byId("engine").textContent);
  const [clerk, engine] = [new Clerk(new Engine(program)), new Engine(program)];
  const work = storedWork();
  const [help, list, isLinked] = await Promise.all([
    clerk.run(["__help"]),
    clerk.run(["list", "--format", "json"]),
    takeLink(work),
  ]);
  if (help.status !== 0) throw new Error(help.errors.join("\n"));
  const page = new Page(work, jsonOf(list) as Catalogue, jsonOf(help) as Help, clerk, engine);
  byId("version").textContent = (jsonOf(help) as Help).version;
  drawTools(byId("tools"), page);
  listen(page);
  await page.reload(isLinked);
}

start().catch((error: unknown) => {
  const words = `muster could not start. It needs a browser of 2023 or later.\n${String(error)}`;
  fill(byId("trouble"), element("pre", { className: "trouble" }, words));
});
