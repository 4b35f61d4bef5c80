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
    """Click whatever the board's layout asks for."""
    board = getattr(card, "inner", card)
    scene = board.scene if hasattr(board, "scene") else board._scene()
    index, inner = scene.locate(move)
    ways = scene.layouts[index].moves_by_clicks
    clicks = next(way for way, legal in ways.items() if str(legal) == str(inner))
    pick(card, *(scene.prefix(index) + key for key in clicks))
    if board.picker.chosen:  # these clicks could also begin a longer move
        pick(card, scene.prefix(index) + clicks[-1])


def settle(card):
    for _ in range(5000):
        if not card.view["busy"]:
            return
        card.handle({"type": "tick"})
        time.sleep(0.001)
    raise AssertionError("the card never finished")


def status(card):
    return card.view["status"]
