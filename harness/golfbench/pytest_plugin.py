"""`pytest --golf` collects each entry of a workspace as a test. Without the flag it loads nothing more."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--golf", action="store_true", help="collect each golfbench entry as a test")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("golf"):
        from golfbench.pytest_items import Collector

        config.pluginmanager.register(Collector(config))
