"""Checks what the bot sends against Discord's OpenAPI description, which is not part of this project.

`TEST_DISCORD_SPEC=path/to/openapi.json` checks every request of every conversation test. Without it, if the file is
in its usual place, each form that a test opens is still checked: the doctor can try no form on Discord itself.
"""

import json
import os
import re
from functools import cache
from pathlib import Path

import discord
import jsonschema

CHECK_EVERY_TEST = "TEST_DISCORD_SPEC" in os.environ
OPENAPI = Path(os.environ.get("TEST_DISCORD_SPEC", Path(__file__).parents[2] / "shared/discord-spec/openapi.json"))

_IDS = {"id", "users", "roles", "applied_tags", "nonce"}


@cache
def _routes():
    """The most literal first."""
    spec = json.loads(OPENAPI.read_text("utf-8"))
    return [
        (
            re.compile(f"{method.upper()} " + re.sub(r"\{\w+\}", "[^/]+", path)),
            jsonschema.Draft202012Validator({**body["schema"], "components": spec["components"]}),
        )
        for path, methods in sorted(spec["paths"].items(), key=lambda each: each[0].count("{"))
        for method, operation in methods.items()
        if method != "parameters"
        if (body := operation.get("requestBody", {}).get("content", {}).get("application/json"))
    ]


def _with_text_ids(value, key=""):
    """Discord takes an id as a number too, and its description does not say so."""
    if isinstance(value, dict):
        return {name: _with_text_ids(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_with_text_ids(each, key) for each in value]
    return str(value) if key in _IDS and isinstance(value, int) else value


def violations(method, path, body):
    validator = next(validator for route, validator in _routes() if route.fullmatch(f"{method} {path}"))
    worst = jsonschema.exceptions.best_match(validator.iter_errors(_with_text_ids(body)))
    return [f"{method} {path} at {worst.json_path}: {worst.message[:300]}"] if worst else []


def _opens_a_form(request):
    return request.path.endswith("/callback") and request.json["type"] == discord.InteractionResponseType.modal.value


def violations_in(env, *, forms_only=False):
    """Of a simulated server's requests, but for the command tree, which has its own test."""
    sent = (each for each in env.http_requests if each.json and not each.path.endswith("/commands"))
    sent = filter(_opens_a_form, sent) if forms_only else sent
    return [fault for each in sent for fault in violations(each.method, each.path, each.json)]
