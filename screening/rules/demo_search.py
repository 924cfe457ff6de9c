"""A made-up search, so that a new user can watch the ranking learn. None of these studies exists."""

import random
from collections.abc import Iterator

QUESTION = "Does exercise prevent falls in older people?"
INCLUDE = "Trials of any kind of exercise\nIn people aged 65 or over\nThat count falls"
EXCLUDE = "Children, athletes or animals\nDrugs or devices alone\nStudies that do not count falls"
REASONS = ["Wrong population", "Not exercise", "Falls not counted", "Not a trial"]
ID_PREFIX = "made-up-"
COLUMNS = ["id", "title", "abstract", "keywords", "journal", "year"]
SIZE = 400
RELEVANT_ONE_IN = 10

# For each part of a study: what a relevant one has, and what the others have instead.
TREATMENTS = (
    [
        "tai chi",
        "balance training",
        "supervised resistance exercise",
        "a home exercise programme",
        "dance classes",
    ],
    [
        "vitamin D",
        "a medication review",
        "hip protectors",
        "cataract surgery",
        "a protein supplement",
        "acupuncture",
        "a text-message reminder",
        "statin therapy",
        "a sleep clinic",
        "bright light therapy",
    ],
)
PEOPLE = (
    ["older adults", "nursing home residents", "frail women over 75", "community-dwelling seniors"],
    [
        "schoolchildren",
        "elite footballers",
        "office workers",
        "pregnant women",
        "laboratory mice",
        "army recruits",
        "adolescents with asthma",
        "night-shift nurses",
    ],
)
OUTCOMES = (
    ["the rate of falls", "injurious falls", "recurrent falls", "time to first fall"],
    [
        "blood pressure",
        "sleep quality",
        "bone density",
        "memory scores",
        "hospital costs",
        "knee pain",
        "mood",
        "blood glucose",
    ],
)
DESIGNS = ["a randomised trial", "a cluster-randomised trial", "a pragmatic trial", "a multicentre trial"]
BACKGROUNDS = [
    "Little is known about how {treatment} affects {outcome} in {people}.",
    "Earlier reports on {treatment} in {people} disagree.",
    "Clinicians often recommend {treatment}, although the evidence in {people} is thin.",
]
FINDINGS = ["improved", "did not change", "slightly improved", "had an uncertain effect on"]


def demo_rows() -> Iterator[list[str]]:
    """A citation is relevant when its treatment, people and outcome all are; near misses abound."""
    chooser = random.Random(0)
    designs: dict[tuple[str, ...], None] = {}
    while len(designs) < SIZE:
        misses = (
            [0, 0, 0]
            if len(designs) % RELEVANT_ONE_IN == 0
            else [1, chooser.random() < 0.7, chooser.random() < 0.7]
        )
        chooser.shuffle(misses)
        parts = zip((TREATMENTS, PEOPLE, OUTCOMES), misses, strict=True)
        designs[tuple(chooser.choice(part[int(miss)]) for part, miss in parts)] = None
    for number, (treatment, people, outcome) in enumerate(chooser.sample(list(designs), SIZE), 1):
        design, months = chooser.choice(DESIGNS), chooser.choice([3, 6, 12, 18])
        background = chooser.choice(BACKGROUNDS).format(treatment=treatment, people=people, outcome=outcome)
        abstract = (
            f"BACKGROUND: {background} "
            f"METHODS: In {design}, we assigned {chooser.randint(40, 900)} {people} to {treatment} "
            f"or to a control group for {months} months. The primary outcome was {outcome}. "
            f"RESULTS: Follow-up was complete for {chooser.randint(71, 98)}%. "
            f"The ratio between the groups was {chooser.uniform(0.6, 1.1):.2f}. "
            f"CONCLUSIONS: In {people}, {treatment} {chooser.choice(FINDINGS)} {outcome}."
        )
        title = f"Effect of {treatment} on {outcome} in {people}: {design}"
        keywords = f"{treatment.removeprefix('a ')}; {people}"
        yield [
            f"{ID_PREFIX}{number}",
            title,
            abstract,
            keywords,
            "Made up for the demo",
            str(chooser.randint(2005, 2024)),
        ]
