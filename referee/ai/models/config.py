"""Loading the host's list of language models, without importing pydantic until it is needed."""

from collections.abc import Mapping
from pathlib import Path

from referee.core.model_list import ModelList


def load_models(path: Path, environ: Mapping[str, str]) -> ModelList:
    """Read the file, or raise `BadModelList` with the line and the cause."""
    # pydantic is slow to load and large, so a host with no such file never imports it.
    from referee.ai.models.loading import read_model_list

    return read_model_list(path, environ)
