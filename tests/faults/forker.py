"""Starts `sitrep run` once for each line of input, by forking, so that fifty starts pay for the imports once."""

import importlib
import os
import pkgutil
import sys

import pytest

import cogs
from benchmarks.launch import point_at
from bot import cli
from bot.cli import run
from tests.clocks import lift_time_limits

if __name__ == "__main__":
    assert run
    point_at(int(sys.argv[1]))
    lift_time_limits(pytest.MonkeyPatch())
    for module in pkgutil.iter_modules(cogs.__path__, "cogs."):
        importlib.import_module(module.name)
    for _line in sys.stdin:
        if (child := os.fork()) == 0:
            os.dup2(2, 1)
            os._exit(cli.main(["run"]))
        print(child, flush=True)
        print(os.waitpid(child, 0)[1], flush=True)
