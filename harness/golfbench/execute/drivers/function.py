"""Load a Python entry once, and call its function for each request."""

import _ast
import json
import os
import sys
import types
from itertools import chain, islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _typeshed import Incomplete as Any  # a fork server would load the usual module

MARK = b"\0\1\2"
BARE = "(unnamed)"
MOST_DIGITS = 100_000
DEEPEST = 400_000  # calls, with raised limits
# Older versions have no limit on an integer's digits.
get_digits = getattr(sys, "get_int_max_str_digits", lambda: 0)
set_digits = getattr(sys, "set_int_max_str_digits", lambda limit: None)


class LoadedEntry:
    """Its globals, and the names of its functions: the one that the source gives last comes first."""

    def __init__(self, source: bytes, path: str, name: str, is_listed: bool) -> None:
        module = sys.modules["entry"] = types.ModuleType("entry")
        module.__file__ = path
        self.names = names = vars(module)
        self.statements: list[_ast.stmt] = []
        self.unpacked: dict[str | bytes, None] = {}  # the texts that it ran as it loaded
        if name:
            exec(compile(source, path, "exec"), names)
            if not callable(names.get(name)):
                raise LookupError(f"the entry does not define the function {name}")
            self.functions = [name]
            return
        tree = parsed(source, path)
        self.statements = tree.body
        self.name_bare_expressions()
        if is_listed:
            names.update({run.__name__: self.recording(run) for run in (exec, eval, compile)})
        exec(compile(tree, path, "exec"), names)
        self.functions = self.likeliest_first(names.pop("(value)", None))
        if not self.functions:
            raise LookupError("the entry defines no function")

    def name_bare_expressions(self) -> None:
        """Turn a bare lambda, or a last expression, into an assignment, so that its value can be called."""
        for index, node in enumerate(self.statements):
            if not isinstance(node, _ast.Expr):
                continue
            if isinstance(node.value, _ast.Lambda) or node is self.statements[-1]:
                place = {key: getattr(node, key) for key in node._attributes}
                is_function = isinstance(node.value, (_ast.Lambda, _ast.Name, _ast.Attribute))
                name = "(value)"
                if is_function:
                    name = BARE
                target = _ast.Name(name, _ast.Store(), **place)
                self.statements[index] = _ast.Assign([target], node.value, **place)

    def recording(self, run: "Any") -> "Any":
        """Wrap `exec`, `eval` or `compile`, to see the code that a packed entry unpacks."""

        def record(code: "Any", *rest: "Any", **options: "Any") -> object:
            if isinstance(code, (str, bytes)):
                self.unpacked[code] = None
            if not rest and run is not compile:
                caller = sys._getframe(1)
                rest = (caller.f_globals, caller.f_locals)
            return run(code, *rest, **options)

        return record

    def likeliest_first(self, last_value: object) -> "list[str]":
        names = self.names
        defined = [key for node in self.statements for key in bound_names(node)]
        # A packed entry defines its function out of the syntax tree's sight.
        own = [key for key in names if getattr(unwrapped(names[key]), "__globals__", None) is names]
        written = [key for key in defined if key in own or key == BARE]
        names.setdefault(BARE, last_value)
        found = [key for key in reversed([BARE, *own, *defined, *written]) if callable(names.get(key))]
        # A last statement that only mentions a function is no function of its own.
        mentioned = next((key for key in found if key != BARE and names[key] is names[BARE]), BARE)
        return [*dict.fromkeys(mentioned if key == BARE else key for key in found)]


def parsed(source: "str | bytes", path: str) -> "Any":
    return compile(source, path, "exec", _ast.PyCF_ONLY_AST)


def unwrapped(function: object) -> object:
    if not callable(function):
        return None
    return getattr(function, "__wrapped__", function)


def bound_names(node: "Any") -> "list[str]":
    """The names that a statement defines or sets up: `f` for `def f`, `f = ...` and `f.memo = ...`."""
    if isinstance(node, _ast.FunctionDef):
        return [node.name]
    if isinstance(node, _ast.Name):
        return [node.id]
    if isinstance(node, (_ast.Attribute, _ast.Subscript)):
        return bound_names(node.value)
    if isinstance(node, _ast.AnnAssign):
        return bound_names(node.target)
    parts = getattr(node, "targets", ())
    if isinstance(node, _ast.Tuple):
        parts = node.elts
    return [key for part in parts for key in bound_names(part)]


def required_arguments(function: object) -> "int | None":
    if not isinstance(function, types.FunctionType):
        return None
    return function.__code__.co_argcount - len(function.__defaults__ or ())


class References:
    """What refers to each of an entry's functions."""

    def __init__(self, entry: LoadedEntry) -> None:
        self.names = entry.names
        self.referrers: dict[str, set[str]] = {key: set() for key in entry.functions}
        self.by_identity: dict[int, list[str]] = {}
        for key in entry.functions:
            self.by_identity.setdefault(id(self.names[key]), []).append(key)
        for key in entry.functions:
            self.read_function(key)
        for statement in entry.statements:
            self.read(statement)
        for text in entry.unpacked:
            try:
                statements = parsed(text.strip(), "entry").body
            except SyntaxError:  # the entry caught that
                continue
            for statement in statements:
                # An evaluated lambda is known by the name that it got.
                if not isinstance(statement, _ast.Expr) or not isinstance(statement.value, _ast.Lambda):
                    self.read(statement)

    def note(self, mentioned: "Any", owners: "list[str]") -> None:
        for key in self.referrers.keys() & mentioned:
            self.referrers[key].update(owners or [""])

    def read_function(self, key: str) -> None:
        """Its code and the values that it holds. Two names of one function refer to each other."""
        from gc import get_referents

        function = unwrapped(self.names[key])
        held = [self.names[key]]
        if isinstance(function, types.FunctionType) and function.__globals__ is self.names:
            self.note(self.mentions(function.__code__, with_strings=True), [key])
            held += [*(function.__defaults__ or ()), *get_referents(*function.__closure__ or ())]
        for value in held:
            self.note(self.by_identity.get(id(value), ()), [key])

    def read(self, node: "Any") -> None:
        if isinstance(node, (_ast.Break, _ast.Continue, _ast.ImportFrom, _ast.Delete)):
            return
        if isinstance(node, _ast.Expr) and isinstance(node.value, _ast.Name):
            return
        if isinstance(node, (_ast.If, _ast.While, _ast.For, _ast.Try, _ast.ExceptHandler)):
            for field in ("test", "iter"):
                self.read_code(getattr(node, field, None), [])
            for field in ("body", "handlers", "orelse", "finalbody"):
                for inner in getattr(node, field, ()):
                    self.read(inner)
            return
        owners = bound_names(node)
        if owners in ([BARE], ["(value)"]):
            owners = self.by_identity.get(id(self.names[BARE]), [])
        values = getattr(getattr(node, "value", None), "elts", ())
        if isinstance(node, _ast.Assign) and len(owners) == len(values) > 1:  # f,g=...,...
            for owner, value in zip(owners, values):  # noqa: B905
                self.read_code(getattr(value, "value", value), [owner])
        else:
            self.read_code(node, owners)

    def read_code(self, node: "Any", owners: "list[str]") -> None:
        if node is None:
            return
        try:
            if isinstance(node, _ast.expr):
                code = compile(_ast.Expression(node), "entry", "eval")
            else:
                code = compile(_ast.Module([node], []), "entry", "exec")
        except SyntaxError:  # a block that leaves the loop around it
            for inner in getattr(node, "body", ()):
                self.read(inner)
            return
        owners = [key for key in owners if key in self.referrers]
        self.note(self.mentions(code, with_strings=bool(owners)), owners)

    def mentions(self, code: types.CodeType, with_strings: bool) -> "set[str]":
        """The globals that it uses. Where it can run a string, the words of its strings count."""
        import re
        from dis import get_instructions

        found: set[str] = set()
        constants: list[object] = [code]
        for constant in constants:
            if isinstance(constant, types.CodeType):
                steps = get_instructions(constant)
                found.update(step.argval for step in steps if step.opname in ("LOAD_NAME", "LOAD_GLOBAL"))
                constants += constant.co_consts
            elif isinstance(constant, tuple):
                constants += constant
        evaluators = [self.names.get(key) for key in ("eval", "exec")] + [globals, vars]
        values = [self.names.get(key) for key in found]
        has_alias = any(value is run for value in values for run in evaluators if run)
        if with_strings and (has_alias or found & {"eval", "exec", "globals", "vars"}):
            texts = [text for text in constants + values if isinstance(text, str)]
            found.update({*re.findall(r"\w+", " ".join(texts))} - {*code.co_varnames})
        return found


def traceback_text(error: BaseException) -> str:
    """The end of its traceback, without the driver's own frames."""
    import traceback

    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    return "".join(traceback.format_exception(type(error), error, trace, limit=-20))[-8000:]


class ResultWriter:
    """Writes results as JSON, and notes when something had to be converted."""

    def __init__(self) -> None:
        self.encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=self.as_entry).encode
        self.kind = ""
        self.entry_digit_limit = 0
        self.has_pairs = False  # a complex number stands for two

    def as_entry(self, value: object) -> object:
        """Converting may run the entry's own code, which keeps its own limit on digits."""
        set_digits(self.entry_digit_limit)
        converted = self.convert(value)
        set_digits(MOST_DIGITS)
        return converted

    def convert(self, value: "Any") -> object:
        """Make plain data of a value that JSON lacks, and note in `kind` how far from JSON it was."""
        if self.kind == "value":
            self.kind = "loose"
        if isinstance(value, (bytes, bytearray)):
            return value.decode()
        if isinstance(value, complex) and self.has_pairs:
            return [value.real, value.imag]
        if hasattr(value, "getpixel"):  # a Pillow image
            import base64
            import io

            file = io.BytesIO()
            value.convert("RGBA").save(file, "PNG")
            return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
        if hasattr(value, "tolist"):
            return value.tolist()
        if hasattr(value, "__next__") or isinstance(value, range):
            return [*value]
        if not isinstance(value, (type, complex)):
            if isinstance(value, (set, frozenset)):
                self.kind = "set"
            elif self.kind != "set":
                self.kind = "foreign"
            if hasattr(value, "__iter__"):
                return [*value]
            if hasattr(value, "__float__"):
                if value == int(value):
                    return int(value)
                return float(value)
        raise NotJson(f"it holds a value of type {type(value).__name__}")

    def pack(self, kind: str, value: object) -> "tuple[str, str]":
        """The kind of reply that the value turns out to need, and its JSON."""
        self.kind = kind
        self.entry_digit_limit = get_digits()
        try:
            text = with_long_integers(self.encode, value)
        except NotJson as error:
            return self.pack("odd", str(error))
        except Exception as error:
            if f"({MOST_DIGITS}" in str(error):
                return self.pack(
                    "odd", f"an integer has more than {MOST_DIGITS:,} digits, which is the limit"
                )
            if self.kind != kind:  # converting ran the entry's own code, which may have raised it
                return self.pack("crash", traceback_text(error))
            return self.pack("odd", str(error))
        return self.kind, text


def with_long_integers(convert: "Any", value: object) -> "Any":
    entry_digit_limit = get_digits()
    set_digits(MOST_DIGITS)
    try:
        return convert(value)
    finally:
        set_digits(entry_digit_limit)


class NotJson(Exception):
    pass


def as_tuples(value: object) -> object:
    if isinstance(value, list):
        return tuple(map(as_tuples, value))
    return value


def as_set(value: object) -> object:
    if isinstance(value, list):
        return set(map(as_tuples, value))
    return value


def as_complex(value: "Any") -> object:
    if not isinstance(value, list):
        return value
    if value and not isinstance(value[0], list):
        return complex(*value)
    return [*map(as_complex, value)]


def as_array(value: object) -> object:
    if isinstance(value, list):
        return __import__("numpy").array(value)
    return value


#: What each variant makes of an argument.
VARIANTS = {"tuples": as_tuples, "sets": as_set, "complex numbers": as_complex, "numpy arrays": as_array}


def truth(value: object) -> str:
    try:
        if value:
            return "true"
        return "false"
    except Exception:
        return "null"


def serve(source: bytes, path: str, name: str, requests: "Any", replies: "Any") -> None:
    """Load the entry, and reply to each request. docs/drivers.md gives the protocol."""
    streams = (sys.stdout, sys.stderr)
    writer = ResultWriter()
    parse = json.JSONDecoder().decode

    def reply(kind: str, value: object, arguments: object = None) -> None:
        kind, text = writer.pack(kind, value)
        if arguments is not None:
            arguments_kind, arguments_text = writer.pack("value", arguments)
            if arguments_kind != "value":
                arguments_text = "null"
            text += f",{truth(value)},{arguments_text}"
        for stream in streams:
            if not stream.closed:
                stream.flush()
        replies.write(MARK + f'["{kind}",{text}]\n'.encode())
        replies.flush()

    # A listing has a process of its own, so what it imports is of no use to the entry.
    requests = iter(requests)
    first = next(requests, b"")
    if first:
        requests = chain([first], requests)
    try:
        entry = LoadedEntry(source, path, name, is_listed=first.strip() == b"{}")
    except BaseException as error:
        for _ in requests:
            reply("unusable", traceback_text(error))
        return
    found = {key: entry.names[key] for key in entry.functions}
    found[""] = found[entry.functions[0]]
    found.setdefault(BARE, found[""])
    reply("loaded", None)
    for line in requests:
        request = with_long_integers(parse, line.decode())
        if not request:
            referrers = References(entry).referrers
            reply(
                "functions",
                [[key, required_arguments(found[key]), sorted(referrers[key])] for key in entry.functions],
            )
            continue
        if request["function"] not in found:
            reply("unusable", "the entry defines no such function")
            continue
        arguments = request["arguments"]
        variant = request.get("variant")
        writer.has_pairs = variant == "complex numbers"
        usual_depth, usual_digits = sys.getrecursionlimit(), get_digits()
        # The call stays in this frame, since `main` allows for exactly two frames of the driver's.
        try:
            if variant in VARIANTS:
                arguments = [*map(VARIANTS[variant], arguments)]
            groups = [arguments]
            if request.get("curried"):
                groups = [[argument] for argument in arguments]
            if variant == "empty last call":
                groups.append([])
            if variant == "raised limits":
                sys.setrecursionlimit(DEEPEST)
                set_digits(0)
            result = found[request["function"]]
            for group in groups:
                result = result(*group)
            if "take" in request and hasattr(result, "__next__"):
                result = [*islice(result, request["take"])]
        except BaseException as error:
            reply("crash", traceback_text(error))
            continue
        finally:
            if variant == "raised limits":
                sys.setrecursionlimit(usual_depth)
                set_digits(usual_digits)
        if result is None:
            reply("none", None, arguments)
        elif request.get("brief"):
            reply("value", result)
        else:
            reply("value", result, arguments)


def main() -> None:
    path, name = sys.argv[1:]
    sys.argv = [path]
    sys.path[0] = os.path.dirname(path)
    # What the driver's own frames use of the depth that a program would have.
    sys.setrecursionlimit(sys.getrecursionlimit() + 2)
    with open(path, "rb") as file:
        source = file.read()
    serve(source, path, name, open(3, "rb"), open(os.dup(1), "wb"))  # noqa: SIM115
