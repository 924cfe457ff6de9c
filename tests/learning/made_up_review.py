import numpy as np

from learning.text.documents import Document


def made_up_review(size, seed=0, telling=0.15):
    """Documents and their decisions. A share `telling` of the words comes from the decision's own topic."""
    rng = np.random.default_rng(seed)
    relevant = rng.random(size) < 0.25

    def text(topic, length):
        stems = np.where(rng.random(length) < telling, topic, "common")
        return " ".join(
            f"{stem}{number}" for stem, number in zip(stems, rng.integers(60, size=length), strict=True)
        )

    topics = np.where(relevant, "walnut", "lime")
    return [Document(text(topic, 8), text(topic, 40), text(topic, 4).split()) for topic in topics], relevant
