"""JSON:API, as Flarum answers: a post only points at its author and thread, which are listed after it."""

from typing import Any

_POSTS = ("posts", "comments")


def joined_posts(answer: dict[Any, Any]) -> list[dict[str, Any]]:
    data = answer.get("data")
    listed = [*(data if isinstance(data, list) else [data]), *answer["included"]]
    resources = {_key(one): one for one in listed if isinstance(one, dict)}
    return [_joined(one, resources) for one in resources.values() if one.get("type") in _POSTS]


def _joined(post: dict[str, Any], resources: dict[tuple[str, str], dict[str, Any]]) -> dict[str, Any]:
    joined = _fields(post)
    for name, relation in _part(post, "relationships").items():
        if target := _part(relation, "data"):
            joined[name] = _fields(resources.get(_key(target), target))
    return joined


def _key(resource: dict[str, Any]) -> tuple[str, str]:
    return str(resource.get("type")), str(resource.get("id"))


def _fields(resource: dict[str, Any]) -> dict[str, Any]:
    return {"id": resource.get("id"), **_part(resource, "attributes")}


def _part(value: Any, key: str) -> dict[str, Any]:
    return part if isinstance(value, dict) and isinstance(part := value.get(key), dict) else {}
