"""Hatchling's hooks, for whenever a wheel or an editable install is built."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface


class ReadRequirements(MetadataHookInterface):
    """Takes the dependencies from requirements.txt, without its comments and pip's options."""

    def update(self, metadata: dict[str, Any]) -> None:
        lines = Path(self.root, "requirements.txt").read_text("utf-8").splitlines()
        bare = (line.partition("#")[0].strip() for line in lines)
        metadata["dependencies"] = [line for line in bare if line and not line.startswith("-")]


class CompileCatalogues(BuildHookInterface[Any]):
    """Writes each compiled catalogue beside its source, where an editable install reads it."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # By its path, since the package cannot be imported while it is being built.
        module = runpy.run_path(str(Path(self.root, "bot", "core", "catalogue_files.py")))
        module["compile_changed"](Path(self.root, "data", "locales"))
