from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def modules_of(package: str) -> list[ModuleType]:
    """Import every module of a package, so that adding a page or a model means adding one file."""
    return [
        import_module(f"{package}.{found.name}") for found in iter_modules(import_module(package).__path__)
    ]
