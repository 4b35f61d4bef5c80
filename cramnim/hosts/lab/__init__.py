"""The JupyterLab extension that wakes a lesson, and what it asks of the kernel.

`extension/` needs no build step. The wheel installs it as share/jupyter/labextensions/cramnim.
"""

import json

from cramnim.questions import progress, record


def report(lesson: str, asked: list[str], skip: str = "", everything: bool | None = None) -> None:
    """Record what the pupil has just asked for, if anything, and print where they stand.

    `asked` lists the questions in the open copy of the lesson, which may be an earlier release's.
    """
    if skip:
        progress.skip(skip)
    if everything is not None:
        progress.show_everything(lesson, everything)
    pupil, lessons = record.current(), progress.course_progress(lesson, asked)
    print(json.dumps({"name": pupil.read().name, "file": pupil.path.name, "lessons": lessons}))
