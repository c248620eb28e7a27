"""Recognize the files of other tools by their content."""

import json
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tabql.core.errors import InputError
from tabql.semantics.importers.dbt_manifest import Manifest, add_manifest
from tabql.semantics.importers.dbt_metrics import SemanticManifest, add_semantic_manifest
from tabql.semantics.importers.foreign_model import ForeignModel
from tabql.semantics.importers.snowflake import SemanticView, add_semantic_view
from tabql.semantics.yaml_format import load_yaml

_MANIFEST, _SEMANTIC_MANIFEST = "manifest.json", "semantic_manifest.json"


def load_documents(path: Path) -> dict[Path, Any]:
    """A dbt project, its target directory or either manifest stands for both manifests."""
    if path.is_dir() or path.name in (_MANIFEST, _SEMANTIC_MANIFEST):
        directories = (path, path / "target") if path.is_dir() else (path.parent,)
        paths = [file for d in directories for name in (_MANIFEST, _SEMANTIC_MANIFEST) if (file := d / name).is_file()]
        if not paths:
            raise InputError(f"{path} has no {_MANIFEST}. Run `dbt parse` or `dbt build` first.")
        return {file: _load_json(file) for file in paths}
    return {path: _load_json(path) if path.suffix == ".json" else load_yaml(path)}


def convert_documents(documents: dict[Path, Any]) -> ForeignModel | None:
    """Return None if a document is in none of the other tools' formats."""
    model = ForeignModel()
    for path, document in documents.items():
        keys = document.keys() if isinstance(document, dict) else ()
        try:
            if "nodes" in keys:
                add_manifest(Manifest.model_validate(document), model)
            elif "semantic_models" in keys and "project_configuration" in keys:
                add_semantic_manifest(SemanticManifest.model_validate(document), model)
            elif "tables" in keys and "format" not in keys:
                add_semantic_view(SemanticView.model_validate(document), model)
            elif "semantic_models" in keys or "models" in keys:
                raise InputError(f"{path} is a dbt source file. Run `dbt parse`, and import target/{_MANIFEST}.")
            else:
                return None
        except ValidationError as error:
            problem = error.errors()[0]
            raise InputError(f"Can't import {path}: {'.'.join(map(str, problem['loc']))}: {problem['msg']}.") from error
    return model


def _load_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}") from error
