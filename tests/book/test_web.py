"""The web page, in headless Chromium and Firefox."""

import base64
import os
import shutil
import subprocess

import pytest

webdriver = pytest.importorskip("selenium.webdriver")
from selenium.webdriver import Keys  # noqa: E402

CHROMIUM_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
PDFTOTEXT = shutil.which("pdftotext")
HELPERS = """
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const box = (element) => element.getBoundingClientRect();
const unfold = () => all("details").forEach((fold) => (fold.open = true));
"""


def installed(*names):
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip(f"needs {names[0]}")
    return path


def chromium(profile):
    options = webdriver.ChromeOptions()
    options.binary_location = installed("chromium")
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in (*CHROMIUM_FLAGS.split(), f"--user-data-dir={profile}", *["--no-sandbox"] * root):
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(installed("chromedriver")))


def firefox(profile):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox")
    for flag in ("--headless", "--profile", str(profile)):
        options.add_argument(flag)
    return webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver")))


@pytest.fixture(scope="module", params=[chromium, firefox], ids=lambda start: start.__name__)
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile")) as driver:
        driver.set_window_size(1280, 800)
        yield driver


class Reader:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path

    def open(self, address=""):
        self.browser.get("about:blank")
        self.browser.get(self.path.as_uri() + address)
        return self.settle()

    def open_on_a_phone(self, folder):
        """In a frame, since a window cannot be made so narrow."""
        frame = f'<iframe src="{self.path.as_uri()}" width=390 height=700 frameborder=0></iframe>'
        (folder / "phone.html").write_text(frame)
        self.browser.get((folder / "phone.html").as_uri())
        self.browser.switch_to.frame(0)
        return self.settle()

    def settle(self):
        frames = "requestAnimationFrame(() => requestAnimationFrame(() => arguments[0]()))"
        self.browser.execute_async_script(f"document.fonts.ready.then(() => {frames})")
        return self

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def run(self, script, *arguments):
        return self.browser.execute_script(HELPERS + script, *arguments)

    def top(self, element):
        return self.run("return box(arguments[0]).top", element)


@pytest.fixture
def page(browser, book, no_tex, tmp_path):
    book()
    return Reader(browser, tmp_path / "book" / "book.html")


def test_steps_expand_and_a_link_arrives_at_an_open_proof(page):
    step, lemma = page.open().find("#sound .block .link"), page.find("#lemmas article")
    page.find("#sound .group > summary").click()
    page.find("#sound .proof > summary").click()
    assert not step.is_displayed() and not lemma.is_displayed()
    page.find("#sound .block > summary b").click()
    assert "drop the square" in step.text
    page.find("#sound .block .link a").click()
    assert "A square is not negative" in page.settle().find("article:target").text
    assert "The statement follows" in page.find("article:target .proof").text


def test_back_returns_to_the_link_though_text_has_unfolded_above_it(page):
    link = page.open("#sound.proof").find('[id="sound.proof"] a[href="#sound.1"]')
    page.run("arguments[0].scrollIntoView({block: 'center'})", link)
    before = page.top(link)
    link.click()
    assert abs(page.settle().top(page.find('[id="sound.1"]'))) < 2
    assert page.find('[id="sound.1"] .block .link').is_displayed()
    page.browser.back()
    assert abs(page.settle().top(link) - before) < 2


def test_a_tag_links_to_its_hypothesis(page):
    page.open("#sound.5").find('[id="sound.5"] .row a').click()
    assert page.settle().find(".row:target").text.startswith("(H1)")


def test_a_stray_percent_sign_in_the_address_does_no_harm(page):
    page.open("#100%").find("#expand").click()
    assert page.find("#sound .block .link").is_displayed()


MISPLACED_LABELS = """
unfold();
return all(".row, .step").filter((row) => {
  const [label, content] = row.children, first = content.querySelector("math");
  const middle = (box(label).top + box(label).bottom) / 2;
  return label.textContent && first && row.textContent.length > 200 && middle > box(first).bottom;
}).map((row) => row.closest("[id]").id);
"""


def test_a_long_formula_wraps_and_its_label_stays_on_its_first_line(page):
    assert page.open().run(MISPLACED_LABELS) == []
    for selector in (".row > div:has(.formula:not(.inline))", ".step > span"):
        long = page.find(f'[id="sound.2"] {selector}')
        assert long.get_property("scrollWidth") <= long.get_property("clientWidth")
        assert long.size["height"] > 60


def test_displayed_and_inline_formulas_are_copied_by_mouse_and_keyboard(page):
    page.open().find("#sound .main .formula:not(.inline)").click()
    assert page.find("output").text.endswith(r"1 \le x < 5")
    page.find("#sound li .formula").click()
    assert page.find("output").text.endswith("5")
    page.find("#sound dt .formula").send_keys(Keys.TAB)
    page.browser.switch_to.active_element.send_keys(Keys.ESCAPE)
    assert not page.run("return all('output').length")
    page.browser.switch_to.active_element.send_keys(Keys.ENTER)
    assert page.find("output").text.endswith("5")
    assert not page.run("return all('math').filter((m) => !m.closest('[tabindex]')).length")


def test_dashes_and_function_names_are_typeset_in_the_embedded_font(page):
    title = page.open("#sound.5").find('[id="sound.5"] h4')
    assert "Davis–Kahan" in title.text
    gap = "const [name, t] = all('mi', arguments[0]); return box(t).left - box(name).right"
    assert page.run(gap, title) > 2
    assert page.run("return [...document.fonts].map((font) => font.status)") == ["loaded"]


def test_printing_keeps_the_proofs(page):
    pdf = base64.b64decode(page.open().browser.print_page())
    text = subprocess.check_output(
        [PDFTOTEXT or pytest.skip("needs pdftotext"), "-", "-"], input=pdf
    )
    assert b"A square is not negative" in text and text.count(b"The statement follows") >= 8
    assert not page.find("#sound .block .link").is_displayed()


def test_the_graph_has_the_textbook_theorems_and_one_line_for_each_result(page):
    sound, shaky = (
        page.open().find(f'#graph a[href="#{k}"] rect').value_of_css_property("fill")
        for k in ("sound", "shaky")
    )
    assert sound != shaky
    dot = page.find('#graph circle[data-from="cited.1"][data-to="sound"]')
    assert dot.get_attribute("cx") == str(
        float(page.find('#graph [href="#sound"] line').get_attribute("x1"))
    )
    page.run("all('#graph [href=\"#cited.1\"]')[0].dispatchEvent(new Event('focus'))")
    assert page.run("return all('#graph a.faded').map((a) => a.dataset.key)") == ["shaky"]


NARROW = """
unfold();
const cut = all("main *").filter((e) => e instanceof HTMLElement && e.clientWidth
  && getComputedStyle(e).overflowX !== "visible" && e.scrollWidth > e.clientWidth + 2);
return {
  sideways: document.documentElement.scrollWidth > document.documentElement.clientWidth,
  unmarked: cut.filter((e) => getComputedStyle(e).backgroundImage === "none").length,
  cut: cut.length,
  label: Math.min(...all("#graph text").map((text) => box(text).height)),
};
"""


def test_on_a_phone_nothing_is_cut_off_and_the_graph_can_be_read(page, tmp_path):
    found = page.open_on_a_phone(tmp_path).run(NARROW)
    assert found.pop("label") >= 10
    assert not any(found.values()), found


def test_the_committed_page_is_whole_and_offline(browser, proofs, tmp_path):
    page = Reader(browser, proofs / "book.html").open_on_a_phone(tmp_path)
    found = page.run("""
        const ids = all("[id]").map((element) => element.id);
        return {
          fetched: performance.getEntriesByType("resource").map((entry) => entry.name)
            .filter((name) => !name.startsWith("data:")),
          dangling: all("a").map((a) => a.getAttribute("href"))
            .filter((href) => !document.getElementById(href.slice(1))),
          repeated: ids.length - new Set(ids).size,
          untypeset: all("math").map((m) => m.textContent).filter((text) => text.includes("\\\\")),
          blank: all("img").filter((image) => !image.naturalWidth).map((image) => image.alt),
          sideways: document.documentElement.scrollWidth > document.documentElement.clientWidth,
        };""")
    assert not any(found.values()), found
    assert page.find("img")
