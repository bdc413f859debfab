"""A hole's statement: HTML with a few of Go's template actions in it."""

import html
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from golfbench import limits

ACTION = re.compile(r"(?:\s*\{\{- |\{\{)\s*(.*?)\s*(?: -\}\}\s*|\}\})", re.DOTALL)
TEST = re.compile(r'(eq|hasPrefix|hasSuffix) (\.Name|\.Key|\.Value) +"([^"]*)"')
COMPARISONS: dict[str, Callable[[str, str], bool]] = {
    "eq": str.__eq__,
    "hasPrefix": str.startswith,
    "hasSuffix": str.endswith,
}


def statement(template: str, name: str, answer: str, data: str) -> str:
    """As Markdown."""
    limits.check_json(data.encode(), "its data")
    values: dict[str, Any] = {".Name": name, ".Answer": answer, ".DataMap": {}}
    if data.lstrip().startswith("{"):
        values[".DataMap"] = json.loads(data)
    nodes, _ = _tree(enumerate(ACTION.split(template)))
    text = _rendered(nodes, values)
    from golfbench.importers.code_golf.site_html import site_markdown  # slow to load

    return site_markdown(text)


def _tree(parts: Iterator[tuple[int, str]], depth: int = 0) -> tuple[list[Any], str]:
    """Text, and (action, body, otherwise); with the action that ended them."""
    if depth > limits.DEEPEST:
        raise limits.too_deep("the template")
    nodes: list[Any] = []
    for place, part in parts:
        if place % 2 == 0:  # text and actions come in turn
            nodes.append(part)
        elif part in ("else", "end"):
            return nodes, part
        elif part.startswith(("if ", "range ")):
            body, ending = _tree(parts, depth + 1)
            otherwise: list[Any] = []
            if ending == "else":
                otherwise, _ = _tree(parts, depth + 1)
            nodes.append((part, body, otherwise))
        else:
            nodes.append((part, [], []))
    return nodes, ""


def _rendered(nodes: list[Any], values: dict[str, Any]) -> str:
    return "".join(node if isinstance(node, str) else _acted(node, values) for node in nodes)


def _acted(node: tuple[str, list[Any], list[Any]], values: dict[str, Any]) -> str:
    action, body, otherwise = node
    if action.startswith("if "):
        for test, subject, text in TEST.findall(action):
            if COMPARISONS[test](str(values.get(subject, "")), text):
                return _rendered(body, values)
        return _rendered(otherwise, values)
    if action.startswith("range "):
        if ".Key" in values:  # no hole does this, and each level would multiply the work
            raise ValueError("a range inside a range")
        return "".join(
            _rendered(body, values | {".Key": key, ".Value": value})
            for key, value in values[".DataMap"].items()
        )
    if item := re.fullmatch(r"index \.Value (\d)", action):
        return html.escape(str(values[".Value"][int(item[1])]))
    return html.escape(str(values.get(action, "")))
