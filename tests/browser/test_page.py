"""Search, tables and downloads, on a screen, a phone and paper."""

import re
from pathlib import Path

from selenium.webdriver.common.keys import Keys

import pages
from case import HERE, PageTest, browser, item, page, part, report, rows_of
from pages import read


class Search(PageTest):
    def test_it_finds_the_names_that_the_filters_find(self):
        rows = read(Path(__file__).with_name("names.tsv"))
        m = [("item", "x"), *((name, 1) for name in dict.fromkeys(row["name"] for row in rows))]
        browser.open(pages.outlined(HERE / "names", "@search m.tsv", m=m))
        wanted = {row["typed"]: [row["name"]] for row in rows if row["typed"] != "-"}
        self.assertEqual({typed: browser.search(typed)[:1] for typed in wanted}, wanted)

    def test_the_very_name_comes_first_and_then_the_best_known(self):
        browser.open(page)
        for typed, first in {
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
        browser.click("nav a", "Figures")
        self.assertTrue(browser.driver.title.startswith("Figures · "))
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
        browser.click(".controls button", "Show more")
        self.assertEqual(len(browser.texts("tbody tr")), 22)
        browser.click(".controls button", "Show all")
        self.assertEqual(browser.texts("tbody tr")[-2:], ["i28 28", "none NA"])
        self.assertEqual(len(read(browser.download("button.download"))), 31)

    def test_downloads_keep_names_as_text_and_numbers_as_numbers(self):
        names = [
            "=LOVE",
            "+44",
            "-1",
            "@x",
            *"\uff1d\uff0b\uff0d\uff20",
            "007",
            "4:44",
            'a "b", c',
            "Beyoncé",
            "311",
        ]
        rows = [("item", "=x", "label"), *((name, -0.5, "a|b|c|d|e") for name in names)]
        outline = "@table t.tsv\n@files t.tsv"
        browser.open(pages.outlined(HERE / "saved", outline, t=rows))
        guarded = ["'" + name for name in names[:10]] + names[10:]
        for link in ("button.download", ".files a"):
            saved = browser.download(link)
            self.assertTrue(saved.read_bytes().startswith(b"\xef\xbb\xbf"))
            wanted = [{"item": name, "'=x": "-0.5", "label": "a|b|c|d|e"} for name in guarded]
            self.assertEqual(read(saved), wanted)

    def test_the_mailed_page_holds_its_downloads_under_names_that_differ(self):
        browser.open(page, "category=Jazz")
        self.assertEqual(browser.texts(".files .download"), browser.texts(".files a"))
        self.assertTrue(all(browser.texts(".files span")))
        names = browser.ask("[...document.querySelectorAll('.download')].map((a) => a.ariaLabel)")
        self.assertEqual(len(names), len(set(names)))
        saved = read(browser.download(".files a", "membership.csv"))
        self.assertEqual(
            [row["Jazz"] for row in saved], [row["Jazz"] for row in read(report / "membership.tsv")]
        )
        members = browser.download(part("Its artists") + " .download")
        self.assertEqual(members.name, "Jazz - Its artists.csv")
        self.assertEqual(len(read(members)), len(rows_of("members.tsv", "category", "Jazz")))

        images = browser.ask("[...document.images].map((img) => [img.naturalWidth, img.alt])")
        self.assertTrue(all(width and " " in alt and ".svg" not in alt for width, alt in images))
        figure = browser.download("a[href='map.svg']")
        self.assertEqual(figure.read_bytes(), (report / "map.svg").read_bytes())


class Media(PageTest):
    def test_a_phone_hides_no_column_and_cuts_no_figure(self):
        browser.open(page, item("+44"), phone=True)
        self.assertLessEqual(browser.ask("document.documentElement.scrollWidth"), 360)
        cells = "[...document.querySelectorAll('td')]"
        self.assertLess(
            max(browser.ask(cells + ".map((td) => td.getBoundingClientRect().right)")), 360
        )
        rights = "[...document.images].map((img) => img.getBoundingClientRect().right)"
        self.assertLess(max(browser.ask(rights)), 360)
        browser.click("img")
        self.assertTrue(browser.ask("document.images[0].width == document.images[0].naturalWidth"))

    def test_the_text_of_figures_has_7_points_on_a4(self):
        svg = '<svg xmlns="http://www.w3.org/2000/svg" width="756" height="900"'
        svg += ' viewBox="0 0 756 900"><text y="99" font-size="11">Gauge</text></svg>'
        (HERE / "a4.svg").write_text(svg)
        browser.open(pages.outlined(HERE / "a4", "@figure ../a4.svg"))
        [(low, high)] = re.findall(r'yMin="(.*?)".*yMax="(.*?)">Gauge', browser.printed("-bbox"))
        # A word's box is up to a fifth higher than its font's size.
        self.assertGreater((float(high) - float(low)) / 1.2, 7)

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
        browser.open(pages.outlined(HERE / "printed", outline, long=long, wide=wide))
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
        browser.click(part("Its artists") + " td a")
        self.assertEqual(browser.ask("document.activeElement.id"), "name")
        self.assertEqual(browser.text("#explorer > .unseen"), "Showing " + browser.text("#name"))
