"""Distils a sentence transformer into the small table of word vectors that the rule ranker reads.

A record is a word padded with zeros to 12 bytes, then 24 signed bytes. Records are sorted by word.
"""

from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"  # the ONNX export of sentence-transformers/all-MiniLM-L6-v2
WORD_BYTES, WIDTH, COMMON_TOKENS = 12, 24, 15_000
STEPS_PER_DEVIATION = 24

# Common in spreadsheets, and rare or split in the model's own vocabulary.
SHEET_WORDS = """overdue unpaid invalid expiry expiration reorder backlog backorder qty amt pct avg sku deadline
variance invoice inactive incomplete unresolved ineligible duplicate refund refunded revenue markup uptime latency churn
quota forecast workload timesheet overtime subtotal canceled unassigned delinquent compliant severity urgent okay
tbd todo wip nan null defect expenses debit payable receivable assignee attendance renewal due ✓ ✔ ✗ ✘"""

# The directions of most variance say little about what colours mean, so these come first: (towards, away from).
AXES = [
    (
        "fail failed rejected error bad wrong no false absent loss",
        "pass passed approved ok good correct yes true present",
    ),
    ("overdue late delayed pending open waiting unpaid", "done completed finished closed paid resolved delivered"),
    ("high critical urgent severe large maximum", "low minor small trivial minimum"),
    ("cost expense debt risk errors delay defects", "profit revenue sales score marks rating growth"),
    ("deadline due expiry renewal", "name description notes"),
    ("budget target plan forecast limit quota minimum", "actual spent current result achieved"),
    ("id code number email invoice reference", "amount price total value"),
    ("status state result category type priority", "name description notes address"),
]


def embed(words: list[str], tokenizer: Tokenizer) -> NDArray[np.float64]:
    session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
    tokenizer.enable_padding()
    vectors = []
    for start in range(0, len(words), 256):
        batch = tokenizer.encode_batch(words[start : start + 256])
        ids, mask = np.array([e.ids for e in batch]), np.array([e.attention_mask for e in batch])
        hidden = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
        vectors.append((hidden * mask[:, :, None]).sum(axis=1))
    stacked = np.concatenate(vectors).astype(np.float64)
    return np.asarray(stacked / np.linalg.norm(stacked, axis=1, keepdims=True))


def distil(output: Path) -> None:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    common = {w for w, n in tokenizer.get_vocab().items() if n < COMMON_TOKENS and w.isascii() and w.isalpha()}
    anchors = {word for axis in AXES for end in axis for word in end.split()}
    words = sorted(
        (w for w in common | anchors | set(SHEET_WORDS.split()) if len(w.encode()) <= WORD_BYTES), key=str.encode
    )
    vectors = embed(words, tokenizer)
    vectors -= vectors.mean(axis=0)
    centres = [[vectors[[words.index(word) for word in end.split()]].mean(axis=0) for end in axis] for axis in AXES]
    principal = np.linalg.svd(vectors, full_matrices=False)[2][: WIDTH - len(AXES)]
    table = vectors @ np.vstack([[towards - away for towards, away in centres], principal]).T
    quantised = np.round(table / table.std(axis=0) * STEPS_PER_DEVIATION).clip(-127, 127).astype(np.int8)
    records = (w.encode().ljust(WORD_BYTES, b"\0") + v.tobytes() for w, v in zip(words, quantised, strict=True))
    output.write_bytes(b"".join(records))
