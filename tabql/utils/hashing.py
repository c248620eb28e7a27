"""Stable keys for caches, recordings and checkpoints."""

import hashlib
import json

from pydantic_core import to_jsonable_python


def compute_hash(value: object) -> str:
    """Return the SHA-256 of `value` as canonical JSON. `value` must contain no set, whose order is unstable."""
    document = to_jsonable_python(value, inf_nan_mode="strings")
    return hashlib.sha256(json.dumps(document, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
