"""Made-up reports for the demo's citations. Some say what their abstract left out, and should be excluded."""

from screening.rules.demo_search import ID_PREFIX

NO_REPORT_ONE_IN = 5  # so that some PDFs are missing, as in a real review
PARTICIPANTS = [
    "Everyone who took part was aged 65 or over. Their mean age was 78 years.",
    "We recruited people aged 70 or over through their family doctors.",
    "Recruitment was slow, so we admitted anyone over 40. The mean age was 52 years.",
]
MEASURES = [
    "Participants recorded each fall in a diary, which they posted to us every month.",
    "A nurse who did not know the groups telephoned each month to ask about falls.",
    "Falls were taken from incident reports and from a calendar that each participant kept.",
    "Too few diaries were returned, so falls were not counted. We report a balance score instead.",
]


def demo_report(source_id: str, title: str, abstract: str) -> list[list[tuple[str, str]]] | None:
    """Its pages, each a list of headings with their text. None for a citation that is to have no report."""
    number = source_id.removeprefix(ID_PREFIX)
    if number == source_id or not number.isdecimal() or int(number) % NO_REPORT_ONE_IN == 0:
        return None
    return [
        [
            (title, "This report was made up for Winnow's demo. The study does not exist."),
            ("Abstract", abstract),
        ],
        [
            ("Participants", PARTICIPANTS[int(number) % len(PARTICIPANTS)]),
            ("Allocation", "A computer assigned each participant to a group at random."),
            ("Outcomes", MEASURES[int(number) % len(MEASURES)]),
        ],
    ]
