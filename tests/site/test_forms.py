import re

from tests.site.routes import PAGES, pages
from tests.site.visitor import Visitor

AWKWARD = ["a\x00b", "NaN", "-1", "9" * 30, "x" * 300]
IN_LINKS = ["page", "show", "at", "after", "like", "citation", "id"]
FORM = re.compile(r"<form\b([^>]*)>(.*?)</form>", re.DOTALL)


def test_no_awkward_value_in_a_form_or_a_link_causes_a_server_error(furnished):
    lead, forms = Visitor(furnished.lead), {}
    for url in pages(furnished, PAGES).values():
        forms["GET", url] = set(IN_LINKS)
        for attributes, inside in FORM.findall(lead.send("GET", url).body.decode()):
            action = re.search(r'action="([^"?#]+)', attributes)
            target = "POST" if 'method="post"' in attributes else "GET", action[1] if action else url
            fields = re.findall(r'<(?:input|select|textarea)\b[^>]*\bname="([^"]+)"', inside)
            forms.setdefault(target, set()).update(fields)
    assert sum(method == "POST" for method, _ in forms) > 30
    failed = [
        (method, url, value[:5])
        for (method, url), fields in forms.items()
        for value in AWKWARD
        if lead.send(method, url, dict.fromkeys(fields, value)).status_code >= 500
    ]
    assert failed == []
