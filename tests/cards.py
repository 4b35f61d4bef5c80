"""Using a card without a browser, by sending it what card.js would."""

import time


def pick(card, *keys):
    for key in keys:
        card.handle({"type": "pick", "keys": [key], "epoch": card.view["epoch"]})


def controls(card):
    return [control for group in card.view["groups"] for control in group["controls"]]


def press(card, label, typed=""):
    control = next(control for control in controls(card) if control["label"] == label)
    return card.handle({"type": "press", "key": control["key"], "value": typed or control["value"]})


def settings_of(card):
    return [setting for row in card.view["settings"] for setting in row]


def choose(card, label, value=""):
    """Use a menu, slider, field or button above the card."""
    setting = next(setting for setting in settings_of(card) if setting["label"] == label)
    assert setting["kind"] != "menu" or value in setting["options"]
    card.handle({"type": "set", "key": setting["key"], "value": value})


def make_move(card, move):
    """Click the counter, or the two squares."""
    prefix, _, inner = str(move).rpartition(": ")
    halves = inner.split("-") if inner[0].isalpha() else [inner]
    pick(card, *(f"{prefix}: {half}" if prefix else half for half in halves))


def settle(card):
    for _ in range(5000):
        if not card.view["busy"]:
            return
        card.handle({"type": "tick"})
        time.sleep(0.001)
    raise AssertionError("the card never finished")


def status(card):
    return card.view["status"]
