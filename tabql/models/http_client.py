"""Post chat completion requests to the replicas of one server, with retries, failover and a rate limiter."""

import json
import zlib
from contextlib import suppress
from typing import Any

import httpx2
from tenacity import (
    AsyncRetrying,
    retry_if_exception,
    stop_after_attempt,
    wait_chain,
    wait_none,
    wait_random_exponential,
)

from tabql.core.errors import InputError
from tabql.core.settings import Settings
from tabql.models.rate_limiter import RateLimiter
from tabql.utils.text import escape_control_characters, truncate_text

RETRY_COUNT = 3
INITIAL_RETRY_SECONDS = 0.5
_MAX_RATE_LIMITED_ATTEMPTS = 50
"""Some servers answer 429 to one request that exceeds the whole quota, while they serve the others."""
_ENDPOINT_PATH = "/chat/completions"
_BAD_GATEWAY, _NOT_FOUND = 502, 404


class ServerError(Exception):
    """A failed request. `status` is the HTTP status, or the one that describes a failure without a response."""

    def __init__(self, message: str, status: int, detail: str, retry_after: float = 0.0) -> None:
        super().__init__(message)
        self.status, self.detail, self.retry_after = status, detail, retry_after

    @property
    def is_rejection(self) -> bool:
        """Whether the server objects to the request body. 403 can also mean that."""
        return self.status in (400, 413, 422)

    @property
    def is_rate_limit(self) -> bool:
        # 529 is "overloaded". An account without credit gets 429 too, and waiting does not help it.
        return self.status in (429, 529) and "insufficient_quota" not in self.detail

    @property
    def is_transient(self) -> bool:
        return self.status in (408, 409) or (self.status >= 500 and not self.is_rate_limit)


class ChatClient:
    def __init__(self, settings: Settings) -> None:
        self._urls = [_parse_base_url(url) for url in str(settings.base_url).replace(",", " ").split()]
        if not self._urls:
            raise InputError("base_url contains no URL.")
        self._api_key = settings.api_key.get_secret_value().strip() if settings.api_key else None
        if self._api_key and not (self._api_key.isascii() and self._api_key.isprintable()):
            raise InputError("api_key contains a character that an HTTP header cannot hold.")
        self._limiter = RateLimiter(2 * settings.concurrency, settings.request_timeout)
        self._timeout = settings.request_timeout
        self._client = httpx2.AsyncClient(timeout=self._timeout, limits=httpx2.Limits(max_keepalive_connections=32))

    async def post_chat(self, body: dict[str, Any], routing_key: str) -> dict[str, Any]:
        """Return the response body. Equal `routing_key`s reach one replica, whose prefix cache holds their prompt."""
        replica_count, first_index = len(self._urls), zlib.crc32(routing_key.encode())
        attempt_count = 0

        async def post_to_next_replica() -> dict[str, Any]:
            nonlocal attempt_count
            attempt_count += 1
            return await self._post_within_quota((first_index + attempt_count) % replica_count, body)

        def is_retryable(error: BaseException) -> bool:
            if not isinstance(error, ServerError) or error.is_rejection:
                return False
            return error.is_transient or attempt_count < replica_count

        retrying = AsyncRetrying(
            retry=retry_if_exception(is_retryable),
            stop=stop_after_attempt(replica_count + RETRY_COUNT),
            wait=wait_chain(
                *[wait_none()] * (replica_count - 1),
                wait_random_exponential(2 * INITIAL_RETRY_SECONDS, min=INITIAL_RETRY_SECONDS, max=4),
            ),
            reraise=True,
        )
        return await retrying(post_to_next_replica)

    async def _post_within_quota(self, index: int, body: dict[str, Any]) -> dict[str, Any]:
        attempt_count = 0
        while True:
            attempt_count += 1
            async with self._limiter.acquire_slot():
                try:
                    response = await self._post_to_replica(index, body)
                except ServerError as error:
                    can_retry = error.is_rate_limit and attempt_count < _MAX_RATE_LIMITED_ATTEMPTS
                    if not (can_retry and self._limiter.pause_requests(error.retry_after, str(error))):
                        raise
                else:
                    self._limiter.record_success()
                    return response

    async def _post_to_replica(self, index: int, body: dict[str, Any]) -> dict[str, Any]:
        url = self._urls[index]
        try:
            return await self._post_json(url, body)
        except ServerError as error:
            if error.status not in (_NOT_FOUND, 405) or url.path != _ENDPOINT_PATH:
                raise
        # base_url has no path, and most servers have their API under /v1.
        url = url.copy_with(path=f"/v1{_ENDPOINT_PATH}")
        response = await self._post_json(url, body)
        self._urls[index] = url
        return response

    async def _post_json(self, url: httpx2.URL, body: dict[str, Any]) -> dict[str, Any]:
        api_key = self._api_key or "none"  # Some servers require the header although they have no key.
        headers = {"Authorization": f"Bearer {api_key}", "Content-Type": "application/json"}
        if is_azure := "api-version" in url.params:
            headers["api-key"] = api_key
        try:
            # A redirect to another host loses Authorization, but would keep api-key.
            response = await self._client.post(
                url, content=json.dumps(body), headers=headers, follow_redirects=not is_azure
            )
        except httpx2.TimeoutException:
            raise self._build_error(url, 408, f"timed out after request_timeout={self._timeout:g} seconds") from None
        except httpx2.HTTPError as error:
            raise self._build_error(url, _BAD_GATEWAY, str(error) or type(error).__name__) from None
        document = _parse_json(response)
        if response.is_success and _is_chat_completion(document):
            return dict(document)
        detail = response.text if document is None else json.dumps(document, ensure_ascii=False)
        status = _infer_status(document) if response.is_success else response.status_code
        summary = f"HTTP {response.status_code}: {_find_message(document) or detail}"
        raise self._build_error(url, status, summary, detail, _read_retry_after(response.headers))

    def _build_error(
        self, url: httpx2.URL, status: int, summary: str, detail: str = "", retry_after: float = 0.0
    ) -> ServerError:
        summary = truncate_text(summary.replace(self._api_key, "***") if self._api_key else summary, 500)
        message = f"The model server at {url.netloc.decode()} failed: {summary.rstrip('.')}."
        return ServerError(escape_control_characters(message), status, detail, retry_after)


def _parse_base_url(base_url: str) -> httpx2.URL:
    """Return the URL of the endpoint, with the query string of `base_url`."""
    with suppress(httpx2.InvalidURL):
        url = httpx2.URL(base_url)
        if url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16:
            return url.copy_with(path=url.path.rstrip("/").removesuffix(_ENDPOINT_PATH) + _ENDPOINT_PATH)
    # The value is not quoted, because it can contain a password.
    raise InputError("base_url must be an http or https URL, such as http://localhost:8000/v1.")


def _parse_json(response: httpx2.Response) -> Any:
    try:
        return response.json()
    except ValueError:
        return None


def _is_chat_completion(document: Any) -> bool:
    match document:
        case {"choices": [_, *_] as choices}:
            return all(isinstance(choice, dict) and choice.get("finish_reason") != "error" for choice in choices)
    return False


def _infer_status(document: Any) -> int:
    """Return the status that a 200 response without a completion should have had."""
    match document:
        case {"error": {"code": int(status)}} | {"choices": [{"error": {"code": int(status)}}, *_]}:
            return status
        case {"choices": _} | {"error": dict()}:
            return _BAD_GATEWAY
    return _NOT_FOUND


def _find_message(document: Any) -> str | None:
    match document:
        case [inner, *_] | {"error": inner}:
            return _find_message(inner)
        case {"message": str(message), "metadata": {"raw": str(cause)}}:  # A gateway's error, then the provider's.
            return f"{message}: {cause}"
        case str(message) | {"message": str(message)}:
            return message
    return None


def _read_retry_after(headers: httpx2.Headers) -> float:
    for name, seconds_per_unit in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        with suppress(KeyError, ValueError):
            return max(0.0, float(headers[name]) * seconds_per_unit)
    return 0.0
