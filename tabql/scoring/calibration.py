"""A calibration: the parameters that turn one model's features into a ranking and a probability."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from tabql.core.candidate import compute_sigmoid
from tabql.core.errors import InputError
from tabql.scoring.feature_names import CANDIDATE_FEATURES, SELECTION_FEATURES
from tabql.scoring.ranking import PAPER_WEIGHTS
from tabql.utils.resources import ASSETS_DIRECTORY

SHIPPED_DIRECTORY = ASSETS_DIRECTORY / "calibrations"
_FORMAT_VERSION = 1


class LogisticModel(BaseModel, frozen=True):
    bias: float
    weights: dict[str, float]

    def compute_logit(self, features: Mapping[str, float]) -> float:
        """A feature without a weight contributes 0: the calibration predates it, or never observed it."""
        return self.bias + sum(self.weights.get(name, 0.0) * value for name, value in features.items())

    def compute_probability(self, features: Mapping[str, float]) -> float:
        return compute_sigmoid(self.compute_logit(features))


class Calibration(BaseModel, frozen=True, validate_by_name=True, serialize_by_alias=True):
    """The aliases are the keys of the calibration file."""

    format: int = _FORMAT_VERSION
    model: str = "generic"
    effort: str = "any"
    question_count: int = Field(default=0, alias="questions")
    verifier_model: LogisticModel = Field(alias="ranker")
    """Maps a candidate's features to its verifier score."""
    ranking_weights: tuple[float, float, float] = Field(default=PAPER_WEIGHTS, alias="fusion")
    thinking_weight: float = 1.0
    """The weight of a rollout's vote. A program's is 1."""
    confidence_model: LogisticModel = Field(alias="calibration")
    """Maps the winning group's features to the confidence."""
    max_confidence: float = Field(default=1.0, alias="ceiling")
    """The highest confidence that `question_count` questions can support."""


def get_calibration_filename(model_identity: str, effort: str) -> str:
    return f"{hashlib.sha256(model_identity.encode()).hexdigest()[:12]}-{effort}.json"


def read_calibration(path: Path) -> Calibration:
    try:
        calibration = Calibration.model_validate(json.loads(path.read_bytes()))
    except (ValueError, ValidationError) as error:
        raise InputError(f"{path} is not a calibration. Delete it, or run `tabql calibrate` again.") from error
    if calibration.format != _FORMAT_VERSION:
        raise InputError(f"{path} is a calibration from a newer tabql. Upgrade, or run `tabql calibrate` again.")
    unknown = set(calibration.verifier_model.weights) - CANDIDATE_FEATURES
    if unknown := unknown | set(calibration.confidence_model.weights) - SELECTION_FEATURES:
        raise InputError(
            f"{path} has weights for unknown features: {', '.join(sorted(unknown))}. "
            "Upgrade tabql, or run `tabql calibrate` again."
        )
    return calibration


def load_generic_calibration() -> Calibration:
    return read_calibration(SHIPPED_DIRECTORY / "generic.json")


def find_calibration(model_identity: str, effort: str, directories: Sequence[Path]) -> Calibration | None:
    """Search `directories` in order, then the shipped calibrations."""
    filename = get_calibration_filename(model_identity, effort)
    paths = (directory / filename for directory in (*directories, SHIPPED_DIRECTORY))
    return next((read_calibration(path) for path in paths if path.is_file()), None)
