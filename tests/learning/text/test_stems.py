import random
from zlib import crc32

from learning.text.stems import hashed_stems, stem
from learning.text.words import words


def test_stems():
    found = [stem(word) for word in ("randomly", "rat", "2019", "10mg", "cyp2c19")]
    assert found == ["rando", "rat", "0000", "00mg", "cyp2c19"]


def test_hashing_many_texts_at_once_is_hashing_the_stem_of_each_word():
    draw = random.Random(0)
    pieces = [*"abcXYZ0179  ,.-%+<\n\0", "random", "é", "ß", "Ж", "²", "٣", "研究", "한", "™", "\ud800"]
    for _ in range(200):
        texts = ["".join(draw.choices(pieces, k=draw.randrange(30))) for _ in range(draw.randrange(6))]
        sizes, hashes = hashed_stems(texts)
        assert sizes.tolist() == [len(words(text)) for text in texts]
        assert hashes.tolist() == [crc32(stem(word).encode()) for text in texts for word in words(text)]
