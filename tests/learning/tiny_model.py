"""A fake sentence model: one look-up table, written straight into ONNX's wire format."""

import json

import numpy as np

WORDS = ["[UNK]", "placebo", "mice"]


def _field(number, value):
    def varint(n):
        return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + varint(n >> 7)

    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    value = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(value)) + value


def write_tiny_model(folder):
    """Each of WORDS is embedded as one axis."""
    floats, integers, size = 1, 7, len(WORDS)
    table = (
        _field(1, size) * 2
        + _field(2, floats)
        + _field(8, "table")
        + _field(9, np.eye(size, dtype="<f4").tobytes())
    )
    node = _field(1, "table") + _field(1, "input_ids") + _field(2, "tokens") + _field(4, "Gather")
    graph = _field(1, node) + _field(2, "tiny") + _field(5, table)
    for place, name, kind in ((11, "input_ids", integers), (12, "tokens", floats)):
        graph += _field(place, _field(1, name) + _field(2, _field(1, _field(1, kind))))
    (folder / "onnx").mkdir(parents=True)
    (folder / "onnx/model.onnx").write_bytes(_field(1, 8) + _field(8, _field(2, 13)) + _field(7, graph))
    model = {"type": "WordPiece", "vocab": {word: n for n, word in enumerate(WORDS)}, "unk_token": "[UNK]"}
    model |= {"continuing_subword_prefix": "##", "max_input_chars_per_word": 100}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "Whitespace"},
        "model": model,
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return str(folder)
