"""Pages as a browser meets them: their links, and their forms with what it would send."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urlsplit


@dataclass
class Form:
    action: str
    fields: dict = field(default_factory=dict)
    choices: dict = field(default_factory=dict)  # by field or button, the values on offer

    def filled(self, values):
        """Only what the page has a place for."""
        for name, value in values.items():
            assert value in self.choices[name] if name in self.choices else name in self.fields
        return Form(self.action, self.fields | values, self.choices)

    def send(self, site):
        return site.post(self.action, data=self.fields, follow_redirects=False)


class Page(HTMLParser):
    def __init__(self, site, address):
        super().__init__()
        reply = site.get(address)
        self.status, self.text = reply.status_code, reply.text
        self.forms, self.links, self._form, self._select = [], [], Form(""), ""
        self.feed(re.sub(r"<svg.*?</svg>", "", self.text, flags=re.DOTALL))

    def handle_starttag(self, tag, attrs):
        given, form = dict(attrs), self._form
        name, value = given.get("name"), given.get("value") or ""
        if tag == "a":
            self.links.append(given["href"])
        elif tag == "form":
            self._form = Form(given.get("action", ""))
            self.forms.append(self._form)
        elif "data-rename" in given:  # a script gives the page's one dialog this address
            self.forms.append(Form(given["data-rename"], {"name": given["data-name"]}))
        elif tag == "select":
            self._select = name
        elif tag == "option" and "disabled" not in given:
            form.choices.setdefault(self._select, []).append(value)
            if "selected" in given or self._select not in form.fields:
                form.fields[self._select] = value
        elif name and (tag == "button" or given.get("type") in ("radio", "checkbox")):
            form.choices.setdefault(name, []).append(value or "on" * ("value" not in given))
            if "checked" in given:
                form.fields[name] = form.choices[name][-1]
        elif name and tag == "input":
            form.fields[name] = value

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = Form("")

    def all(self, pattern):
        """The forms whose address has that path."""
        return [each for each in self.forms if re.fullmatch(pattern, urlsplit(each.action).path)]

    def form(self, pattern, /, **pressed):
        """The first that offers those values, with them chosen."""
        return next(
            form.filled(pressed)
            for form in self.all(pattern)
            if all(value in form.choices.get(name, ()) for name, value in pressed.items())
        )
