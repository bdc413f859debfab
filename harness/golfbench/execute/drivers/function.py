"""Load a Python entry once, and call its function for each request."""

import _ast
import json
import os
import sys
import types

MARK = b"\0\1\2"


def load(path: str, name: str) -> "types.FunctionType":
    """The function with this name, or else the one that the source gives last."""
    with open(path, "rb") as file:
        tree = compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST)
    assert isinstance(tree, _ast.Module)
    bare = [node for node in tree.body if isinstance(node, _ast.Expr) and isinstance(node.value, _ast.Lambda)]
    bare += [node for node in tree.body[-1:] if isinstance(node, _ast.Expr) and is_reference(node.value)]
    for node in bare:
        place = {key: getattr(node, key) for key in node._attributes}
        target = _ast.Name("<bare>", _ast.Store(), **place)
        tree.body[tree.body.index(node)] = _ast.Assign([target], node.value, **place)
    module = sys.modules["entry"] = types.ModuleType("entry")
    module.__file__ = path
    names = vars(module)
    exec(compile(tree, path, "exec"), names)
    defined = [defined for node in tree.body for defined in bound_names(node)]
    # A packed entry defines its function out of the syntax tree's sight.
    unseen = [key for key in names if getattr(names[key], "__globals__", None) is names]
    written = [key for key in defined if key in unseen or key == "<bare>"]
    for key in [name] if name else reversed([*unseen, *defined, *written]):
        if callable(names.get(key)):
            return names[key]  # type: ignore[no-any-return]
    raise LookupError(
        f"the entry does not define the function {name}" if name else "the entry defines no function"
    )


def is_reference(node: _ast.expr) -> bool:
    return isinstance(node, (_ast.Name, _ast.Attribute))


def bound_names(node: _ast.stmt) -> "list[str]":
    if isinstance(node, _ast.FunctionDef):
        return [node.name]
    return [target.id for target in getattr(node, "targets", ()) if isinstance(target, _ast.Name)]


def described(error: BaseException) -> str:
    import traceback

    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    return "".join(traceback.format_exception(type(error), error, trace, limit=-20))[-8000:]


class Packer:
    """Writes results as JSON, and notes when an iterator or bytes had to be converted."""

    def __init__(self) -> None:
        self.encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=self.convert).encode
        self.kind = ""

    def convert(self, value: object) -> object:
        self.kind = "loose" if self.kind == "value" else self.kind
        if isinstance(value, (bytes, bytearray)):
            return value.decode()
        if hasattr(value, "tolist"):
            return value.tolist()
        if hasattr(value, "__next__") or isinstance(value, range):
            return [*value]  # type: ignore[misc]
        raise NotPlain(f"it holds a value of type {type(value).__name__}")

    def pack(self, kind: str, value: object) -> bytes:
        self.kind = kind
        try:
            text = self.encode(value)
        except NotPlain as error:
            return self.pack("odd", str(error))
        except Exception as error:
            is_lazy = self.kind == "loose"  # then the entry's own code may have raised it
            return self.pack("crash", described(error)) if is_lazy else self.pack("odd", str(error))
        return MARK + f'["{self.kind}",{text}]\n'.encode()


class NotPlain(Exception):
    pass


def main() -> None:
    path, name = sys.argv[1:]
    sys.argv, sys.path[0] = [path], os.path.dirname(path)
    requests, replies = open(3, "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    streams, packer, parse = (sys.stdout, sys.stderr), Packer(), json.JSONDecoder().decode

    def reply(kind: str, value: object) -> None:
        packed = packer.pack(kind, value)
        for stream in streams:
            if not stream.closed:
                stream.flush()
        replies.write(packed)
        replies.flush()

    try:
        function = load(path, name)
    except BaseException as error:
        for _ in requests:
            reply("unusable", described(error))
        return
    # What the driver's own frames use of the depth that a program would have.
    sys.setrecursionlimit(sys.getrecursionlimit() + 1)
    reply("loaded", None)
    for line in requests:
        arguments = parse(line.decode())
        try:
            result = function(*arguments)
        except BaseException as error:
            reply("crash", described(error))
            continue
        if result is not None:
            reply("value", result)
        else:
            reply("none", arguments[0] if arguments and isinstance(arguments[0], list) else None)


try:
    main()
finally:
    os._exit(0)
