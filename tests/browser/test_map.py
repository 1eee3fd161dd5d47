"""The map, and finding the way back."""

import itertools

from selenium.webdriver.common.keys import Keys

import pages
from browser import wait_for
from case import (
    HERE,
    PageTest,
    browser,
    chosen_dot,
    colours,
    focus,
    item,
    page,
    part,
    shot,
)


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
