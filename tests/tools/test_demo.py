"""The real `wordahead demo`, with the bundled model: over HTTP, and in a browser."""

import json
import re
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from threading import Thread
from types import SimpleNamespace
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from support.browser import chromium
from support.waiting import PATIENCE
from wordahead import WordaheadError
from wordahead.cli import main
from wordahead_tools.demo.server import MAX_BYTES, DemoServer


@contextmanager
def running_demo(port=0):
    command = [sys.executable, "-c", "from wordahead.cli import main; main()", "demo"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, f"--port={port}"], text=True, **pipes) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
        finally:
            process.terminate()
        assert process.communicate() == ("", ""), "nothing is logged"


@pytest.fixture(scope="module")
def url():
    with running_demo() as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def network():
    """Passes the page's questions on to the server, until a test gives it another `handle`."""
    return SimpleNamespace(handle=lambda route: route.continue_())


@pytest.fixture
def page(browser, url, network):
    with closing(browser.new_page()) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        # Before loading: a route added later takes a moment to apply, and requests slip past it.
        page.route("**/complete", lambda route: network.handle(route))
        page.goto(url)
        settle(page)
        yield page
        assert errors == []


def request(url, method, path, body=None, **headers):
    with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response.status, response.read()


def settle(page):
    expect(page.locator("#suggestions")).to_have_attribute("aria-busy", "false")


def write(page, marked):
    """Put a text in the box, with the cursor at its mark, and wait for the suggestions."""
    before, after = marked.split("‸")
    page.keyboard.insert_text(after)
    page.keyboard.press("ControlOrMeta+Home")
    page.keyboard.insert_text(before)
    settle(page)


def written(page):
    return page.locator("textarea").evaluate(
        "box => box.value.slice(0, box.selectionStart) + '‸' + box.value.slice(box.selectionEnd)"
    )


def test_typing_shows_three_words_with_probabilities_and_tab_takes_the_first(page):
    page.keyboard.type("Thank you ")
    settle(page)
    expect(page.get_by_role("button")).to_have_text([re.compile(r"\w+\s+<?[\d.]+%")] * 3)
    page.keyboard.type("very ")
    settle(page)
    page.keyboard.press("Tab")
    page.keyboard.type(".\n")
    assert written(page) == "Thank you very much.\n‸"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Thank you very mu‸", "Thank you very much‸"),
        ("🌧🌧 Thank you very m‸, Kim", "🌧🌧 Thank you very much‸, Kim"),
        ("Thank you very m‸uch", "Thank you very m‸uch"),
        ("I don‸'t", "I don‸'t"),
        ("A+B & c=100%. Thank you very m‸", "A+B & c=100%. Thank you very much‸"),
    ],
)
def test_tab_replaces_exactly_what_was_typed(page, before, after):
    write(page, before)
    page.keyboard.press("Tab")
    assert written(page) == after


def test_a_click_takes_any_word_and_undo_takes_it_back(page):
    write(page, "I went to the ‸")
    word = page.locator(".word").nth(2).inner_text()
    page.get_by_role("button").nth(2).click()
    assert written(page) == f"I went to the {word}‸"
    expect(page.locator("textarea")).to_be_focused()
    page.keyboard.press("ControlOrMeta+z")
    assert written(page) == "I went to the ‸"


@pytest.mark.parametrize("row", [0, 1, 2])
def test_each_word_has_a_key(page, row):
    write(page, "I went to the ‸")
    word = page.locator(".word").nth(row).inner_text()
    page.keyboard.press(f"Alt+{row + 1}")
    assert written(page) == f"I went to the {word}‸"


@pytest.mark.parametrize("how", ["Tab", "click"])
def test_a_second_tab_or_click_takes_the_next_word(page, how):
    def take():
        settle(page)
        word = page.locator(".word").first.inner_text()
        page.keyboard.press("Tab") if how == "Tab" else page.get_by_role("button").first.click()
        return word

    write(page, "Thank you very ‸")
    words = take(), take()
    assert words == ("much", "for")
    page.keyboard.type(".")
    assert written(page) == "Thank you very much for.‸"


@pytest.mark.parametrize("typed", ["Thank you very ", "Thank you very mu", "I will recie"])
def test_undo_gives_back_what_was_typed_with_nothing_selected(page, typed):
    page.keyboard.type(typed)
    settle(page)
    page.keyboard.press("Tab")
    assert written(page) != f"{typed}‸"
    page.keyboard.press("ControlOrMeta+z")
    page.keyboard.type("x")
    assert written(page) == f"{typed}x‸"


def test_undo_still_brings_back_the_writers_own_selection(page):
    write(page, "One two‸")
    for key in ("Shift+ArrowLeft", "Shift+ArrowLeft", "Delete", "ControlOrMeta+z", "x"):
        page.keyboard.press(key)
    assert written(page) == "One tx‸"


def test_leaving_the_page_asks_first_if_there_is_text(page):
    dialogs = []
    page.on("dialog", lambda dialog: (dialogs.append(dialog.type), dialog.accept()))
    page.locator("textarea").click()
    page.reload()
    assert dialogs == []
    page.keyboard.type("Dear Kim")
    page.reload()
    assert dialogs == ["beforeunload"]


@pytest.mark.parametrize("width", [320, 500, 1000])
@pytest.mark.parametrize(
    "words", [("the", "a", "it"), ("Sehenswürdigkeiten", "well-intentioned", "responsibilities")]
)
def test_every_word_fits_on_one_line_of_a_page_that_fits_the_screen(page, network, width, words):
    page.set_viewport_size({"width": width, "height": 600})
    answer = {"typed": "", "suggestions": [{"word": word, "probability": 0.123} for word in words]}
    network.handle = lambda route: route.fulfill(json=answer)
    write(page, "So ‸")
    expect(page.locator(".word")).to_have_text(words)
    for word in page.locator(".word").all():
        assert word.bounding_box()["height"] < 30
        assert word.evaluate("word => word.scrollWidth <= word.parentNode.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_word_meant_for_an_earlier_key_is_never_inserted(page, network):
    write(page, "Thank you very ‸")
    held = []
    network.handle = held.append
    for key in "ki":
        with page.expect_request("**/complete"):
            page.keyboard.type(key)
    page.keyboard.press("Tab")
    page.get_by_role("button").first.click()
    assert written(page) == "Thank you very ki‸"

    for route, typed, word in [(held[1], "ki", "kindly"), (held[0], "k", "keenly")]:
        with page.expect_request_finished():
            route.fulfill(json={"typed": typed, "suggestions": [{"word": word, "probability": 1}]})
        settle(page)
    page.keyboard.press("Tab")
    assert written(page) == "Thank you very kindly‸"


def test_moving_the_cursor_asks_again(page):
    write(page, "Thank you very ‸")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".word", has_text="much")).to_have_count(0)


def test_after_escape_tab_leaves_the_box(page):
    write(page, "Thank you very ‸")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator("textarea")).not_to_be_focused()
    assert written(page) == "Thank you very ‸"


def test_markup_stays_text_whether_typed_or_suggested(page, network):
    markup = "</textarea><img src=x><b>bold</b> "
    write(page, f"{markup}Thank you very ‸")
    page.keyboard.press("Tab")
    settle(page)
    answer = {"typed": "", "suggestions": [{"word": markup, "probability": 1}]}
    network.handle = lambda route: route.fulfill(json=answer)
    page.keyboard.type(" ")
    settle(page)
    expect(page.locator(".word")).to_have_text(markup)
    page.keyboard.press("Tab")
    assert written(page) == f"{markup}Thank you very much {markup}‸"
    expect(page.locator("img, b")).to_have_count(0)


def test_the_page_notices_a_server_that_hangs(page, network):
    write(page, "Thank you very ‸")
    held = []
    network.handle = held.append
    page.keyboard.type("m")
    expect(page.get_by_role("alert")).to_contain_text("still running", timeout=1000 * PATIENCE)
    expect(page.get_by_role("button")).to_have_count(0)


def test_the_page_says_when_the_server_is_gone_and_finds_it_again_unaided(page):
    with running_demo() as address:
        page.goto(address)
        settle(page)
    write(page, "Thank you very ‸")
    expect(page.get_by_role("alert")).to_contain_text("still running")
    expect(page.get_by_role("button")).to_have_count(0)
    with running_demo(urlsplit(address).port):
        expect(page.locator(".word").first).to_have_text("much", timeout=1000 * PATIENCE)
        expect(page.locator("#problem")).to_be_hidden()


def test_the_page_names_a_model_that_cannot_be_read(page):
    broken = Mock(**{"complete.side_effect": WordaheadError("de.msgpack is cut short")})
    with DemoServer(broken, port=0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        page.goto(server.url)
        expect(page.get_by_role("alert")).to_have_text("de.msgpack is cut short")
        server.shutdown()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "localhost.example.test"},
        {"Host": "example.test", "Origin": "http://example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_other_hosts_and_origins_are_refused(url, headers):
    assert request(url, "GET", "/", **headers)[0] == 403
    assert request(url, "POST", "/complete", b"", **headers)[0] == 403


def test_localhost_is_this_machine_too(url):
    host = f"localhost:{urlsplit(url).port}"
    status, body = request(
        url, "POST", "/complete", b"before=Thank+you+very+m", Host=host, Origin=f"http://{host}"
    )
    assert (status, json.loads(body)["suggestions"][0]["word"]) == (200, "much")


@pytest.mark.parametrize("path", ["/server.py", "/page.html", "/../commands/demo.py"])
def test_no_path_leads_to_a_file(url, path):
    assert request(url, "GET", path)[0] == 404


@pytest.mark.parametrize(("length", "status"), [(MAX_BYTES + 1, 413), (-1, 411), ("x", 411)])
def test_a_bad_length_is_refused_before_the_body_is_read(url, length, status):
    assert request(url, "POST", "/complete", **{"Content-Length": str(length)})[0] == status


def test_bytes_that_are_not_text_get_an_answer(url):
    assert request(url, "POST", "/complete", b"before=%ff\xff\x00\xed\xa0\x80 the ")[0] == 200


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["demo", "--port", str(port)]) == 1
    assert f"cannot listen on port {port}" in capsys.readouterr().err


def test_a_bad_model_is_named_before_anything_is_served(tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("not a model")
    assert main(["demo", "--model", str(tmp_path / "notes.txt")]) == 1
    assert "notes.txt" in capsys.readouterr().err
