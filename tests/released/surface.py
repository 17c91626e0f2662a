"""What programs may rely on, as plain data, and the ways in which a later version of it can break them."""

import dataclasses
import enum
import inspect

from django.core.management import get_commands, load_command_class

import scoring
from tests.site.routes import patterns

_KIND = inspect.Parameter
_POSITIONAL = (_KIND.POSITIONAL_ONLY.name, _KIND.POSITIONAL_OR_KEYWORD.name)
_GATHERING = (_KIND.VAR_POSITIONAL, _KIND.VAR_KEYWORD)
_NARROWING = {
    "maximum": min,
    "maxLength": min,
    "maxItems": min,
    "minimum": max,
    "minLength": max,
    "minItems": max,
}


def surface():
    pages = (str(pattern.pattern) for pattern in patterns() if _is_promised(pattern))
    return {"python": _python_names(), "commands": _commands(), "pages": sorted(pages)}


def _is_promised(pattern):
    return not pattern.name.startswith("api") and pattern.callback.access in ("public", "link")


def _python_names():
    """Each name, with its parameters as [name, kind, whether required] if it can be called."""
    names = {}
    for name in scoring.__all__:
        thing = getattr(scoring, name)
        names[name] = _parameters(thing)
        if inspect.isclass(thing):
            fields = (
                [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
            )
            ours = [base for base in thing.__mro__ if base.__module__.startswith("scoring")]
            for member in {*fields, *(member for base in ours for member in vars(base))}:
                if not member.startswith("_"):
                    names[f"{name}.{member}"] = _parameters(getattr(thing, member, None))
    return dict(sorted(names.items()))


def _parameters(thing):
    if isinstance(thing, enum.EnumType) or not (
        inspect.isfunction(thing) or inspect.ismethod(thing) or inspect.isclass(thing)
    ):
        return None
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:
        return None
    return [
        [one.name, one.kind.name, one.default is one.empty and one.kind not in _GATHERING]
        for one in parameters
    ]


def _commands():
    def flags(command):
        return {
            flag
            for action in command.create_parser("sevenmarks", "")._actions
            for flag in action.option_strings
        }

    djangos = flags(load_command_class("django.core", "diffsettings")) - {"--all", "--default", "--output"}
    ours = sorted(name for name, app in get_commands().items() if app == "league" and name != "migrate")
    return {name: sorted(flags(load_command_class("league", name)) - djangos) for name in ours}


def surface_breaks(old, new):
    yield from (f"the page {page} is gone" for page in old["pages"] if page not in new["pages"])
    for command, flags in old["commands"].items():
        if command not in new["commands"]:
            yield f"the command {command} is gone"
        yield from (
            f"{command} {flag} is gone" for flag in flags if flag not in new["commands"].get(command, flags)
        )
    for name, before in old["python"].items():
        if name not in new["python"]:
            yield f"scoring.{name} is gone"
        elif before is not None and not _takes_the_same_calls(before, new["python"][name] or []):
            yield f"scoring.{name} no longer takes the same arguments"


def _takes_the_same_calls(before, now):
    def in_order(parameters):
        return [name for name, kind, _ in parameters if kind in _POSITIONAL]

    def required(parameters):
        return {name for name, _, needed in parameters if needed}

    return (
        in_order(now)[: len(in_order(before))] == in_order(before)
        and {name for name, *_ in before} <= {name for name, *_ in now}
        and required(now) <= required(before)
    )


def api_breaks(old, new):
    """A later API may accept more and answer with more, but never less."""
    kept = new["components"]["schemas"]
    yield from (f"the component {name} is gone" for name in old["components"]["schemas"] if name not in kept)
    for path, operations in old["paths"].items():
        for method, before in operations.items():
            where, now = f"{method.upper()} {path}", new["paths"].get(path, {}).get(method)
            if now is None:
                yield f"{where} is gone"
                continue
            if now.get("x-access") != before.get("x-access"):
                yield f"{where} is for somebody else"
            compare = _Shapes(old, new).breaks
            yield from compare(_asked(before), _asked(now), where, sent=True)
            yield from compare(_answered(before), _answered(now), where, sent=False)


def _by_media(body):
    return {"properties": {media: one.get("schema", {}) for media, one in body.get("content", {}).items()}}


def _asked(operation):
    parameters = operation.get("parameters", [])
    return {
        "properties": {one["name"]: one["schema"] for one in parameters}
        | {"body": _by_media(operation.get("requestBody", {}))},
        "required": [one["name"] for one in parameters if one.get("required")],
    }


def _answered(operation):
    return {"properties": {status: _by_media(body) for status, body in operation["responses"].items()}}


class _Shapes:
    def __init__(self, old, new):
        self.old, self.new = (schema["components"]["schemas"] for schema in (old, new))

    def breaks(self, before, now, where, *, sent):
        before, now = _resolved(before, self.old), _resolved(now, self.new)
        # Whatever the narrow side may hold, the wide side must be ready for.
        narrow, wide = (before, now) if sent else (now, before)
        if before.get("type") != now.get("type") or (narrow.get("nullable") and not wide.get("nullable")):
            yield f"{where} has another type"
        if lost := set(wide.get("required", [])) - set(narrow.get("required", [])):
            yield f"{where} {'now needs' if sent else 'may now lack'} {sorted(lost)}"
        if sent and "enum" in now and not set(before.get("enum", ["anything"])) <= set(now["enum"]):
            yield f"{where} takes fewer values"
        for limit, tighter in _NARROWING.items():
            if (
                sent
                and limit in now
                and tighter(now[limit], before.get(limit, now[limit])) != before.get(limit)
            ):
                yield f"{where} has a tighter {limit}"
        for name, inner in before.get("properties", {}).items():
            if name in now.get("properties", {}):
                yield from self.breaks(inner, now["properties"][name], f"{where} {name}", sent=sent)
            else:
                yield f"{where} {name} is gone"
        for part in ("items", "additionalProperties"):
            if isinstance(before.get(part), dict):
                yield from self.breaks(before[part], now.get(part, {}), where, sent=sent)
        for part in ("oneOf", "anyOf"):
            for option in before.get(part, []):
                if all(list(self.breaks(option, one, where, sent=sent)) for one in now.get(part, [])):
                    yield f"{where} has lost one of its forms"


def _resolved(shape, components):
    while "$ref" in shape or len(shape.get("allOf", [])) == 1:
        rest = {key: value for key, value in shape.items() if key not in ("$ref", "allOf")}
        shape = {
            **(components[shape["$ref"].split("/")[-1]] if "$ref" in shape else shape["allOf"][0]),
            **rest,
        }
    return shape
