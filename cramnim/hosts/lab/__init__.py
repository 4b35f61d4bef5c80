"""The JupyterLab extension that wakes a lesson, and what it asks of the kernel.

`extension/` needs no build step. The wheel installs it as share/jupyter/labextensions/cramnim.
"""

import json

from cramnim.questions import progress, record


def report(skip: str = "", lesson: str = "", everything: bool | None = None) -> None:
    """Record what the pupil has just asked for, if anything, and print where they stand."""
    if skip:
        progress.skip(skip)
    if everything is not None:
        progress.show_everything(lesson, everything)
    work = record.current()
    pupil = {"name": work.read().name, "file": work.path.name}
    print(json.dumps(pupil | {"lessons": progress.course_progress()}))
