"""Decks for a projector: each period's own cards, a slide at a time."""
