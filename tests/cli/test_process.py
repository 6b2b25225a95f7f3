import logging

from bot.cli.process import RedactingFormatter


def logged(name, error):
    record = logging.LogRecord(name, logging.ERROR, "", 0, "Shard %d failed", (1,), (type(error), error, None))
    return RedactingFormatter(["the.bot.token", "database-password", ""]).format(record)


def test_secrets_are_blanked_even_in_a_traceback():
    line = logged("bot", ValueError("the.bot.token database-password /interactions/1/aW50.x/callback /webhooks/2/aW50"))
    assert line.endswith("ValueError: *** *** /interactions/1/***/callback /webhooks/2/***")


def test_a_dropped_connection_is_one_line():
    line = logged("discord.shard", ConnectionResetError("100% gone"))
    assert line.endswith("ERROR discord.shard: Shard 1 failed (ConnectionResetError: 100% gone)")
