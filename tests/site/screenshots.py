"""Draws the docs' pictures. scripts/screenshots runs it; the test suite does not collect it."""

import io
import re
from pathlib import Path

from django.urls import reverse
from PIL import Image

from tests.browser.screen import PHONE
from tests.site.review import furnish
from tests.support import make_user

ROOT = Path(__file__).parents[2]
WINDOW = {"width": 1200, "height": 760}


def save(page, url, name):
    page.goto(url)
    if name.startswith("screening"):
        page.wait_for_selector(".record")
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(
        ROOT / f"docs/images/{name}.png", optimize=True
    )
    return name


def test_draw_every_picture_that_the_docs_show(page_of):
    review = furnish(size=400)

    def url(name):
        return reverse(name, args=[review.lead.project_id])

    lead = page_of(review.lead, viewport=WINDOW)
    names = ["terms", "citations", "dashboard", "conflicts", "stopping", "report"]
    drawn = {save(lead, url(name), name) for name in names}
    drawn.add(save(lead, url("project"), "overview"))
    drawn.add(save(page_of(review.reviewer, viewport=WINDOW), url("screen"), "screening"))
    drawn.add(save(page_of(review.reviewer, **PHONE), url("screen"), "screening-phone"))
    admin = page_of(make_user("admin", is_superuser=True), viewport=WINDOW | {"height": 560})
    drawn.add(save(admin, reverse("admin:screening_job_changelist"), "jobs"))

    docs = "".join(path.read_text() for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    assert set(re.findall(r"images/([\w-]+)\.png", docs)) == drawn
