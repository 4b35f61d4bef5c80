"""Where a card is shown. Only this package knows about Jupyter."""
