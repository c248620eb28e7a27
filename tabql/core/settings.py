"""Settings. Each has one name as keyword, command-line option and TABQL_ variable."""

import json
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from tabql.core.errors import InputError

Effort = Literal["fast", "auto", "thorough"]
Stage = Literal[
    "programs", "thinking", "describe", "parse", "link", "focus", "refine", "reflect", "summary", "vote",
    "adapter", "scout", "mend", "branch", "variants", "checks",
]  # fmt: skip


class Settings(BaseSettings):
    """Each field's docstring is the help text of its command-line option."""

    model_config = SettingsConfigDict(
        env_prefix="TABQL_", env_ignore_empty=True, frozen=True, extra="forbid", use_attribute_docstrings=True
    )

    model: str | None = None
    """A hub name, a directory or a GGUF file."""
    backend: Literal["llamacpp", "vllm", "transformers", "openai"] | None = None
    """The inference engine."""
    base_url: str | None = None
    """An OpenAI-compatible server, or several separated by commas."""
    api_key: SecretStr | None = None
    """The server's API key. TABQL_API_KEY keeps it out of the process list."""
    effort: Effort = "auto"
    """How many candidates to generate."""
    min_confidence: float = Field(0.5, ge=0, le=1)
    """Below this confidence, an answer is `unsure`."""
    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("tabql"))
    """The directory of the store."""
    encoding: str | None = None
    """The text encoding of CSV and JSON files, such as shift_jis or cp1250."""
    as_of: date | None = None
    """The date that relative periods start from, as YYYY-MM-DD. The default is today."""
    fiscal_year_start: int = Field(1, ge=1, le=12)
    """The first month of the fiscal year, from 1 to 12."""
    week_start: Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"] = "monday"
    """The first day of a week."""
    extra_body: Annotated[str | None, NoDecode] = None
    """A JSON object that is merged into each request to a server."""
    gpu_memory_utilization: float | None = Field(None, gt=0, le=1)
    """The share of each GPU's memory that vLLM may use."""
    thinking_model: str | None = None
    """Another model for the thinking path."""
    thinking_base_url: str | None = None
    """Another server for the thinking path."""
    context_length: int | None = Field(None, ge=1024)
    """Tokens of prompt and completion together."""
    thinking_tokens: int | None = Field(None, ge=16)
    """The maximum length of a rollout, in tokens."""
    rollouts: int = Field(8, ge=1, le=64)
    """Rollouts per question at effort thorough."""
    concurrency: int = Field(64, ge=1, le=1024)
    """Questions in flight on a GPU or server."""
    tensor_parallel: int = Field(1, ge=1)
    """GPUs that vLLM shards the model over."""
    threads: int | None = Field(None, ge=1)
    """CPU threads for llama.cpp."""
    quantization: Literal["Q4_0", "Q8_0", "F16"] | None = None
    """The weight format for llama.cpp."""
    quick_start: bool | None = None
    """Whether llama.cpp trades throughput for a faster start on a known table."""
    time_budget: float | None = Field(None, gt=0)
    """Seconds after which no further attempt starts, and the best answer so far is returned."""
    query_timeout: float = Field(60, gt=0)
    """Seconds that a generated query may run."""
    request_timeout: float = Field(300, gt=0)
    """Seconds to wait for a server."""
    send_values: bool = True
    """Whether prompts may contain cell values."""
    history: bool = True
    """Whether questions are added to the history."""
    memory: bool = True
    """Whether queries, profiles and prompt prefixes are cached on disk."""
    without: Annotated[frozenset[Stage], NoDecode] = frozenset()
    """Stages to disable, separated by commas."""

    @field_validator("without", mode="before")
    @classmethod
    def _split_stages(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("extra_body", mode="before")
    @classmethod
    def _serialize_extra_body(cls, value: object) -> str | None:
        """A dict is held as text, since settings must be hashable."""
        body = json.loads(value) if isinstance(value, str) else value
        if not isinstance(body, dict | None):
            raise ValueError("expected a JSON object")
        return None if body is None else json.dumps(body, sort_keys=True)

    @field_validator("encoding")
    @classmethod
    def _check_encoding(cls, value: str | None) -> str | None:
        try:
            "a".encode(value or "utf-8")
        except LookupError as error:
            raise ValueError(str(error)) from error
        return value

    @field_validator("home")
    @classmethod
    def _expand_home(cls, value: Path) -> Path:
        return value.expanduser().absolute()

    def is_enabled(self, stage: Stage) -> bool:
        return stage not in self.without

    def with_overrides(self, **overrides: Any) -> "Settings":
        changes = {name: value for name, value in overrides.items() if value is not None}
        return load_settings(**dict(self) | changes) if changes else self


def load_settings(**keywords: Any) -> Settings:
    """Keywords take precedence over environment variables. A keyword that is None is ignored."""
    try:
        return Settings(**{name: value for name, value in keywords.items() if value is not None})
    except ValidationError as error:
        problems = (f"{problem['loc'][0]}: {problem['msg']}" for problem in error.errors())
        # Not chained: pydantic's message repeats the input, which may be an API key.
        raise InputError(f"Invalid setting {'; '.join(problems)}.") from None
