"""The semantic view: sentence embeddings through ONNX Runtime, cached by text."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import numpy as np

from learning.optional import why_missing
from learning.text.documents import Document

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import CompiledTokenizer

MAX_TOKENS = 256
BATCH = 32
# The quantised network is half as fast again, and its vectors are all but the same.
_NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
# So that a change on the hub cannot mix two models' vectors. A key names the model and not its revision, so
# a revision that gives other vectors needs another name.
REVISIONS = {"Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9"}
_STORED = np.dtype("<f2")


class EmbeddingsUnavailable(Exception):
    """The model cannot be had or run. The message says why, in words for a project's lead."""


class Cache(Protocol):
    """Stored vectors by key, in a database table or a file."""

    def get_many(self, keys: Sequence[str]) -> Mapping[str, bytes]: ...

    def set_many(self, vectors: Mapping[str, bytes]) -> None: ...


class Embedder:
    """`model` is a folder or a Hugging Face name. Nothing is loaded or downloaded until `embed` needs it."""

    def __init__(self, model: str, cache_dir: Path, threads: int = 1) -> None:
        self.model, self.cache_dir, self.threads = model, cache_dir, threads

    def key(self, document: Document) -> str:
        """32 characters that name this text's vector under this model."""
        named = f"{self.model}\n{MAX_TOKENS}\n{_text(document)}"
        return hashlib.blake2b(named.encode(), digest_size=16).hexdigest()

    def embed(self, document: Document) -> bytes:
        network = self._network
        # One text at a time: padded batches are slower on a CPU, and under quantisation a text's vector
        # would depend on its companions.
        ids = np.array([self._tokenizer.encode(_text(document)).ids or [0]], dtype=np.int64)
        offered = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        try:
            tokens = network.run(None, {wanted.name: offered[wanted.name] for wanted in network.get_inputs()})
        except Exception as error:
            raise EmbeddingsUnavailable(f"{self.model} is not a model for sentences: {error}") from error
        vector = np.atleast_2d(tokens[0][0]).mean(axis=0)
        return (vector / max(np.linalg.norm(vector), 1e-9)).astype(_STORED).tobytes()

    @cached_property
    def _tokenizer(self) -> "CompiledTokenizer":
        from tokenizers import Tokenizer, Truncation

        path = self._find(("tokenizer.json",))
        try:
            tokenizer = Tokenizer.from_file(path)
            tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MAX_TOKENS)
            return tokenizer.compile()
        except (OSError, ValueError) as error:
            raise EmbeddingsUnavailable(f"{path} cannot be read: {error}") from error

    @cached_property
    def _network(self) -> "InferenceSession":
        if missing := why_missing("onnxruntime"):
            raise EmbeddingsUnavailable(missing)
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        path = self._find(_NETWORKS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self.threads
        try:
            return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors have no base class of their own
            raise EmbeddingsUnavailable(f"{path} cannot be read: {error}") from error

    def _find(self, names: Sequence[str]) -> Path:
        folder = Path(self.model).expanduser()
        if folder.is_dir():
            found = next((folder / name for name in names if (folder / name).is_file()), None)
        elif folder.is_absolute():
            raise EmbeddingsUnavailable(f"The embedding model's folder {folder} does not exist.")
        else:
            found = self._download(names)
        if found is None:
            raise EmbeddingsUnavailable(f"The embedding model {self.model} has no {' or '.join(names)}.")
        return found

    def _download(self, names: Sequence[str]) -> Path | None:
        import huggingface_hub as hub
        from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError

        store, revision = self.cache_dir / "models", REVISIONS.get(self.model)
        try:
            for name in names:
                if isinstance(path := hub.try_to_load_from_cache(self.model, name, store, revision), str):
                    return Path(path)
            for name in names:
                try:
                    return Path(hub.hf_hub_download(self.model, name, cache_dir=store, revision=revision))
                except LocalEntryNotFoundError:
                    raise
                except EntryNotFoundError:
                    continue
        except Exception as error:  # the hub's client passes on whatever its HTTP library raises
            offline = isinstance(error, LocalEntryNotFoundError)
            cause = "huggingface.co cannot be reached" if offline else str(error).strip().partition("\n")[0]
            raise EmbeddingsUnavailable(
                f"The embedding model {self.model} could not be downloaded: {cause}. Check the connection, "
                "or set WINNOW_EMBEDDING_MODEL to a folder that holds the model."
            ) from error
        return None


def _text(document: Document) -> str:
    return " ".join(f"{document.title} {document.abstract}".split())


def fill_cache(embedder: Embedder, documents: Sequence[Document], cache: Cache) -> Iterator[int]:
    """Embed what the cache lacks, yielding the number of documents done after each stored batch.

    The caller may stop at any yield, and a later call loses nothing. Batches come in random order, so that
    two processes with the same documents share the work.
    """
    done = 0
    for start in np.random.default_rng().permutation(range(0, len(documents), BATCH)):
        batch = documents[start : start + BATCH]
        wanted = {embedder.key(document): document for document in batch}
        known = cache.get_many(list(wanted))
        if fresh := {key: embedder.embed(document) for key, document in wanted.items() if key not in known}:
            cache.set_many(fresh)
        done += len(batch)
        yield done


def stack(vectors: Sequence[bytes]) -> np.ndarray:
    """Stored vectors, one for each row of the features, as `Evidence.embeddings`."""
    if not vectors:
        return np.zeros((0, 0), dtype=np.float32)
    return np.frombuffer(b"".join(vectors), _STORED).reshape(len(vectors), -1).astype(np.float32)


def embed_all(
    embedder: Embedder, documents: Sequence[Document], cache: Cache, progress: Callable[[int], object] = int
) -> np.ndarray:
    for done in fill_cache(embedder, documents, cache):
        progress(done)
    vectors = []
    for start in range(0, len(documents), BATCH):
        keys = [embedder.key(document) for document in documents[start : start + BATCH]]
        known = cache.get_many(keys)
        vectors += [known[key] for key in keys]
    return stack(vectors)
