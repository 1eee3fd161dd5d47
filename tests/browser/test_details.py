"""What the panel says of items and categories."""

import itertools
import os
import statistics
import subprocess
import unittest
from pathlib import Path
from urllib.parse import quote

from selenium.webdriver.common.keys import Keys

import pages
from case import (
    HERE,
    PageTest,
    browser,
    item,
    page,
    part,
    report,
    rows_of,
)
from pages import MARKUP, read

# Chooses each of these items in turn, and answers with where their dots are.
VISIT = """const [names, done] = arguments, dots = [], start = location.hash;
    for (const name of names) {
      history.replaceState(null, "", `${start}&item=${encodeURIComponent(name)}`);
      dispatchEvent(new Event("view"));
      dispatchEvent(new Event("afterprint")); // draws at once
      dots.push(frame.rings[frame.lines]);
    }
    done(dots);"""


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
            ("Played with", rows_of("neighbours.tsv", "item", "+44"), "neighbour"),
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

    def test_unlabelled_neighbours_stand_in_for_evidence(self):
        outline = """@search m.tsv members=members.tsv | Membership
            @detail near.tsv by=item columns=neighbour | Near
            @detail why.tsv by=explained columns=category,item | Why {category}? | These. | None.
            """
        tables = {
            "m": [("item", "Jazz", "Pop"), ("a", 0.9, 0.1), ("b", 0.8, 0.2), ("c", 0.3, 0.7)],
            "members": [("item", "category"), ("a", "Jazz")],
            "near": [("item", "neighbour"), ("a", "b"), ("a", "c")],
            "why": [("explained", "category", "item"), ("b", "Jazz", "a")],
        }
        browser.open(pages.outlined(HERE / "stand-in", outline, **tables), item("a"))
        self.assertEqual(browser.texts(part("Why Jazz?") + " td a"), ["b"])

    def test_each_bridge_on_the_papers_page_leads_clearly_and_has_its_evidence(self):
        folder = pages.report(HERE, "paper-bridges", "--method", "paper", "labels.tsv")
        bridges = {row["item"]: row for row in read(folder / "bridges.tsv")}
        browser.open(folder / "index.html")
        shown = browser.texts(browser.section("Between") + " .card:nth-child(3) td:first-child a")
        self.assertTrue(0 < len(shown) < len(bridges))
        for row in (bridges[name] for name in shown[-2:]):
            self.assertGreaterEqual(float(row["centrality"]) - float(row["label_centrality"]), 10)
            browser.open(folder / "index.html", item(row["item"]))
            self.assertIn("pull it there most", browser.text(part(f"Why {row['category']}?")))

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
        self.assertIn("without a core: 1. The playlists tell Noise", browser.text(core))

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
        self.assertEqual(browser.texts("#panel h4")[-1], "Notes")
