"""In every kind of picture, wide and narrow, no words overlap, leave the sheet or are too small."""
import itertools
import unittest

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from plotting import draw, play, scratch, words_on

PHONE, LEAST_PIXELS = 340, 11
PAGE_INCHES = 9.3  # the height of Letter paper within its margins, less a heading
SWEEP = "sweep heliograph --games 100 --vary"
TUNE = "tune heliograph --games 300 --vary"
MIRROR = "macduff-junior-mirror --games 40"
AUDIT = "audit rorkes-drift-2002 --games 50"


def every_kind():
    points = scratch("csv", "jocks,garbled,shield_chance\n" + "".join(
        f"{1 + row * 5 % 9},{('table', 'never')[row % 2]},{row / 50}\n" for row in range(50)))
    return [
        "run rorkes-drift-1970 --games 200 --set zulus=300 --set resurrections=2",
        "run heliograph macduff-junior-mirror simon-1985 --games 50",
        f"{SWEEP} jocks=1..7", f"{SWEEP} victory=all", f"{SWEEP} victory=all --vary garbled=all",
        f"{SWEEP} jocks=1..4 --vary watch_turns=8,16 --vary victory=all",
        f"{SWEEP} jocks=1..9 --vary watch_turns=4..28:4",
        f"sweep heliograph --games 20 --points {points}",
        f"sweep {MIRROR} --vary game_turns=1..9:2",
        f"sweep {MIRROR} --vary a.orders=all --vary b.orders=all",
        f"{TUNE} jocks=1..8 --where turns<=15.5", f"{TUNE} jocks=1..3 --vary victory=all",
        f"{TUNE} watch_turns=8..60 --for jocks=2..7", f"{TUNE} jocks=1..8 --for victory=all",
        "tune rorkes-drift-1970 --games 100 --vary zulus=20..5000 --tolerance 5%",
        "compare simon-1985 --games 50 --with tactics.british.action=shooter", AUDIT,
        "timeline simon-1985 --games 300", "timeline macduff-junior --games 600 --after 5",
        "timeline heliograph --games 300 --vary jocks=2..6",
        "timeline heliograph rorkes-drift-1970 --games 300", "replay heliograph --odds --games 500",
        "dice 2d6+1 vs d12", "dice 200d6*100 vs 2d{1,2,3,4,5,6,7,8,9,10,9999}"]


def words_of(figure):
    """Each text that is really drawn, with its box."""
    found, renderer = [], FigureCanvasAgg(figure).get_renderer()
    hidden = set()
    for axis in (axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)):
        shown = axis._update_ticks()
        hidden.update(label for tick in axis.majorTicks + axis.minorTicks if tick not in shown
                      for label in (tick.label1, tick.label2))
    figure.draw_without_rendering()
    for text in figure.findobj(Text):
        if text.get_visible() and text.get_text().strip() and text not in hidden:
            found.append((text, text.get_window_extent(renderer).padded(-1)))
    return found


def faults_of(figure, narrow):
    words = words_of(figure)
    pixels = PHONE / (72 * figure.get_figwidth())
    for text, box in words:
        if not (figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max)):
            yield "off the sheet", text.get_text()
        if narrow and text.get_size() * pixels < LEAST_PIXELS:
            yield "too small", text.get_text()
        if narrow and "…" in text.get_text():
            yield "cut short", text.get_text()
    for (one, box), (other, other_box) in itertools.combinations(words, 2):
        if box.overlaps(other_box):
            yield "overlap", one.get_text(), other.get_text()


class Legibility(unittest.TestCase):
    def test_every_kind(self):
        for line, narrow in itertools.product(every_kind(), (False, True)):
            with self.subTest(line, narrow=narrow):
                figure = draw(play(line), narrow=narrow).figure
                self.assertEqual(list(faults_of(figure, narrow)), [])

    def test_a_long_audit_fits_a_printed_page(self):
        picture = draw(play(AUDIT))
        self.assertIn("lesser parameters", words_on(picture))
        self.assertLess(picture.figure.get_figheight(), PAGE_INCHES)
