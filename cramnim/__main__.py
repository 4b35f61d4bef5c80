"""Lets `python -m cramnim` stand for the `cramnim` command."""

from cramnim.cli import main

raise SystemExit(main())
