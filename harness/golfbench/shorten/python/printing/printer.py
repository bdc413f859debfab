"""The shortest layout of statements: one-space indents, joined lines, bodies on the header line."""

import ast
import re
from collections.abc import Mapping, Sequence

from golfbench.shorten.python.printing.expressions import BINARY, OR, TUPLE, YIELD, ExpressionPrinter, glue
from golfbench.shorten.python.syntax import is_compound

_SPARE_SPACE = re.compile(r"""('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")|(?<=\W) | (?=\W)""")


class Printer(ExpressionPrinter):
    def __init__(
        self, quotes: Mapping[ast.AST, str] | None = None, joint: str | None = None, indent: str = " "
    ) -> None:
        """`joint` goes between simple statements that may have a line each; by default, the shortest."""
        super().__init__(quotes)
        self._joint, self._indent = joint, indent
        self._laid_out: dict[tuple[ast.stmt, int], str] = {}

    def module(self, tree: ast.Module) -> str:
        return self._lines(tree.body, 0)

    def statement(self, node: ast.stmt, depth: int = 0) -> str:
        if (text := self._laid_out.get((node, depth))) is None:
            text = self._compound(node, depth) if is_compound(node) else self._simple(node)
            self._laid_out[node, depth] = text
        return text

    def _lines(self, block: Sequence[ast.stmt], depth: int) -> str:
        parts = []
        newline = "\n" + self._indent * depth
        has_lines = not depth or any(map(is_compound, block))
        for index, node in enumerate(block):
            if index and (is_compound(node) or is_compound(block[index - 1])):
                parts.append(newline)
            elif index:
                was_joined = getattr(node, "lineno", 0) == getattr(block[index - 1], "end_lineno", None)
                wants_line = self._joint == "\n" or not (self._joint or depth or was_joined)
                parts.append(newline if has_lines and wants_line else ";")
            parts.append(self.statement(node, depth))
        return "".join(parts)

    def _clause(self, header: str, block: Sequence[ast.stmt], depth: int) -> str:
        opening = ""
        if any(map(is_compound, block)):
            opening = "\n" + self._indent * (depth + 1)
        return f"{header}:{opening}{self._lines(block, depth + 1) or '0'}"

    def _compound(self, node: ast.stmt, depth: int) -> str:
        at, newline = self.at, "\n" + self._indent * depth
        prefix = ""
        if isinstance(node, ast.AsyncFor | ast.AsyncWith | ast.AsyncFunctionDef):
            prefix = "async "
        clauses: list[tuple[str, list[ast.stmt]]] = []
        match node:
            case ast.If():
                clauses.append((glue("if", self.named(node.test)), node.body))
                while len(node.orelse) == 1 and isinstance(branch := node.orelse[0], ast.If):
                    node = branch
                    clauses.append((glue("elif", self.named(node.test)), node.body))
            case ast.While():
                clauses.append((glue("while", self.named(node.test)), node.body))
            case ast.For() | ast.AsyncFor():
                clauses.append((glue("for", at(node.target, TUPLE), "in", at(node.iter, TUPLE)), node.body))
            case ast.With() | ast.AsyncWith():
                clauses.append((glue("with", ",".join(map(self._with_item, node.items))), node.body))
            case ast.Try() | ast.TryStar():
                clauses.append(("try", node.body))
                keyword = "except" if isinstance(node, ast.Try) else "except*"
                for handler in node.handlers:
                    header = glue(keyword, at(handler.type))
                    if handler.name:
                        header = glue(header, "as", handler.name)
                    clauses.append((header, handler.body))
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                returns = self.prefixed("->", node.returns)
                header = f"def {node.name}{_type_parameters(node)}({self.parameters(node.args)}){returns}"
                clauses.append((header, node.body))
            case ast.ClassDef():
                header = f"class {node.name}{_type_parameters(node)}"
                if bases := self.arguments(node.bases, node.keywords):
                    header += f"({bases})"
                clauses.append((header, node.body))
            case ast.Match():
                cases = [self._clause(self._case(case), case.body, depth + 1) for case in node.cases]
                return (newline + self._indent).join([glue("match", at(node.subject, TUPLE)) + ":", *cases])
        for keyword, field in (("else", "orelse"), ("finally", "finalbody")):
            if block := getattr(node, field, None):
                clauses.append((keyword, block))
        decorators = "".join(f"@{self.named(item)}{newline}" for item in getattr(node, "decorator_list", ()))
        return decorators + prefix + newline.join(self._clause(*clause, depth) for clause in clauses)

    def _with_item(self, item: ast.withitem) -> str:
        text = self.at(item.context_expr)
        if item.optional_vars:
            return glue(text, "as", self.at(item.optional_vars))
        if isinstance(item.context_expr, ast.Tuple):  # in one pair of brackets it would be several items
            return f"({text})"
        return text

    def _case(self, case: ast.match_case) -> str:
        pattern = _SPARE_SPACE.sub(lambda match: match[1] or "", ast.unparse(case.pattern))
        if isinstance(case.pattern, ast.MatchSequence) and len(case.pattern.patterns) > 1:
            pattern = pattern[1:-1]
        if case.guard:
            return glue("case", pattern, "if", self.named(case.guard))
        return glue("case", pattern)

    def _simple(self, node: ast.stmt) -> str:
        at = self.at
        match node:
            case ast.Expr(value):
                return at(value, YIELD)
            case ast.Assign(targets, value):
                return "".join(at(target, TUPLE) + "=" for target in targets) + at(value, YIELD)
            case ast.AugAssign(target, operator, value):
                return f"{at(target)}{BINARY[type(operator)][0]}={at(value, YIELD)}"
            case ast.AnnAssign(target, annotation, initial, simple):
                left = at(target)
                if isinstance(target, ast.Name) and not simple:
                    left = f"({left})"
                return f"{left}:{at(annotation)}" + self.prefixed("=", initial, YIELD)
            case ast.Return(result):
                return glue("return", at(result, TUPLE))
            case ast.Delete(targets):
                return glue("del", ",".join(map(at, targets)))
            case ast.Raise(exception, None):
                return glue("raise", at(exception))
            case ast.Raise(exception, cause):
                return glue("raise", at(exception), "from", at(cause, OR))
            case ast.Assert(test, message):
                return glue("assert", at(test)) + self.prefixed(",", message)
            case ast.Import(names):
                return "import " + ",".join(map(ast.unparse, names))
            case ast.ImportFrom(module, names, level):
                origin = "." * (level or 0) + (module or "")
                return glue("from", origin, "import", ",".join(map(ast.unparse, names)))
            case ast.Global(identifiers) | ast.Nonlocal(identifiers):
                return f"{type(node).__name__.lower()} {','.join(identifiers)}"
        return ast.unparse(node)


def _type_parameters(node: ast.stmt) -> str:
    parameters = getattr(node, "type_params", None)
    if not parameters:
        return ""
    return f"[{','.join(map(ast.unparse, parameters))}]"
