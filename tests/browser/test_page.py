"""The page in a real browser. tests/page.bats runs this, in an empty folder."""

import itertools
import os
import subprocess
import unittest
from pathlib import Path
from urllib.parse import quote

from selenium.webdriver.common.keys import Keys

import pages
from browser import Browser, wait_for
from pages import MARKUP, read

HERE = Path.cwd()


def setUpModule():
    global browser, report, page
    report = pages.playlists(HERE)
    page = pages.mailed(report)
    browser = Browser(HERE)
    unittest.addModuleCleanup(browser.driver.quit)


def item(name):
    return "item=" + quote(name, safe="")


def rows_of(table, column, name):
    return [row for row in read(report / table) if row[column] == name]


def shot():
    """The camera, once the address has it."""
    address = wait_for(lambda: browser.ask("new URLSearchParams(location.hash.slice(1)).get('at')"))
    return [float(number) for number in address.split(",")]


def colours():
    return browser.ask("document.querySelector('canvas').toDataURL()")


class PageTest(unittest.TestCase):
    def tearDown(self):
        self.assertEqual(browser.errors(), [])

    def assert_selected(self, name):
        self.assertEqual(browser.text("#name"), name)
        self.assertEqual(browser.ask("document.getElementById('query').value"), name)
        self.assertTrue(browser.driver.title.startswith(name + " · "))
        self.assertIn(name, browser.names())
        self.assertIn(name + " selected", browser.ask("document.querySelector('canvas').ariaLabel"))


class Map(PageTest):
    def assert_apart(self, names):
        for a, b in itertools.combinations(names.values(), 2):
            across = abs(a["x"] - b["x"]) >= (a["width"] + b["width"]) / 2
            self.assertTrue(across or abs(a["y"] - b["y"]) >= 12, (a, b))

    def test_the_wheel_brings_out_lesser_names_and_none_overlap(self):
        browser.open(page)
        far = browser.names()
        self.assertLessEqual({"Rock", "R&B", "Jazz"}, set(far))
        self.assert_apart(far)
        browser.mouse("mouseWheel", far["Jazz"]["x"], far["Jazz"]["y"], deltaX=0, deltaY=-500)
        self.assertGreater(shot()[2], 3)
        near = browser.names()
        self.assertGreater(len([name for name in set(near) - set(far) if "Jazz act" in name]), 3)
        self.assert_apart(near)

    def test_dragging_pans_and_a_reload_keeps_the_place(self):
        browser.open(page)
        browser.drag((400, 300), (420, 330), (440, 360))
        x, y, zoom = shot()
        self.assertTrue(x < 0.5 < y and zoom == 1)
        names = browser.names()
        browser.reload()
        self.assertEqual(browser.names().keys(), names.keys())
        self.assertEqual(browser.text("#name"), "")

    def test_a_click_selects_everywhere_with_lines_to_the_neighbours(self):
        browser.open(page, item("AC/DC"))
        self.assert_selected("AC/DC")
        self.assertEqual(browser.ask("frame.lines"), len(rows_of("nearest.tsv", "item", "AC/DC")))
        name, place = next(pair for pair in browser.names().items() if " act " in pair[0])
        browser.drag((place["x"], place["y"]))
        self.assert_selected(name)
        browser.back()
        self.assert_selected("AC/DC")

    def test_it_is_coloured_by_any_category(self):
        browser.open(page)
        by_label = colours()
        browser.ask("document.getElementById('colouring').focus()")
        browser.press("Jazz")
        self.assertEqual(browser.text("#name"), "Jazz")
        self.assertNotEqual(colours(), by_label)
        self.assertIn("Miles Davis", browser.names())
        self.assertNotIn("AC/DC", browser.names())

    def test_keys_do_all_that_the_mouse_does(self):
        browser.open(page)
        browser.press("/", Keys.TAB)
        self.assertEqual(browser.ask("document.activeElement.tagName"), "CANVAS")
        browser.press("+")
        self.assertEqual(shot(), [0.5, 0.5, 1.6])
        browser.press(Keys.ARROW_RIGHT)
        wait_for(lambda: shot()[0] > 0.5)
        browser.press(Keys.ENTER)
        self.assertIn("item=", browser.driver.current_url)
        browser.press(Keys.ESCAPE, "0")
        self.assertEqual((browser.text("#name"), shot()), ("", [0.5, 0.5, 1]))

    def test_fingers_tap_pinch_and_pan(self):
        browser.open(page, item("AC/DC") + "&at=0.5,0.5,1", phone=True)
        jazz = browser.names()["Jazz"]
        browser.touch([(jazz["x"], jazz["y"])])
        wait_for(lambda: browser.text("#name") == "Jazz")
        browser.touch(*([(160 - gap, 200), (160 + gap, 200)] for gap in range(20, 81, 10)))
        self.assertGreater(shot()[2], 2)
        x = shot()[0]
        browser.touch([(200, 200)], [(170, 200)], [(120, 200)])
        wait_for(lambda: shot()[0] > x)


class Details(PageTest):
    def test_an_item_has_the_tables_values_intervals_neighbours_and_reasons(self):
        browser.open(page, item("+44"))
        [values] = rows_of("membership.tsv", "item", "+44")
        [bounds] = [
            row
            for row in rows_of("membership-intervals.tsv", "item", "+44")
            if row["category"] == "R&B"
        ]
        name, *shown = browser.texts("#bars tbody tr:first-child td")
        self.assertEqual(name, "R&B")
        for text, value in zip(shown, (values["R&B"], bounds["low"], bounds["high"]), strict=True):
            self.assertAlmostEqual(float(text), float(value), delta=0.0051)
        self.assertIn("rough guide", browser.text("#bars"))
        self.assertNotIn("95%", browser.text("#bars"))
        self.assertIn("is R&B, at " + shown[0], browser.text(".finding"))

        for title, table, key, column in (
            ("Nearest", "nearest.tsv", "item", "neighbour"),
            ("Why R&B?", "reasons.tsv", "explained", "item"),
        ):
            rows, cells = rows_of(table, key, "+44"), f"table[aria-label='{title}'] td"
            self.assertEqual(browser.texts(cells + " a"), [row[column] for row in rows])
            self.assertEqual(browser.texts(cells + ":last-child"), [row["lists"] for row in rows])

    def test_a_category_has_its_whole_ranking_relations_and_bridges(self):
        browser.open(page)
        browser.click("#panel a", "Rock")
        browser.click("#ranking .controls button", "Show all")
        values = {row["item"]: float(row["Rock"]) for row in read(report / "membership.tsv")}
        ranked = [values[name] for name in browser.texts("#ranking td a")]
        self.assertEqual(len(ranked), len(values))
        self.assertTrue(all(a >= b - 1e-4 for a, b in itertools.pairwise(ranked)))
        bridges = [r for r in read(report / "bridges.tsv") if "Rock" in (r["label"], r["category"])]
        while browser.texts(more := "#panel section:last-child .controls button"):
            browser.click(more)
        shown = browser.texts("table[aria-label=Bridges] td:first-child a")
        self.assertEqual(shown, [row["item"] for row in bridges])
        self.assertTrue(shown)

        browser.click("a[aria-label='Plot against R&B']")
        self.assertEqual(browser.text("#name"), "Rock and R&B")
        self.assertLessEqual({"Rock", "R&B", "0"}, set(browser.names()))
        [related] = rows_of("correlation.tsv", "category", "Rock")
        self.assertEqual(browser.text("#facts"), f"Correlation {float(related['R&B']):.2f}")
        browser.click("#panel td a")
        self.assertIn("versus=R%26B", browser.driver.current_url)

    def test_a_category_that_is_not_predicted_says_so_and_has_no_core(self):
        browser.open(page, "category=Noise")
        self.assertIn("no better than chance", browser.text("#panel .callout"))
        core = browser.section("Core")
        self.assertEqual(sorted(browser.texts(core + " .cards h3")), ["Jazz", "R&B", "Rock"])
        self.assertIn("Noise has no core", browser.text(core))

    def test_names_stay_text(self):
        browser.open(page, item(MARKUP))
        self.assertEqual(browser.text("#name"), MARKUP)
        self.assertEqual(browser.search("onerror"), [MARKUP])
        self.assertEqual(browser.ask("document.querySelectorAll('img[src=x]').length"), 0)


class Search(PageTest):
    def test_it_forgives_and_ranks(self):
        browser.open(page)
        for typed, first in {
            "guns n’ roses": "Guns N' Roses",
            "guns and roses": "Guns N' Roses",
            "acdc": "AC/DC",
            "BEYONCE": "Beyoncé",
            "earth wind and fire": "Earth, Wind & Fire",
            "beatles": "The Beatles",
            "the beetles": "The Beatles",
            "the matrix": "Matrix, The (1999)",
            "ray chalres": "Ray Charles",
            "charles ray": "Ray Charles",
            "ray": "Ray",
            "miles": "Miles Davis",
            "miles davies": "Miles Davies",
            "jazz": "Jazz",
        }.items():
            self.assertEqual(browser.search(typed)[:1], [first], typed)
        self.assertEqual(browser.search("zzzz"), [])
        self.assertEqual(browser.text(".popup"), "No name matches.")

    def test_a_choice_survives_reload_and_back(self):
        browser.open(page)
        browser.search("miles")
        browser.press(Keys.ARROW_DOWN, Keys.ENTER)
        self.assert_selected("Miles Davies")
        browser.reload()
        self.assert_selected("Miles Davies")
        browser.search("beyo")
        browser.click("#matches li")
        self.assert_selected("Beyoncé")
        browser.search("something else")
        browser.press(Keys.ESCAPE)
        self.assert_selected("Beyoncé")
        browser.click("nav a", "Bridges")
        self.assertTrue(browser.driver.title.startswith("Bridges · "))
        browser.back()
        browser.back()
        self.assert_selected("Miles Davies")

    def test_a_link_to_an_unknown_item_says_so(self):
        browser.open(page, item("Ray Charle"))
        self.assertIn("nothing named “Ray Charle”", browser.text("#panel"))
        self.assertEqual(browser.ask("frame.lines"), 0)
        browser.click("#panel .chips a")
        self.assert_selected("Ray Charles")


class Tables(PageTest):
    def test_sorting_sees_the_rows_that_do_not_show(self):
        rows = [("item", "n"), *((f"i{n}", n % 29) for n in range(1, 31)), ("none", "NA")]
        browser.open(pages.outlined(HERE / "sorted", "@table t.tsv rows=2", t=rows))
        self.assertEqual(browser.texts("tbody tr"), ["i1 1", "i2 2"])
        browser.click("th button", "n")
        self.assertEqual(browser.texts("tbody tr"), ["i28 28", "i27 27"])
        browser.press(Keys.ENTER)
        self.assertEqual(browser.texts("tbody tr"), ["i29 0", "i1 1"])
        browser.click("figcaption button", "Show all")
        self.assertEqual(browser.texts("tbody tr")[-2:], ["i28 28", "none NA"])
        self.assertEqual(len(read(browser.download("button.download"))), 31)

    def test_downloads_keep_names_as_text_and_numbers_as_numbers(self):
        names = ["=LOVE", "+44", "-1", "@x", "007", "4:44", 'a "b", c', "Beyoncé", "311"]
        rows = [("item", "=x", "label"), *((name, -0.5, "a|b|c|d|e") for name in names)]
        outline = "@table t.tsv\n@files t.tsv"
        browser.open(pages.outlined(HERE / "saved", outline, t=rows))
        guarded = ["'" + name for name in names[:6]] + names[6:]
        for link, labels in (("button.download", "a, b, c, d, e"), (".files a", "a|b|c|d|e")):
            saved = browser.download(link)
            self.assertTrue(saved.read_bytes().startswith(b"\xef\xbb\xbf"))
            wanted = [{"item": name, "'=x": "-0.5", "label": labels} for name in guarded]
            self.assertEqual(read(saved), wanted)

    def test_the_mailed_page_holds_every_table_and_figure(self):
        browser.open(page, "category=Jazz")
        tables = sorted(path.stem + ".csv" for path in report.glob("*.tsv"))
        self.assertEqual(sorted(browser.texts(".files .download")), tables)
        saved = read(browser.download(".files a", "affinity.csv"))
        exact = read(report / "affinity.tsv")
        self.assertEqual([row["Jazz"] for row in saved], [row["Jazz"] for row in exact])
        self.assertEqual(len(read(browser.download("#ranking .download"))), len(exact))

        images = browser.ask("[...document.images].map((img) => [img.naturalWidth, img.alt])")
        self.assertEqual(len(images), len(list(report.glob("*.svg"))))
        self.assertTrue(all(width and " " in alt and ".svg" not in alt for width, alt in images))
        figure = browser.download("a[href='map.svg']")
        self.assertEqual(figure.read_bytes(), (report / "map.svg").read_bytes())


class Media(PageTest):
    def test_a_phone_hides_no_column_and_shrinks_no_figure_past_reading(self):
        browser.open(page, item("+44"), phone=True)
        self.assertLessEqual(browser.ask("document.documentElement.scrollWidth"), 360)
        cells = "[...document.querySelectorAll('td')]"
        self.assertLess(
            max(browser.ask(cells + ".map((td) => td.getBoundingClientRect().right)")), 360
        )
        shares = browser.ask("[...document.images].map((img) => img.width / img.naturalWidth)")
        self.assertGreater(min(shares), 0.9)

    def test_dark_mode_reaches_the_map(self):
        corner = "[...document.querySelector('canvas').getContext('2d').getImageData(0,0,1,1).data]"
        browser.open(page, dark=True)
        self.assertLess(max(browser.ask(corner)[:3]), 60)
        browser.open(page)
        self.assertGreater(min(browser.ask(corner)[:3]), 240)

    def test_paper_gets_every_row_and_column(self):
        long = [("item", "n"), *((f"row{n}x", n) for n in range(150))]
        wide = [[f"{start}{n}x" for n in range(30)] for start in ("title", "cell")]
        outline = "@table long.tsv rows=150\n@table wide.tsv\n@table long.tsv group=n groups=40"
        browser.open(pages.outlined(HERE / "paper", outline, long=long, wide=wide))
        printed = browser.printed()
        for n in range(150):
            self.assertEqual(printed.count(f"row{n}x"), 2 if n < 40 else 1, n)
        self.assertEqual([cell for cell in wide[1] if cell not in printed], [])

    def test_every_control_has_a_name_for_screen_readers(self):
        browser.open(page, "category=Rock")
        controls = {"button", "link", "combobox", "image", "application"}
        nodes = browser.tell("Accessibility.getFullAXTree")["nodes"]
        named = [n["name"]["value"] for n in nodes if n.get("role", {}).get("value") in controls]
        self.assertGreater(len(named), 50)
        self.assertTrue(all(named))
        browser.click("#ranking td a")
        self.assertEqual(browser.ask("document.activeElement.id"), "name")
        self.assertEqual(browser.text("#explorer > .unseen"), "Showing " + browser.text("#name"))


class Outlines(PageTest):
    def test_a_search_box_needs_no_map(self):
        browser.open(
            pages.outlined(
                HERE / "plain",
                "@search m.tsv neighbours=n.tsv facts=f.tsv | Score\n@table f.tsv",
                m=[("item", "R&B", "<i>"), ("a", 99.97, -12.5), ("b", "NA", 3)],
                n=[("item", "neighbour"), ("a", "b")],
                f=[("item", "label", "year"), ("a", "R&B|Pop", 1999), ("b", "", "NA")],
            )
        )
        browser.click("figure td a", "a")
        self.assertEqual(browser.text("#facts"), "R&B, Pop year 1999")
        self.assertEqual(browser.texts("#bars tbody tr"), ["R&B 99.97", "<i> -12.50"])
        browser.click("table[aria-label=Nearest] a", "b")
        self.assertEqual(browser.texts("#bars tbody tr"), ["<i> 3.00", "R&B NA"])
        self.assertEqual(browser.texts("canvas"), [])

    def test_past_50000_items_it_holds_the_best_known_and_says_so(self):
        numbers = range(1, 50_101)
        browser.open(
            pages.outlined(
                HERE / "large",
                "@search m.tsv facts=f.tsv neighbours=n.tsv\n@map xy.tsv",
                m=[("item", "x"), *((f"i{n}", n % 7) for n in numbers)],
                f=[("item", "lists"), *((f"i{n}", n) for n in numbers)],
                n=[("item", "neighbour"), ("i5", "i6"), ("i101", "i5"), ("i101", "i102")],
                xy=[("item", "x", "y"), *((f"i{n}", n % 223, n // 223) for n in numbers)],
            ),
            "item=i101",
        )
        self.assertIn("the 50,000 best-known of 50,100 items", browser.text("#explorer + p"))
        self.assert_selected("i101")
        self.assertEqual(browser.texts("table[aria-label=Nearest] td"), ["i5", "i102"])
        self.assertEqual(browser.texts("table[aria-label=Nearest] a"), ["i102"])
        self.assertNotIn("i100", browser.search("i100"))


@unittest.skipUnless(os.environ.get("KINDRED_DATA"), "KINDRED_DATA is not set")
class RealData(PageTest):
    def test_tunes_have_the_map_and_the_search(self):
        book = Path(os.environ["KINDRED_DATA"], "tunes", "ryans.abc")
        subprocess.run(["kin-tunes", "-q", "-o", "tunes", book], check=True)
        browser.open(pages.mailed(HERE / "tunes"))
        self.assertLessEqual({"major", "minor"}, set(browser.names()))
        browser.search("irish washwomen")
        browser.press(Keys.ENTER)
        self.assert_selected("Irish Wash-Woman -- Jig")
        self.assertEqual(browser.ask("frame.lines"), 5)
