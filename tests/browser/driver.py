"""One browser tab, with the steps that the tests share."""

import json
import re
from urllib.parse import urlencode

from playwright.sync_api import expect


class Tab:
    def __init__(self, page, server, state):
        self.server, url = server, server.url
        self.page, self.problems, self.refusals_expected = page, [], False
        page.on("console", self._logged)
        page.on("pageerror", lambda error: self.problems.append(error.stack))
        page.on("request", lambda sent: sent.url.startswith((url, "blob:", "data:")) or self.problems.append(sent.url))
        query = urlencode({key: value if isinstance(value, str) else json.dumps(value) for key, value in state.items()})
        page.goto(f"{url}/#{query}" if query else url)
        self.count, self.card, self.plot = map(page.get_by_test_id, ("count", "word-card", "plot"))

    def _logged(self, message):
        if "net::ERR_" in message.text and self.server.process.poll() is not None:
            return  # the test has stopped its server
        if message.type == "error" and not (self.refusals_expected and "Failed to load resource" in message.text):
            self.problems.append(message.text)

    def ready(self):
        """Wait until nothing in sight is busy."""
        for _ in range(2):
            self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 40)))")
            expect(self.page.locator("[aria-busy=true]:visible")).to_have_count(0, timeout=240_000)
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def click(self, *names):
        for name in names:
            self.button(name).click()
        return self

    def menu(self, title, item):
        self.page.locator("summary:visible", has_text=re.compile(f"^{title}$")).first.click()
        self.click(item)

    def field(self, label):
        return self.page.get_by_label(label, exact=True).locator("visible=true")

    def search(self, word):
        self.field("Search words").fill(word)
        self.field("Search words").press("Enter")
        return self.ready()

    def point(self, axis, value):
        box = self.page.locator(f'.axis [data-brush="{axis}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] * (1 - value) / 2

    def drag(self, start, end, release=True):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        if release:
            self.page.mouse.up()

    def brush(self, axis, start, end, release=True):
        self.drag(self.point(axis, start), self.point(axis, end), release)

    def words(self):
        self.ready()
        return self.page.locator(".rows tbody th").all_inner_texts()

    @property
    def state(self):
        return self.page.evaluate("history.state")

    def download(self, act):
        with self.page.expect_download(timeout=120_000) as download:
            act()
        return download.value.path()

    def give(self, act, *files):
        with self.page.expect_file_chooser() as chooser:
            act()
        chooser.value.set_files(files)

    def shows(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible(timeout=240_000)

    def add_axis(self, name, a, a_words, b, b_words):
        labels = "Axis name", "Pole A name", "Pole A words", "Pole B name", "Pole B words"
        for label, text in zip(labels, (name, a, a_words, b, b_words)):
            self.field(label).fill(text)
