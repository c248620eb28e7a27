"""Request SQL from one model for one question."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tabql.core.candidate import Candidate
from tabql.core.completion import Completion
from tabql.core.settings import Settings
from tabql.generation.candidates import execute_completion
from tabql.generation.sql_prompt import RetryTurn, build_sql_prompt
from tabql.linking.context import Context
from tabql.models.protocol import Model, Request, compute_prefix_key
from tabql.utils.hashing import compute_hash

SAMPLING_TEMPERATURE = 0.7
VOTE_COUNT = 5


@dataclass(frozen=True)
class SqlGenerator:
    context: Context
    model: Model
    settings: Settings

    def build_request(
        self, *, steps: Sequence[str] = (), turns: Sequence[RetryTurn] = (), sample_count: int = 0, seed: int = 0
    ) -> Request:
        """Build a request for `sample_count` samples, or for the greedy completion if it is 0."""
        capabilities = self.model.capabilities
        messages = build_sql_prompt(self.context, is_tuned=capabilities.is_tuned, steps=steps, turns=turns)
        return Request(
            messages,
            max_tokens=capabilities.max_sql_tokens,
            n=sample_count or 1,
            temperature=SAMPLING_TEMPERATURE if sample_count else 0.0,
            seed=seed,
            stop=("\nQ:",),
            use_adapter=True,
            prefix_key=compute_prefix_key(messages, -1 - 2 * (len(turns) + bool(self.context.previous))),
        )

    def complete_request(self, request: Request) -> list[Completion]:
        [completions] = self.model.complete([request], self.context.database.cancel)
        return completions

    def build_candidate(self, completion: Completion, origin: str) -> Candidate:
        outcome = execute_completion(completion, self.context, self.settings)
        return Candidate("program", origin, self.model.capabilities.identity, completion, outcome)

    def generate_candidates(self, request: Request, origin: str) -> list[Candidate]:
        completions = (replace(c, text=request.prefill + c.text) for c in self.complete_request(request))
        prompt_hash = compute_hash(request.messages)
        return [replace(self.build_candidate(c, origin), prompt_hash=prompt_hash) for c in completions]

    def generate_votes(self, origin: str, steps: Sequence[str] = ()) -> list[Candidate]:
        """Generate the greedy query and `VOTE_COUNT - 1` samples. Equal ones are executed once."""
        requests = [self.build_request(steps=steps)]
        if self.settings.is_enabled("vote"):
            requests.append(self.build_request(steps=steps, sample_count=VOTE_COUNT - 1, seed=1))
        completions = [c for group in self.model.complete(requests, self.context.database.cancel) for c in group]
        first_by_text = {completion.text: completion for completion in reversed(completions)}
        prompt_hash = compute_hash(requests[0].messages)
        return [
            replace(self.build_candidate(first_by_text[text], origin), votes=count, prompt_hash=prompt_hash)
            for text, count in Counter(completion.text for completion in completions).items()
        ]
