"""A report of every kind of file, as headless Chromium shows it."""
import json
import os
import select
import shutil
import subprocess
import unittest

from page_support import AWKWARD, PageTest

DESKTOP, PHONE, PAPER = 1280, 360, 660
PATIENCE = 60  # seconds
FILES = {
    "run.json": "run awkward.json --games 10",
    "batch.csv": "run heliograph rorkes-drift-1970 --games 50",
    "sweep.json": "sweep heliograph --vary jocks=1..4 --vary victory=all --games 50",
    "tune.json": "tune rorkes-drift-1970 --vary resurrections=4..7 --for zulus=20,160 --games 50",
    "compare.json": "compare heliograph --with jocks=3 --games 200",
    "audit.json": "audit heliograph --games 50",
}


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
                  deviceScaleFactor=1, mobile=width == PHONE)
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
        for name, command in FILES.items():
            cls.play(command, name)
        cls.report(*FILES)
        cls.page = cls.folder / "report.html"

    def test_at_each_width(self):
        browser = self.browser
        for width in DESKTOP, PHONE:
            browser.open(self.page, width)
            browser.each("details", "e.open = true")
            with self.subTest("nothing overflows", width=width):
                self.assertLessEqual(browser.value("document.documentElement.scrollWidth"), width)
                # Only the first part, with its very long names, may need a table to scroll.
                self.assertEqual(set(browser.each("article + article .scroll[role]",
                                                  "e.scrollWidth - e.clientWidth")), {0})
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
                self.assertEqual(browser.each("h2.title", "e.textContent")[0], AWKWARD["title"])

    def test_a_picture_fits_a_phone_until_it_is_enlarged(self):
        self.browser.open(self.page, PHONE)
        self.assertEqual(set(self.browser.each("img", "e.width")), {PHONE})
        self.browser.each("figure summary", "e.click()")
        self.assertGreater(min(self.browser.each("img", "e.width")), 2 * PHONE)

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
        self.assertLessEqual(self.browser.value("document.documentElement.scrollWidth"), PAPER)
