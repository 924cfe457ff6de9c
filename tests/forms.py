"""Reads and sends a page's forms as a browser with no scripts would."""

from lxml import html


class Form:
    def __init__(self, client, page_url, element):
        self.client, self.page_url, self.element = client, page_url, element
        self.action = (element.get("action") or page_url).split("#")[0]
        self.values = {name: value.removeprefix("\n") for name, value in element.form_values()}
        self.values |= {box.name: box.get("value", "") for box in element.xpath(".//input[@type='hidden']")}

    def send(self, follow=True, **changes):
        """A change to None unticks a box."""
        values = {
            name: str(value).replace("\n", "\r\n")
            for name, value in (self.values | changes).items()
            if value is not None
        }
        return self.client.post(self.action, values, follow=follow, headers={"Referer": self.page_url})


def forms_on(client, url, page=None):
    elements = html.fromstring((page or client.get(url)).content.decode()).forms
    return [Form(client, url, element) for element in elements if element.method == "POST"]


def form_with(client, url, field, page=None):
    return next(form for form in forms_on(client, url, page) if field in form.element.inputs)
