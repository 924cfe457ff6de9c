"""Asking OpenAlex, Unpaywall and PMC's public bucket where a report's open-access copies are."""

import json
import re
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode, urlsplit

from .client import Reply, host_of
from .replies import Get, in_path, printable, readable

# From the best to the worst.
PUBLISHED, ACCEPTED, UNKNOWN, PREPRINT = VERSIONS = ("published", "accepted", "unknown", "preprint")
MAX_PMC_VERSIONS = 3

_VERSIONS = {"publishedVersion": PUBLISHED, "acceptedVersion": ACCEPTED, "submittedVersion": PREPRINT}
_PMCID = re.compile(r"(?:/pmc/articles/(?:PMC)?|/articles/PMC|^PMC)([0-9]{1,12})\b", re.IGNORECASE)


@dataclass(frozen=True)
class Copy:
    url: str
    source: str  # the journal or repository that holds it
    found_by: str
    version: str
    licence: str


@dataclass
class Listing:
    """What one service knows of a report."""

    copies: list[Copy] = field(default_factory=list)
    pages: list[str] = field(default_factory=list)  # where it is free to read, though with no link to a PDF
    pmcid: str = ""


def ask_openalex(get: Get, base_url: str, key: str, doi: str, pmid: str) -> Listing | None:
    """None if the service does not know the report."""
    for kind, value in [("doi", doi), ("pmid", pmid)]:
        if not value:
            continue
        url = f"{base_url}/works/{kind}:{in_path(value)}?select=ids,best_oa_location,locations"
        if (reply := get(url, name="OpenAlex", key=key)).status != HTTPStatus.NOT_FOUND:
            with readable(reply):
                work = json.loads(reply.check())
                listing = Listing(pmcid=_pmcid(work["ids"].get("pmcid")))
                free = [place for place in work.get("locations") or [] if place.get("is_oa")]
                for place in filter(None, [work.get("best_oa_location"), *free]):
                    source = (place.get("source") or {}).get("display_name")
                    _add(listing, reply, place, place.get("pdf_url"), place.get("landing_page_url"), source)
                return listing
    return None


def ask_unpaywall(get: Get, base_url: str, email: str, doi: str) -> Listing | None:
    reply = get(f"{base_url}/{in_path(doi)}?{urlencode({'email': email})}", name="Unpaywall")
    if reply.status == HTTPStatus.NOT_FOUND:
        return None
    with readable(reply):
        work, listing = json.loads(reply.check()), Listing()
        for place in filter(None, [work.get("best_oa_location"), *work["oa_locations"]]):
            source = place.get("repository_institution")
            _add(listing, reply, place, place.get("url_for_pdf"), place.get("url_for_landing_page"), source)
        return listing


def ask_pmc(get: Get, base_url: str, pmcid: str) -> Listing:
    """The bucket has a folder for each version of an article that may be reused."""
    name, listing = "PubMed Central", Listing()
    folders = get(f"{base_url}/?list-type=2&prefix={pmcid}.&delimiter=/", name=name)
    with readable(folders):
        if "<ListBucketResult" not in (text := folders.check().decode()):
            raise ValueError
    versions = {int(number) for number in re.findall(rf">{pmcid}\.([0-9]{{1,4}})/", text)}
    for version in sorted(versions, reverse=True)[:MAX_PMC_VERSIONS]:
        reply = get(f"{base_url}/metadata/{pmcid}.{version}.json", name=name)
        with readable(reply):
            about = json.loads(reply.check())
            if link := about.get("pdf_url"):
                manuscript = str(about.get("is_manuscript")).lower()
                kind = {"true": ACCEPTED, "yes": ACCEPTED, "false": PUBLISHED, "no": PUBLISHED}
                url, licence = base_url + printable(urlsplit(link).path), printable(about.get("license_code"))
                listing.copies.append(Copy(url, name, name, kind.get(manuscript, UNKNOWN), licence))
    return listing


def _add(listing: Listing, reply: Reply, place: dict[str, Any], pdf: Any, page: Any, source: Any) -> None:
    pdf, page = printable(pdf), printable(page)
    listing.pmcid = listing.pmcid or _pmcid(page) or _pmcid(pdf)
    if pdf:
        version, licence = _VERSIONS.get(place.get("version", ""), UNKNOWN), printable(place.get("license"))
        listing.copies.append(Copy(pdf, printable(source) or host_of(pdf), reply.name, version, licence))
    elif page:
        listing.pages.append(page)


def _pmcid(link: Any) -> str:
    found = _PMCID.search(printable(link))
    return f"PMC{found[1]}" if found else ""
