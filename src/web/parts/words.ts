// muster's own report, as paragraphs and tables. See src/report/text/marked.h.
import { MARK } from "../engine/messages";
import { element } from "./dom";

interface Paragraph {
  ink: string;
  paragraph: string;
}

interface Table {
  align: string;
  headed: boolean;
  table: { cells: string[]; note?: string }[];
}

// muster names the options of its command line, and the page has controls in their place.
const IN_THE_PAGE: [RegExp, string][] = [
  [/^muster: --find .*?: none/, "None"],
  [/^muster: (--(set|vary|games|seed|game|after|given|target) .*?: )?/, ""],
  [/^--link /, "The link "],
  [/^--count /, "The count "],
  [/`muster describe [^`]*` lists/g, "The form of parameters lists"],
  [/`muster describe` shows/, "the form shows"],
  [/--details/g, "“Show everything”"],
  [/(few|[Mm]ore) --games/g, "$1 games"],
  [/--games (plays|looks)/g, "A number in “Games” $1"],
  [/--games\b/g, "“Games”"],
  [/'(\S+)' or '(\S+)', in quotes/, "$1 or $2"],
  [/To see it: muster replay .* --game (\d+).*/, "To see it, choose Replay and game $1."],
];

export function forThePage(words: string): string {
  return IN_THE_PAGE.reduce((text, [option, control]) => text.replace(option, control), words);
}

// How the games stand, which the text draws in characters.
const DRAWN = /^[█·=▒]{10,}$/;
const INKS: Record<string, string> = { "█": "side-a", "·": "going", "▒": "side-b" };

function stackedBar(drawn: string): HTMLElement {
  const parts = (drawn.match(/(.)\1*/g) ?? []).map((run) => {
    const part = element("span", { className: INKS[run.charAt(0)] ?? "" });
    part.style.flex = String(run.length);
    return part;
  });
  return element("td", { className: "bar" }, element("div", {}, ...parts));
}

function paragraphOf({ ink, paragraph }: Paragraph): HTMLElement {
  const words = paragraph.replace(/^\s*[*>] /, "").trim();
  const form = paragraph.startsWith("* ") ? "caveat" : paragraph.startsWith(" ") ? "inset" : "";
  return element("p", { className: `${ink} ${form}` }, forThePage(words));
}

function cellOf(text: string, isHeading: boolean, align: string | undefined): HTMLElement {
  const tag = isHeading ? "th" : "td";
  if (isHeading && text.startsWith("█ won")) return element("th");
  if (DRAWN.test(text)) return stackedBar(text);
  if (!text.startsWith(MARK)) {
    const shape = /[a-z]{3}|=/i.test(text) ? "" : "figure";
    return element(tag, { className: `${align === "r" ? "right" : ""} ${shape}` }, text);
  }
  const [ink, share] = text.slice(1).split(" ");
  const bar = element("span", { className: ink });
  bar.style.width = `${100 * Number(share)}%`;
  return element(tag, { className: "bar" }, bar);
}

// A wide table scrolls by itself, and not the page.
function scrolling(contents: HTMLElement): HTMLElement {
  return element("div", { className: "scrolls" }, contents);
}

function tableOf({ align, headed, table }: Table): HTMLElement {
  const rows = table.flatMap(({ cells, note }, place) => [
    element("tr", {}, ...cells.map((text, i) => cellOf(text, headed && place === 0, align[i]))),
    note && element("tr", { className: "note" }, element("td", { colSpan: cells.length }, note)),
  ]);
  return scrolling(element("table", {}, ...rows));
}

// The parts of the report, which blank lines divide.
export function sectionsOf(lines: string[]): HTMLElement[] {
  const sections: HTMLElement[] = [];
  let section: HTMLElement | null = null;
  let listing: HTMLElement | null = null;
  for (const line of lines) {
    if (!line.trim()) {
      section = listing = null;
      continue;
    }
    if (!section) sections.push((section = element("div", { className: "words" })));
    if (line.startsWith(MARK)) {
      const block = JSON.parse(line.slice(1)) as Paragraph | Table;
      section.append("table" in block ? tableOf(block) : paragraphOf(block));
      listing = null;
    } else {
      if (!listing) section.append(scrolling((listing = element("pre"))));
      listing.append(`${line}\n`);
    }
  }
  return sections;
}
