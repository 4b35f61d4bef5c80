"""The library's games, won in real JupyterLab with real clicks."""

import re
from functools import partial

from playwright.sync_api import expect
from test_boards import button, target, win

from cramnim.library import Chomp, Coins, Octal, Wythoff


def knock_down(card, move):
    first, _, last = move.partition("-")
    target(card, first).click()
    expect(card).to_contain_text(f"Pin {first} chosen")
    target(card, last or first).click()


def slide(card, move):
    start, end = re.findall(r"\d+", move)
    target(card, start).drag_to(target(card, end))


def click(card, move):
    target(card, move).click()


def test_each_game_by_mouse(lab, page):
    games = {Octal(7): knock_down, Wythoff(4, 5): click, Chomp(3, 4): click, Coins(2, 5, 6): slide}
    lab.run(page, "from cramnim.library import *", *(f"play({game!r})" for game in games))
    for number, (game, make_move) in enumerate(games.items()):
        card = page.locator(".cramnim").nth(number)
        card.scroll_into_view_if_needed()
        win(card, game, partial(make_move, card))

    pins = page.locator(".cramnim").first
    button(pins, "New game").click()
    expect(pins.get_by_role("status")).to_have_text("Your turn.")
    target(pins, "4").dblclick(delay=150)
    expect(pins.locator(".cramnim-chip").nth(1)).to_have_text("● 4")
