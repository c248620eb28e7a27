"""A model whose replies a test specifies."""

import math

from tabql.core.completion import Completion, Token
from tabql.models.protocol import ModelCapabilities


def make_completion(text, probability=0.99, top_logprobs=()):
    return Completion(text, (Token(text, math.log(probability), 0.001, tuple(top_logprobs)),))


class ScriptedModel:
    """`script` maps a substring of the last message to a reply, a list of replies, or a function of the request."""

    def __init__(self, script=None, **capabilities):
        is_batched = capabilities.get("concurrency", 1) > 1
        self.capabilities = ModelCapabilities(
            **{"identity": "scripted", "context_length": 8192, "is_batched": is_batched} | capabilities
        )
        self.script = script or {}
        self.requests = []

    def complete(self, requests, cancel):
        self.requests += requests
        return [[self._get_reply(request, index) for index in range(request.n)] for request in requests]

    def _get_reply(self, request, index):
        text = request.messages[-1]["content"]
        reply = next((reply for substring, reply in self.script.items() if substring in text), "I can't say.")
        if callable(reply):
            reply = reply(request)
        if isinstance(reply, list):
            reply = reply[index % len(reply)]
        return reply if isinstance(reply, Completion) else make_completion(reply)

    @property
    def prompts(self):
        return "\n".join(message["content"] for request in self.requests for message in request.messages)
