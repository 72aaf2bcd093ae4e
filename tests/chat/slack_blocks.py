"""Reads Block Kit as Slack does, and refuses what Slack refuses."""

import json
import re


class Invalid(Exception):
    pass


def need(condition, why):
    if not condition:
        raise Invalid(why)


def words(text, most, kinds=("plain_text",)):
    need(text["type"] in kinds and 1 <= len(text["text"]) <= most, f"bad text object: {str(text)[:80]}")
    return text["text"]


def read_message(body):
    need(body.get("text") or body.get("blocks"), "no_text")
    need(len(body.get("text", "").encode()) <= 4000, "msg_too_long")
    need(len(json.dumps(body.get("blocks", []), ensure_ascii=False)) <= 13000, "msg_blocks_too_long")
    content = read_blocks(body.get("blocks", []), 50)
    content["pings"] += re.findall(r"<([!@][^>|]+)", body.get("text", ""))
    return content | {"raw": body}


def read_blocks(blocks, most):
    need(len(blocks) <= most, "too many blocks")
    content, lines = {"actions": {}, "pings": [], "links": []}, []
    for block in blocks:
        if block == {"type": "divider"}:
            continue
        elements = block.get("elements")
        need(elements, f"{block['type']} without elements")
        if block["type"] == "context":
            need(len(elements) <= 10, "too many elements")
            lines += [words(element, 3000) for element in elements]
        elif block["type"] == "rich_text":
            lines += [_rich_text(element, content) for element in elements]
        else:
            need(block["type"] == "actions" and len(elements) <= 25, f"bad block: {block['type']}")
            need(len({button["action_id"] for button in elements}) == len(elements), "an action_id is repeated")
            for button in elements:
                need(button["type"] == "button" and 1 <= len(button["value"]) <= 2000, "bad button")
                need(button.get("style", "primary") in ("primary", "danger"), "bad style")
                content["actions"].setdefault(words(button["text"], 75), button)
    return content | {"text": "\n".join(lines)}


def read_modal(view):
    need(view["type"] == "modal" and len(view.get("private_metadata", "")) <= 3000, "bad modal")
    words(view["submit"], 24)
    for block in view["blocks"]:
        need(block["type"] == "input" and block["element"]["type"] == "plain_text_input", "bad input")
        need(block["element"].get("initial_value") != "", "an empty initial_value")
        words(block["label"], 2000)
    fields = {block["block_id"]: block["element"].get("initial_value", "") for block in view["blocks"]}
    return words(view["title"], 24), fields


def _rich_text(container, content):
    need(container["type"] in ("rich_text_section", "rich_text_quote", "rich_text_preformatted"), "bad rich text")
    pieces = []
    for element in container["elements"]:
        if element["type"] == "user":
            content["pings"].append(element["user_id"])
            pieces.append(f"@{element['user_id'][1:].lower()}")
            continue
        need(element["type"] in ("text", "link") and element["text"], "bad rich text element")
        pieces.append(element["text"])
        content["links"] += [element["url"]] if element["type"] == "link" else []
    return "".join(pieces)
