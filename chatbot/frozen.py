"""Copying a frozen dataclass quickly. A move makes about ten copies, most of large records."""

from typing import TYPE_CHECKING, Any

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(original: Any, /, **changes: Any) -> Any:
        """Do what `dataclasses.replace` does, for a class with no `__init__` of its own."""
        names, values = original.__dataclass_fields__.keys(), vars(original) | changes
        if len(values) != len(names):
            if unknown := changes.keys() - names:
                raise TypeError(f"{type(original).__name__} has no field {unknown.pop()}")
            values = {name: values[name] for name in names}  # Without its cached properties.
        copy = object.__new__(type(original))
        object.__setattr__(copy, "__dict__", values)
        return copy
