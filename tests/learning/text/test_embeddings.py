import shutil

import huggingface_hub
import huggingface_hub.constants
import numpy as np
import pytest
from huggingface_hub.errors import EntryNotFoundError

from learning.text.documents import Document
from learning.text.embedding_file import EmbeddingFile
from learning.text.embeddings import BATCH, Embedder, EmbeddingsUnavailable, embed_all, fill_cache
from tests.learning.tiny_model import write_tiny_model


@pytest.fixture
def embedder(tmp_path):
    return Embedder(write_tiny_model(tmp_path / "model"), tmp_path)


def test_vectors_are_unit_means_of_the_first_tokens(embedder, tmp_path):
    documents = [Document("placebo", "mice"), Document(""), Document("mice " * 256, "placebo")]
    expected = np.array([[0, 0.707, 0.707], [1, 0, 0], [0, 0, 1]])
    assert embed_all(embedder, documents, EmbeddingFile(tmp_path)) == pytest.approx(expected, abs=1e-3)


def test_interrupted_work_is_kept_and_a_full_cache_needs_no_model(embedder, tmp_path):
    documents, cache = [Document(f"mice {n}") for n in range(3 * BATCH)], EmbeddingFile(tmp_path)
    assert next(fill_cache(embedder, documents, cache)) == BATCH
    assert len(cache.get_many([embedder.key(document) for document in documents])) == BATCH
    assert list(fill_cache(embedder, documents, cache)) == [BATCH, 2 * BATCH, 3 * BATCH]
    (tmp_path / "model/onnx/model.onnx").unlink()
    assert embed_all(Embedder(embedder.model, tmp_path), documents, cache).shape == (3 * BATCH, 3)


def test_the_key_follows_the_text_and_the_model(embedder, tmp_path):
    key = embedder.key(Document("a", "b"))
    assert key == embedder.key(Document("a ", "b", ["keyword"]))
    assert key not in (embedder.key(Document("a", "c")), Embedder("other", tmp_path).key(Document("a", "b")))


def test_a_hub_model_without_a_quantised_network_is_used_plain(embedder, tmp_path, monkeypatch):
    def download(model, name, cache_dir, revision):
        if not (tmp_path / "model" / name).exists():
            raise EntryNotFoundError(name)
        return tmp_path / "model" / name

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    assert Embedder("made-up/model", tmp_path).embed(Document("mice")) == embedder.embed(Document("mice"))


def test_the_default_model_is_read_at_its_revision_under_the_keys_of_earlier_releases(
    embedder, tmp_path, monkeypatch
):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    default, mice = Embedder("Xenova/all-MiniLM-L6-v2", tmp_path), Document("mice")
    snapshots = tmp_path / "models" / "models--Xenova--all-MiniLM-L6-v2" / "snapshots"
    shutil.copytree(tmp_path / "model", snapshots / "751bff37182d3f1213fa05d7196b954e230abad9")
    assert default.embed(mice) == embedder.embed(mice)
    assert default.key(mice) == "b59b75d1e83dec748aab4a74ceb2a18b"


def test_offline_it_says_why(tmp_path, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(EmbeddingsUnavailable, match=r"cannot be reached.*WINNOW_EMBEDDING_MODEL"):
        Embedder("made-up/model", tmp_path).embed(Document("mice"))


@pytest.mark.parametrize("name", ["tokenizer.json", "onnx/model.onnx"])
def test_a_damaged_or_missing_file_is_named(embedder, tmp_path, name):
    (tmp_path / "model" / name).write_text("damaged")
    with pytest.raises(EmbeddingsUnavailable, match=f"{name} cannot be read"):
        embedder.embed(Document("mice"))
    (tmp_path / "model" / name).unlink()
    with pytest.raises(EmbeddingsUnavailable, match=f"has no .*{name}"):
        embedder.embed(Document("mice"))


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(EmbeddingsUnavailable, match="nowhere does not exist"):
        Embedder(str(tmp_path / "nowhere"), tmp_path).embed(Document("mice"))
