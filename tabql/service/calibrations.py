"""Choose the calibration for a model and an effort."""

import logging
from pathlib import Path

from tabql.core.settings import Settings
from tabql.scoring.calibration import Calibration, find_calibration, load_generic_calibration
from tabql.store.store import Store

logger = logging.getLogger("tabql")


def load_calibration(model_identity: str, effort: str, settings: Settings, store: Store) -> Calibration:
    directories = [settings.home / "calibrations", *([Path(settings.model).expanduser()] if settings.model else [])]
    if calibration := find_calibration(model_identity, effort, directories):
        return calibration
    generic = load_generic_calibration()
    if effort == "thorough" and (calibration := find_calibration(model_identity, "auto", directories)):
        # `thorough` adds candidates that the calibration for `auto` was not fitted on.
        return calibration.model_copy(update={"max_confidence": generic.max_confidence})
    if store.is_first_notice(f"calibrate {model_identity}"):
        logger.warning(
            "This model has no calibration, so its confidences are cautious guesses. `tabql calibrate` makes one."
        )
    return generic
