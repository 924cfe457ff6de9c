"""Asking a server of OpenAI's chat completions, or of another maker's copy of them.

What a server says of an error may repeat the key or a citation's text, so it is read but never passed on.
"""

import json
import re
from collections.abc import Callable
from enum import StrEnum
from http import HTTPStatus
from typing import Any, NamedTuple

from .client import Reply, host_of, send
from .errors import RequestFailed, Throttled, Unavailable

NAME = "The language model's server"
MAX_REPLY_BYTES = 2_000_000
MAX_REPLY_SECONDS = 300  # a model on a laptop can take minutes
MAX_MODEL_LENGTH = 200

_TOO_LONG = re.compile(r"context.(?:size|length|window)|too long|too many tokens|maximum context")
_FILTERED = re.compile(r"content.(?:filter|policy|management)")
_BAD_REQUESTS = (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY)
_TO_TRY_AGAIN = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.CONFLICT, HTTPStatus.TOO_MANY_REQUESTS)
_CAUSES: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: "did not accept the key. Ask an admin to check WINNOW_LLM_API_KEY.",
    HTTPStatus.PAYMENT_REQUIRED: "says that the account's credit is used up.",
    HTTPStatus.FORBIDDEN: "does not let this key use the model. Ask an admin to check WINNOW_LLM_API_KEY.",
    HTTPStatus.NOT_FOUND: "has no such address or model. Ask an admin to check WINNOW_LLM_MODEL, and that "
    "WINNOW_LLM_URL ends in /v1.",
}


class NoAnswer(StrEnum):
    """Why a text has no answer. The values are stored."""

    REFUSED = "refused"
    CUT_OFF = "cut_off"
    INVALID = "invalid"
    TOO_LONG = "too_long"
    FAILED = "failed"

    @property
    def wording(self) -> str:
        return {
            NoAnswer.REFUSED: "the model refused",
            NoAnswer.CUT_OFF: "its reply was cut off",
            NoAnswer.INVALID: "its reply was not in the form that was asked for",
            NoAnswer.TOO_LONG: "the text is too long for the model",
            NoAnswer.FAILED: "the server failed on this text each time",
        }[self]


class Completion(NamedTuple):
    content: str = ""
    no_answer: NoAnswer | None = None
    tokens: int | None = 0  # None if the server did not count them
    model: str = ""  # as the server names it


class Chat:
    """Begins with the request that most servers take, and leaves out what this one rejects."""

    def __init__(self, url: str, model: str, key: str, wait_for: Callable[[str], None]) -> None:
        self._url, self._model, self._key, self._wait_for = url, model, key, wait_for
        self._rejected: set[str] = set()

    def complete(self, prompt: str, message: str, schema: dict[str, Any], max_tokens: int) -> Completion:
        """Raises Unavailable if the same request may succeed later, and RequestFailed if none will."""
        while True:
            body = self._body(prompt, message, schema, max_tokens)
            reply = send(
                f"{self._url}/chat/completions",
                name=NAME,
                json=body,
                key=self._key,
                max_bytes=MAX_REPLY_BYTES,
                max_seconds=MAX_REPLY_SECONDS,
                named_hosts=[host_of(self._url)],
                wait_for=self._wait_for,
            )
            if reply.status == HTTPStatus.OK:
                return _completion(reply.content)
            said = reply.content.decode(errors="replace").lower()
            if not (reply.status in _BAD_REQUESTS and self._leaves_out(said, body)):
                return _of_error(reply, said)

    def _body(self, prompt: str, message: str, schema: dict[str, Any], max_tokens: int) -> dict[str, Any]:
        # Ollama reads only the older name, which OpenAI's reasoning models reject.
        limit = "max_completion_tokens" if "max_tokens" in self._rejected else "max_tokens"
        body = {
            "model": self._model,
            "messages": [{"role": "system", "content": prompt}, {"role": "user", "content": message}],
            limit: max_tokens,
            "temperature": 0,
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "criteria", "strict": True, "schema": schema},
            },
        }
        return {name: value for name, value in body.items() if name not in self._rejected}

    def _leaves_out(self, said: str, body: dict[str, Any]) -> bool:
        signs = {
            "max_tokens": "max_completion_tokens",
            "temperature": "temperature",
            "response_format": "response_format|json_schema",
        }
        named = {name for name, sign in signs.items() if name in body and re.search(sign, said)}
        if _TOO_LONG.search(said) or not named:
            return False
        self._rejected |= named
        return True


def _of_error(reply: Reply, said: str) -> Completion:
    status = reply.status
    if "insufficient_quota" in said:
        status = HTTPStatus.PAYMENT_REQUIRED
    elif status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE or (
        status in (*_BAD_REQUESTS, HTTPStatus.INTERNAL_SERVER_ERROR) and _TOO_LONG.search(said)
    ):
        return Completion(no_answer=NoAnswer.TOO_LONG)
    elif status in _BAD_REQUESTS and _FILTERED.search(said):
        return Completion(no_answer=NoAnswer.REFUSED)
    elif status in _TO_TRY_AGAIN or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        if reply.retry_after or status == HTTPStatus.TOO_MANY_REQUESTS:
            raise Throttled(NAME, reply.retry_after)
        raise Unavailable(f"{NAME} is unavailable (HTTP {status}).")
    otherwise = f"refused the request (HTTP {status}). Ask an admin to check its log and Winnow's settings."
    raise RequestFailed(f"{NAME} {_CAUSES.get(status, otherwise)}")


def _completion(content: bytes) -> Completion:
    try:
        body = json.loads(content)
        choice = body["choices"][0]
        text, refusal = choice["message"].get("content"), choice["message"].get("refusal")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        # A gateway's page or error says nothing of the citation, and must not use up its one reading.
        raise Unavailable(f"{NAME} did not send a chat completion.") from None
    no_answer = None
    if choice.get("finish_reason") == "length":
        no_answer = NoAnswer.CUT_OFF
    elif refusal or choice.get("finish_reason") in ("content_filter", "refusal") or text is None:
        no_answer = NoAnswer.REFUSED
    elif not isinstance(text, str):
        no_answer = NoAnswer.INVALID
    model = body.get("model")
    name = "".join(filter(str.isprintable, model)) if isinstance(model, str) else ""
    # llama.cpp gives the path of the model's file, which does not belong in a paper.
    name = re.sub(r"^.*[/\\](?=[^/\\]*\.gguf$)", "", name[-MAX_MODEL_LENGTH:])
    return Completion("" if no_answer else text, no_answer, _tokens(body.get("usage")), name)


def _tokens(usage: Any) -> int | None:
    match usage:
        case {"total_tokens": int(total)} if 0 < total < 2**31:
            return total
        case {"prompt_tokens": int(read), "completion_tokens": int(written)} if 0 < read + written < 2**31:
            return read + written
    return None
