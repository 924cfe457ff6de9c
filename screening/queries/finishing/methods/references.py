"""The works that a methods text may cite."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Reference:
    short: str  # as it stands in a sentence
    full: str
    doi: str = ""

    @property
    def text(self) -> str:
        return f"{self.full} doi:{self.doi}" if self.doi else self.full


WALLACE_2012 = Reference(
    "Wallace 2012",
    "Wallace BC. Machine learning in health informatics: making better use of domain experts [dissertation]. "
    "Medford (MA): Tufts University; 2012.",
)
CALLAGHAN_2020 = Reference(
    "Callaghan and Müller-Hansen 2020",
    "Callaghan MW, Müller-Hansen F. Statistical stopping criteria for automated screening in systematic "
    "reviews. Syst Rev. 2020;9:273.",
    "10.1186/s13643-020-01521-4",
)
COHEN_1960 = Reference(
    "Cohen 1960",
    "Cohen J. A coefficient of agreement for nominal scales. Educ Psychol Meas. 1960;20(1):37-46.",
    "10.1177/001316446002000104",
)
SMALL_2011 = Reference(
    "Small et al. 2011",
    "Small K, Wallace BC, Brodley CE, Trikalinos TA. The constrained weight space SVM: learning with ranked "
    "features. In: Proceedings of the 28th International Conference on Machine Learning; 2011. p. 865-72.",
)
