"""Reads a form off a page and sends it back as a browser would."""

from html.parser import HTMLParser

from django.urls import reverse


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self._templates, self._open = {}, 0, None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self._templates += tag == "template"
        name = attributes.get("name")
        if self._templates or "disabled" in attributes:
            return
        if tag == "input" and name:
            ticks = attributes.get("type") in {"checkbox", "radio"}
            if not ticks or "checked" in attributes:
                self.values.setdefault(name, []).append(attributes.get("value", "on" if ticks else ""))
        elif tag in {"select", "textarea"}:
            self._open, self.values[name] = (tag, name), []
        elif tag == "option" and self._open and ("selected" in attributes or not self.values[self._open[1]]):
            self.values[self._open[1]] = [attributes["value"]]

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.values[self._open[1]] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        self._templates -= tag == "template"
        if tag in {"select", "textarea"}:
            self._open = None


def fields_of(response):
    parser = _Fields()
    parser.feed(response.text)
    return parser.values


class Form:
    """Opened once, so that it can be sent after someone else's change."""

    def __init__(self, client, view, *arguments):
        self._client, self.url = client, reverse(view, args=arguments)
        self.page = client.get(self.url)
        assert self.page.status_code == 200
        self.values = fields_of(self.page)

    def send(self, changes=None, **more):
        """After a refusal, it holds what the page then shows."""
        self.page = self._client.post(self.url, self.values | (changes or {}) | more)
        if self.page.status_code != 302:
            self.values = fields_of(self.page)
        return self.page

    def save(self, changes=None, **more):
        assert self.send(changes, **more).status_code == 302, self.page.text

    def refused(self, changes=None, **more):
        assert self.send(changes, **more).status_code == 422
        return self.page.text


def draft_of(agent):
    agent.refresh_from_db()
    return agent.draft


def row(list_name, key="new", **cells):
    """The fields of a list that holds this one row."""
    return {list_name: [key]} | {f"{list_name}-{key}-{name}": value for name, value in cells.items()}
