"""The web page, in headless Chromium."""

import os
import shutil

import pytest

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
webdriver = pytest.importorskip("selenium.webdriver")
pytestmark = pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="needs Chromium and its driver")
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1280,900"
)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    profile = f"--user-data-dir={tmp_path_factory.mktemp('profile')}"
    for flag in (*FLAGS.split(), profile, *["--no-sandbox"] * root):
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as driver:
        yield driver


@pytest.fixture
def find(browser, book, no_tex, tmp_path):
    book()
    browser.get((tmp_path / "book" / "book.html").as_uri())
    return lambda selector: browser.find_element("css selector", selector)


def test_steps_expand_and_links_open_their_lemma(find):
    step, lemma = find("#sound .block .link"), find("#lemmas article")
    find("#sound .proof > summary").click()
    assert not step.is_displayed() and not lemma.is_displayed()
    find("#sound .block > summary b").click()
    assert "drop the square" in step.text
    find("#sound .block .link a").click()
    assert "A square is not negative" in find("article:target").text


def test_a_click_gives_the_latex(find):
    find("#sound .formula").click()
    assert find("output").text.endswith("A(x) = (1 + x)^{2}")


def test_the_graph_is_coloured_by_status(find):
    sound, shaky = (find(f'#graph a[href="#{key}"] rect') for key in ("sound", "shaky"))
    assert sound.value_of_css_property("fill") != shaky.value_of_css_property("fill")
    assert find('#graph path[data-to="sound"]').get_attribute("data-from").startswith("lemmas")


def test_a_long_formula_wraps(find):
    long = find('[id="sound.2"] .row > div:has(.formula)')
    assert long.get_property("scrollWidth") <= long.get_property("clientWidth")
    assert long.size["height"] > 100


def test_the_committed_page_is_whole_and_offline(browser, proofs):
    browser.get((proofs / "book.html").as_uri())
    found = browser.execute_script("""
        const all = (selector) => [...document.querySelectorAll(selector)];
        return {
          fetched: performance.getEntriesByType("resource").map((entry) => entry.name),
          dangling: all("a").map((a) => a.getAttribute("href"))
            .filter((href) => !document.getElementById(href.slice(1))),
          untypeset: all("math").map((m) => m.textContent).filter((text) => text.includes("\\\\")),
          blank: all("img").filter((image) => !image.naturalWidth).map((image) => image.alt),
        };""")
    assert not any(found.values()), found
    assert not browser.get_log("browser")
    assert browser.find_elements("css selector", "img")
