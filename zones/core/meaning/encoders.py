"""Texts to unit vectors: with sentence-transformers in workers, and with the model's ONNX export for queries."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zones.core.meaning.title_space import moved

log = logging.getLogger(__name__)

Encode = Callable[[Sequence[str]], NDArray[np.float32]]

# An export embeds a query in a seventh of the time and a tenth of the memory. All of these pool by the mean.
# ONNX Runtime has no build for Python 3.15.
EXPORTS = {"sentence-transformers/all-MiniLM-L6-v2": "Xenova/all-MiniLM-L6-v2"} if find_spec("onnxruntime") else {}
RETRY_SECONDS = 60
MAX_TOKENS = 64


def title_encoder(name: str) -> Encode:
    return _in_title_space(name, sentence_encoder(name))


def query_encoder(name: str) -> Encode:
    return _in_title_space(name, _exported_encoder(name) if name in EXPORTS else sentence_encoder(name))


def _in_title_space(name: str, encode: Encode) -> Encode:
    return lambda texts: moved(name, encode(texts))


@cache
def sentence_encoder(name: str) -> Encode:
    from sentence_transformers import SentenceTransformer
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()
    model = _from_disk_or_hub(lambda offline: SentenceTransformer(name, device="cpu", local_files_only=offline))
    model.max_seq_length = MAX_TOKENS
    return lambda texts: np.asarray(model.encode(list(texts), normalize_embeddings=True, show_progress_bar=False))


@cache
def _exported_encoder(name: str) -> Encode:
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils import disable_progress_bars
    from tokenizers import Tokenizer

    def path(file: str) -> str:
        return _from_disk_or_hub(lambda offline: hf_hub_download(EXPORTS[name], file, local_files_only=offline))

    disable_progress_bars()
    tokenizer = Tokenizer.from_file(path("tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # other requests use the other cores
    session = onnxruntime.InferenceSession(path("onnx/model_quantized.onnx"), options)

    def encode(text: str) -> Any:
        ids = np.array([tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector = session.run(None, inputs)[0][0].mean(axis=0)
        return vector / np.linalg.norm(vector)

    return lambda texts: np.array([encode(text) for text in texts])


_loaded: dict[str, Encode] = {}
_loading: dict[str, threading.Thread] = {}


def query_encoder_if_loaded(name: str) -> Encode | None:
    """Never waits: a search goes on by keyword while the model loads or downloads in the background."""
    if name not in _loaded and name not in _loading:
        thread = threading.Thread(target=_load, args=(name,), daemon=True)
        if _loading.setdefault(name, thread) is thread:
            thread.start()
    return _loaded.get(name)


def _load(name: str) -> None:
    try:
        _loaded[name] = query_encoder(name)
    except Exception as error:
        log.warning("Search by meaning waits for the model %s, which did not load: %s", name, type(error).__name__)
        time.sleep(RETRY_SECONDS)
    del _loading[name]


def _from_disk_or_hub[T](load: Callable[[bool], T]) -> T:
    """The hub's clients ask it for news at every start unless told not to."""
    try:
        return load(True)
    except OSError:
        return load(False)
