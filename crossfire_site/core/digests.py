import hashlib
import json


def digest(value: object) -> str:
    """A name for a JSON value, the same whatever the order of its keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
