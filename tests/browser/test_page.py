"""The page in a real browser. tests/page.bats runs this, in an empty folder."""

import itertools
import os
import re
import statistics
import subprocess
import unittest
from pathlib import Path
from urllib.parse import quote

from selenium.webdriver.common.keys import Keys

import pages
from browser import Browser, wait_for
from pages import MARKUP, read

HERE = Path.cwd()
# Chooses each of these items in turn, and answers with where their dots are.
VISIT = """const [names, done] = arguments, dots = [], start = location.hash;
    for (const name of names) {
      history.replaceState(null, "", `${start}&item=${encodeURIComponent(name)}`);
      dispatchEvent(new Event("view"));
      dispatchEvent(new Event("afterprint")); // draws at once
      dots.push(frame.rings[frame.lines]);
    }
    done(dots);"""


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


def chosen_dot():
    """Its ring is drawn after those of its neighbours."""
    return browser.ask("frame.rings[frame.lines]")


def part(title):
    return f'#panel [data-title="{title}"]'


def focus():
    """The text of what has the focus, if that can be seen."""
    is_marked = "getComputedStyle(document.activeElement).outlineStyle != 'none'"
    return browser.ask(is_marked + " && document.activeElement.textContent")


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
        self.assertEqual(browser.ask("frame.lines"), 5)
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
        wait_for(lambda: shot()[2] > 2)
        x = shot()[0]
        browser.touch([(200, 200)], [(170, 200)], [(120, 200)])
        wait_for(lambda: shot()[0] > x)

    def test_a_dot_opens_its_own_item_under_the_name_of_another(self):
        places = [
            ("A long name that covers a dot", 50, 50),
            ("Korn", 53, 51.6),
            ("low", 0, 0),
            ("high", 100, 100),
        ]
        outline = "@search m.tsv\n@map xy.tsv"
        m = [("item", "x"), *((name, 1) for name, _, _ in places)]
        made = pages.outlined(HERE / "covered", outline, m=m, xy=[("item", "x", "y"), *places])
        browser.open(made, "item=Korn&at=0.5,0.5,1")
        dot = chosen_dot()
        browser.open(made)
        cover = browser.names()[places[0][0]]
        self.assertLess(abs(cover["y"] - dot["y"]), 6)
        self.assertLess(abs(cover["x"] - dot["x"]), cover["width"] / 2)
        browser.drag((dot["x"], dot["y"]))
        self.assertEqual(browser.text("#name"), "Korn")
        browser.open(made)
        browser.drag((cover["x"] - 40, cover["y"]))
        self.assertEqual(browser.text("#name"), places[0][0])

    def test_zooming_keeps_the_chosen_item(self):
        browser.open(page, item("AC/DC") + "&at=0.5,0.5,1")
        before = chosen_dot()
        for _ in range(3):
            browser.click(".zoom button", "+")
        self.assertEqual(shot()[2], 8)
        for axis, place in chosen_dot().items():
            self.assertAlmostEqual(place, before[axis], delta=1)
        browser.double_click(before["x"] + 30, before["y"] + 30)
        self.assertEqual((browser.text("#name"), shot()[2]), ("AC/DC", 16))

    def test_a_swipe_scrolls_the_page_and_the_dots_stay_in_the_frame(self):
        browser.open(page, "at=0.5,0.5,1", phone=True)
        top = browser.ask("scrollY")
        browser.touch(*([(180, y)] for y in (300, 280, 260, 240, 220)))
        wait_for(lambda: browser.ask("scrollY") > top)
        self.assertEqual(shot(), [0.5, 0.5, 1])
        browser.open(page, "at=0.5,-9,1", phone=True)
        self.assertLessEqual(1, len({"Rock", "R&B", "Jazz"} & set(browser.names())))


class Places(PageTest):
    def test_back_returns_to_the_same_rows_place_and_link(self):
        rows = part("Closest other artists") + " td a"
        where = f"document.querySelectorAll('{rows}')[24].getBoundingClientRect().top"
        for phone in (False, True):
            browser.open(page, "category=Rock", phone=phone)
            browser.click(part("Closest other artists") + " .controls button", "Show more")
            names = browser.texts(rows)
            self.assertEqual(len(names), 25)
            browser.ask(
                f"document.querySelectorAll('{rows}')[24].scrollIntoView({{block: 'center'}})"
            )
            top = browser.ask(where)
            browser.ask(f"document.querySelectorAll('{rows}')[24].focus()")
            browser.press(Keys.ENTER)
            self.assertEqual(focus(), names[24])
            for step in (browser.back, browser.reload):
                step()
                self.assertEqual((browser.texts(rows), focus()), (names, names[24]))
                self.assertAlmostEqual(browser.ask(where), top, delta=1)

    def test_a_link_to_the_map_forgets_the_section_that_was_visited(self):
        browser.open(page, item("AC/DC"))
        browser.click("nav a", "How this was made")
        self.assertIn("AUC", browser.text("details"))
        self.assertIn("section=", browser.driver.current_url)
        browser.ask("document.getElementById('explorer').scrollIntoView()")
        wait_for(lambda: browser.driver.current_url.endswith("#" + item("AC/DC")))


class Details(PageTest):
    def test_an_item_has_the_tables_values_intervals_neighbours_and_reasons(self):
        browser.open(page, item("+44"))
        [values] = rows_of("membership.tsv", "item", "+44")
        [bounds] = [
            row
            for row in rows_of("membership-intervals.tsv", "item", "+44")
            if row["category"] == "R&B"
        ]
        name, *shown = browser.texts(part("Membership") + " tbody tr:first-child td")
        self.assertEqual(name, "R&B")
        for text, value in zip(shown, (values["R&B"], bounds["low"], bounds["high"]), strict=True):
            self.assertAlmostEqual(float(text), float(value), delta=0.0051)
        self.assertIn("rough guide", browser.text(part("Membership")))
        self.assertNotIn("95%", browser.text(part("Membership")))
        self.assertEqual(browser.text(".finding"), "The playlists suggest R&B.")
        [facts] = rows_of("items.tsv", "item", "+44")
        self.assertEqual(browser.text("#facts"), f"No given genre {facts['lists']} playlists")

        browser.click(part("Played with") + " .controls button", "Show all")
        reasons = [
            row for row in rows_of("reasons.tsv", "explained", "+44") if row["category"] == "R&B"
        ]
        for title, rows, column in (
            ("Played with", rows_of("nearest.tsv", "item", "+44"), "neighbour"),
            ("Why R&B?", reasons, "item"),
        ):
            self.assertEqual(browser.texts(part(title) + " td a"), [row[column] for row in rows])
            shared = [f"{row['lists']} of its {facts['lists']} playlists" for row in rows]
            self.assertEqual(browser.texts(part(title) + " td:last-child"), shared)

    def test_any_category_of_an_item_has_its_evidence_or_says_that_there_is_none(self):
        [bridge, *_] = read(report / "bridges.tsv")
        browser.open(page, item(bridge["item"]))
        self.assertIn("Given genre: " + bridge["label"], browser.text("#facts"))
        for genre in (bridge["label"], bridge["category"]):
            members = {row["item"] for row in rows_of("members.tsv", "category", genre)}
            pulling = set(browser.texts(part(f"Why {genre}?") + " td a"))
            self.assertTrue(pulling and pulling <= members, genre)
        browser.click(part("Membership") + " a", "Jazz")
        self.assert_selected(bridge["item"])
        self.assertEqual(browser.texts("#panel h4")[0], "Why Jazz?")
        self.assertIn("None of its closest artists is given as Jazz", browser.text("#panel"))

    def test_a_category_has_its_members_relations_and_bridges(self):
        browser.open(page)
        browser.click("#panel a", "Rock")
        members = {row["item"] for row in rows_of("members.tsv", "category", "Rock")}
        self.assertEqual(browser.text("#facts"), f"Given genre of {len(members)} artists")
        while browser.texts(more := "#panel .controls span + button:not(.download, [hidden])"):
            browser.click(more)
        values = {row["item"]: float(row["Rock"]) for row in read(report / "membership.tsv")}
        listed = browser.texts(part("Its artists") + " td a")
        self.assertEqual(set(listed), members)
        self.assertTrue(all(values[a] >= values[b] - 1e-4 for a, b in itertools.pairwise(listed)))
        others = set(browser.texts(part("Closest other artists") + " td a"))
        self.assertTrue(others and not others & members)
        bridges = [r for r in read(report / "bridges.tsv") if "Rock" in (r["label"], r["category"])]
        shown = browser.texts(part("Bridges") + " td:first-child a")
        self.assertEqual(shown, [row["item"] for row in bridges])
        self.assertTrue(shown)

        browser.click("a[aria-label='Plot against R&B']")
        self.assertEqual(browser.text("#name"), "Rock and R&B")
        axes = {genre + " · Membership, square-root scale" for genre in ("Rock", "R&B")}
        self.assertLessEqual(axes, set(browser.names()))
        self.assertEqual(browser.texts(".key span"), ["Rock", "R&B", "others"])
        self.assertEqual(browser.text("#explorer + p"), "")
        [related] = rows_of("correlation.tsv", "category", "Rock")
        self.assertEqual(browser.text("#facts"), f"Correlation {float(related['R&B']):.2f}")
        browser.click("#panel td a")
        self.assertIn("versus=R%26B", browser.driver.current_url)

    def test_the_plot_shows_the_correlation_that_stands_beside_it(self):
        for method in ("learned", "paper"):
            folder = pages.report(HERE, method, "--method", method, "labels.tsv")
            names = [row["item"] for row in read(folder / "items.tsv")]
            browser.open(folder / "index.html", "category=Rock&versus=R%26B")
            beside = float(browser.text("#facts").split()[-1])
            dots = browser.driver.execute_async_script(VISIT, names)
            drawn = statistics.correlation([dot["x"] for dot in dots], [-dot["y"] for dot in dots])
            self.assertAlmostEqual(drawn, beside, delta=0.01, msg=method)

    def test_a_category_that_is_not_predicted_says_so_and_claims_nothing(self):
        browser.open(page, "category=Noise")
        self.assertIn("no better than chance", browser.text("#panel .callout"))
        self.assertEqual(browser.texts("#panel h4"), ["Its artists"])
        core = browser.section("Core")
        self.assertEqual(sorted(browser.texts(core + " h3")), ["Jazz", "R&B", "Rock"])
        self.assertIn("no core for Noise", browser.text(core))

    def test_found_groups_list_their_members_and_are_never_called_labels(self):
        folder = pages.report(HERE, "found")
        [group] = rows_of(folder / "members.tsv", "item", "AC/DC")
        for view in ("", item("AC/DC"), "category=" + quote(group["category"])):
            browser.open(folder / "index.html", view)
            self.assertNotRegex(browser.text("body"), "(?i)label|given genre")
        size = len(rows_of(folder / "members.tsv", "category", group["category"]))
        self.assertIn(f"10 of {size}", browser.text(part("Its artists")))

    def test_names_stay_text(self):
        browser.open(page, item(MARKUP))
        self.assertEqual(browser.text("#name"), MARKUP)
        self.assertEqual(browser.search("onerror"), [MARKUP])
        self.assertEqual(browser.ask("document.querySelectorAll('img[src=x]').length"), 0)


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
        self.assertEqual(browser.text("#facts"), "Label: R&B, Pop year 1999")
        self.assertEqual(browser.texts(part("Score") + " tbody tr"), ["R&B 99.97", "<i> -12.50"])
        browser.click(part("Nearest") + " a", "b")
        self.assertEqual(browser.texts(part("Score") + " tbody tr"), ["<i> 3.00", "R&B NA"])
        self.assertEqual(browser.texts("canvas"), [])

    def test_a_title_with_a_bar_is_one_label_and_the_lists_may_lean_elsewhere(self):
        search = "@search m.tsv members=l.tsv label=given_aisle | Fit | | It leans to {category}."
        browser.open(
            pages.outlined(
                HERE / "bars",
                search + "\n@table t.tsv",
                m=[("item", "Home|Garden", "Toys"), ("a", 0.2, 0.8)],
                l=[("item", "category"), ("a", "Home|Garden")],
                t=[("item", "label"), ("a", "Home|Garden|Toys")],
            ),
            "item=a",
        )
        self.assertEqual(browser.text("#facts"), "Given aisle: Home|Garden")
        self.assertEqual(browser.text(".finding"), "It leans to Toys.")
        self.assertEqual(browser.texts("figure td a"), ["a", "Home|Garden", "Toys"])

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
        self.assertEqual(browser.texts(part("Nearest") + " td"), ["i5", "i102"])
        self.assertEqual(browser.texts(part("Nearest") + " a"), ["i102"])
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
