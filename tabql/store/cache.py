"""A typed cache in the store."""

from collections.abc import Callable
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from tabql.store.store import Namespace, Store
from tabql.utils.hashing import compute_hash

T = TypeVar("T")


class StoreCache(Generic[T]):
    """Values of one type, by any JSON-serializable key. An entry that no longer validates is a miss."""

    def __init__(self, namespace: Namespace, value_type: type[T], version: str) -> None:
        """Change `version` when values are computed differently, which invalidates the stored ones."""
        self._namespace, self._adapter, self._version = namespace, TypeAdapter(value_type), version

    def hash_key(self, key: object) -> str:
        return compute_hash((self._version, key))

    def get(self, store: Store, key: object) -> T | None:
        try:
            return self._adapter.validate_json(store.get(self._namespace, self.hash_key(key)) or "")
        except ValidationError:
            return None

    def put(self, store: Store, key: object, value: T) -> None:
        store.put(self._namespace, self.hash_key(key), self._adapter.dump_json(value).decode())

    def get_or_compute(self, store: Store, key: object, compute_value: Callable[[], T]) -> T:
        value = self.get(store, key)
        if value is None:
            value = compute_value()
            self.put(store, key, value)
        return value
