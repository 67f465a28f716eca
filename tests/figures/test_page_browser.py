"""A report of every kind of file, as headless Chromium shows it."""
import base64
import json
import os
import re
import select
import shutil
import subprocess
import unittest
from unittest import mock

from page_support import AWKWARD, AWKWARD_LUA, HANDS_LUA, MARCH_LUA, PageTest, results_in, texts

DESKTOP, TABLET, PHONE, SMALL_PHONE, PAPER = 1280, 768, 390, 360, 658
LEAST_ON_SCREEN, LEAST_ON_PAPER = 11, 8  # px, of which 8 are 6 pt
A4, LETTER = (8.27, 11.69), (8.5, 11)  # inches
PATIENCE = 60  # seconds
LONG = "Llanfairpwllgwyngyllgogerychwyrndrobwll"
WIDE = {"extends": "macduff-junior-mirror", "title": f"The long road to {LONG}", "params": {
    "map": ["..TT......" * 6] * 12, "game_turns": 30, "a.name": f"{LONG} Rifles",
    "b.name": "Queen's Own Cameron Highlanders"}}
FILES = {
    "run.json": "run awkward.json --games 10",
    "batch.csv": "run heliograph rorkes-drift-1970 --games 50",
    "batch.json": "run wide.json awkward.json simon-1985 --games 10",
    "sweep.json": "sweep wide.json --vary game_turns=1,30 --vary a.orders=all --games 10",
    "grid.json": "sweep heliograph --vary jocks=1..7 --vary watch_turns=4..32:4 --games 500",
    "tune.json": "tune rorkes-drift-1970 --vary zulus=100..260:20 --for resurrections=4,6 "
                 "--games 50",
    "long-tune.json": "tune wide.json --vary game_turns=20,30 --games 20",
    "tall.csv": "sweep heliograph --points points.csv --games 20",
    "compare.json": "compare wide.json --with game_turns=25 --games 20",
    "audit.json": "audit heliograph --set jocks=3 --games 1000",
    "lua.json": "run awkward.lua --games 20",
    "best.json": "best hands.lua --games 200 --tolerance 10%",
    "gains.json": "best hands.lua --side a --games 200 --tolerance 10%",
    "best-play.json": "tune hands.lua --vary luck=0,1 --best-play --games 200 --tolerance 10%",
    "timeline.json": "timeline march.lua --set turns=51 --games 4000",
}
# Each gives the offending text.
SMALL_TEXT = """[...document.querySelectorAll('main *')].filter(e =>
    [...e.childNodes].some(node => node.nodeType == Node.TEXT_NODE && node.data.trim()) &&
    parseFloat(getComputedStyle(e).fontSize) < %d).map(e => e.textContent)"""
OVERFLOWING = """[...document.querySelectorAll('html, main, main *')].filter(e => {
    const box = e.getBoundingClientRect();
    return e.clientWidth && e.scrollWidth > e.clientWidth + 1 || box.left < 0 || box.right > %d;
}).map(e => e.tagName + ': ' + e.textContent.slice(0, 80))"""
# Lays each picture out in the page at the size of its image, where its text can be measured.
SMALL_IN_PICTURES = """[...document.images].flatMap(image => {
    const bytes = Uint8Array.from(atob(image.currentSrc.split(',')[1]), c => c.charCodeAt(0));
    const svg = document.body.appendChild(new DOMParser().parseFromString(
        new TextDecoder().decode(bytes), 'image/svg+xml').documentElement);
    svg.style = `width: ${image.width}px; height: ${image.height}px`;
    const texts = [...svg.querySelectorAll('text')], small = texts.filter(text => {
        const {a, b} = text.getScreenCTM();
        return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b) < %d;
    });
    svg.remove();
    return texts.length ? small.map(text => text.textContent) : ['a picture with no text'];
})"""


class Browser:
    """Speaks the DevTools protocol, which Chromium reads on descriptor 3 and writes on 4."""

    def __init__(self, program, profile):
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                 "--disable-background-networking", "--disable-component-update", "--disable-sync",
                 "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe",
                 f"--user-data-dir={profile}"] + ["--no-sandbox"] * (os.geteuid() == 0)
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.unread, self.events, self.session = b"", [], {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Page.enable")
        self.call("Network.enable")

    def close(self):
        try:
            self.process.communicate(b'{"id": 2, "method": "Browser.close"}\0', PATIENCE)
        finally:
            self.process.kill()

    def receive(self):
        while b"\0" not in self.unread:
            ready = select.select([self.process.stdout], [], [], PATIENCE)[0]
            more = ready and self.process.stdout.read(1 << 20)
            if not more:
                raise AssertionError("Chromium does not answer")
            self.unread += more
        message, _, self.unread = self.unread.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        request = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while "id" not in (reply := self.receive()):
            pass
        if "error" in reply:
            raise AssertionError(reply["error"])
        return reply["result"]

    def heard(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, path, width, media="screen"):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=800,
                  deviceScaleFactor=1, mobile=width <= PHONE)
        self.call("Emulation.setEmulatedMedia", media=media)
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self.heard("Page.loadEventFired"):
            self.receive()

    def value(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        if "exceptionDetails" in reply:
            raise AssertionError(reply["exceptionDetails"])
        return reply["result"].get("value")

    def each(self, selector, expression):
        return self.value(f"[...document.querySelectorAll('{selector}')].map(e => {expression})")


class InChromium(PageTest):
    @classmethod
    def setUpClass(cls):
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        if not program:
            failure = AssertionError if "CI" in os.environ else unittest.SkipTest
            raise failure("there is no chromium on the PATH")
        super().setUpClass()
        cls.browser = Browser(program, cls.folder / "profile")
        cls.addClassCleanup(cls.browser.close)
        (cls.folder / "wide.json").write_text(json.dumps(WIDE))
        (cls.folder / "hands.lua").write_text(HANDS_LUA)
        (cls.folder / "march.lua").write_text(MARCH_LUA)
        (cls.folder / "points.csv").write_text("jocks,watch_turns,ammo_points,victory\n" + "".join(
            f"{1 + row % 7},{row + 1},{row},nco_standing\n" for row in range(30)))
        for name, command in FILES.items():
            cls.play(command, name)
        cls.report(*FILES)
        cls.page = cls.folder / "report.html"

    def test_at_each_width(self):
        browser = self.browser
        for width in DESKTOP, TABLET, PHONE, SMALL_PHONE:
            browser.open(self.page, width)
            browser.each("details", "e.open = true")
            with self.subTest("nothing overflows", width=width):
                self.assertEqual(browser.value(OVERFLOWING % width), [])
            with self.subTest("no text is small", width=width):
                self.assertEqual(browser.value(SMALL_TEXT % LEAST_ON_SCREEN), [])
                self.assertEqual(browser.value(SMALL_IN_PICTURES % LEAST_ON_SCREEN), [])
            with self.subTest("the pictures load", width=width):
                self.assertEqual(browser.each("article", "!!e.querySelector('img')"),
                                 [True] * len(FILES))
                self.assertTrue(all(browser.each("img", "e.naturalWidth > 0 && e.alt != ''")))
            with self.subTest("nothing is fetched", width=width):
                asked = [sent["request"]["url"]
                         for sent in browser.heard("Network.requestWillBeSent")]
                self.assertEqual([url for url in asked if not url.startswith("data:")],
                                 [self.page.as_uri()])
            with self.subTest("no script runs", width=width):
                self.assertEqual(browser.value("document.title"), "Wargame odds")
                self.assertEqual(browser.each("script, [onerror]", "e.outerHTML"), [])
                self.assertIn(AWKWARD["title"], browser.each("h2.title", "e.textContent")[0])

    def test_every_command_gives_the_figures_of_its_part(self):
        self.browser.open(self.page, PHONE)
        copied = self.browser.each("article", """[...e.querySelectorAll('.command')].map(line => {
            getSelection().selectAllChildren(line);
            return getSelection().toString();
        })""")
        self.assertEqual([bool(commands) for commands in copied],
                         [name.endswith(".json") for name in FILES])
        self.assertEqual(sum(copied, []), texts(self.page.read_text(encoding="utf-8"), "command"))
        for name, commands in zip(FILES, copied):
            for command in commands:
                with self.subTest(command):
                    again, shown = self.rerun(command), self.folder / name
                    self.assertEqual(results_in(again), results_in(shown))
                    if command == commands[0]:
                        self.assertEqual(again.read_bytes(), shown.read_bytes())

    def test_a_rules_file_is_folded_away_and_can_be_copied(self):
        self.browser.open(self.page, PHONE)
        self.assertEqual(self.browser.each(".lua", "e.offsetHeight"), [0, 0, 0])
        self.browser.each("details", "e.open = true")
        copied = self.browser.each(
            ".lua", "(getSelection().selectAllChildren(e), getSelection().toString().trim())")
        self.assertEqual(copied, [AWKWARD_LUA.strip(), HANDS_LUA.strip(), MARCH_LUA.strip()])

    def test_the_page_forbids_even_a_script_that_got_in(self):
        spoilt = self.folder / "spoilt.html"
        spoilt.write_bytes(self.page.read_bytes().replace(
            b"<main>", b"<main><script>document.title = 'ran'</script>"))
        self.browser.open(spoilt, DESKTOP)
        self.assertEqual(self.browser.value("[document.scripts.length, document.title]"),
                         [1, "Wargame odds"])

    def test_what_is_folded_on_screen_is_printed(self):
        self.browser.open(self.page, DESKTOP)
        self.assertIn(0, self.browser.each(".fold", "e.offsetHeight"))
        self.browser.open(self.page, PAPER, "print")
        self.assertNotIn(0, self.browser.each(".fold", "e.offsetHeight"))

    def test_an_umpires_table_prints_on_one_sheet(self):
        names = {"timeline.json": "", "tall.json": "rorkes-drift-1970 --games 30000",
                 "huge.json": "march.lua --set turns=45 --set scale=-999999 --games 3000"}
        for name, game in names.items():
            if game:
                self.play(f"timeline {game}", name)
        with mock.patch("muster_figures.page._images", return_value=[]):
            self.report(*names, output="umpire.html")
        self.browser.open(self.folder / "umpire.html", PAPER, "print")
        self.assertEqual(self.browser.value(OVERFLOWING % PAPER), [])
        self.browser.value("document.querySelector('main').replaceChildren("
                           "...document.querySelectorAll('.umpire'))")
        for width, height in A4, LETTER:
            pdf = self.browser.call("Page.printToPDF", paperWidth=width, paperHeight=height)
            sheets = re.findall(rb"/Type /Page\b", base64.b64decode(pdf["data"]))
            self.assertEqual(len(sheets), len(names))

    def test_paper_keeps_a_map_whole_and_a_picture_legible(self):
        browser = self.browser
        browser.open(self.page, PAPER, "print")
        self.assertEqual(browser.value(OVERFLOWING % PAPER), [])
        self.assertEqual(browser.value(SMALL_IN_PICTURES % LEAST_ON_PAPER), [])
        strips = browser.each("#part-4 .lines pre", """[e.textContent.split("\\n"),
            e.offsetTop,
            Math.round(e.offsetHeight / parseFloat(getComputedStyle(e).lineHeight))]""")
        rows, tops, heights = zip(*strips)
        self.assertEqual(list(map("".join, zip(*rows))), WIDE["params"]["map"])
        self.assertEqual((len(set(tops)), set(heights)), (1, {len(WIDE["params"]["map"])}))
