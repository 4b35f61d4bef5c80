"""The class report, for the site's page onto which a teacher drops files."""

import io
from base64 import b64decode
from functools import partial

from cramnim.classroom.class_list import ClassList, read_class_list
from cramnim.classroom.handed_in import File
from cramnim.classroom.mark_book import mark_book
from cramnim.classroom.page import report_page
from cramnim.classroom.report import class_report
from cramnim.errors import CramnimError
from cramnim.text.words import counted

Dropped = dict[str, str]  # "path", and "content" in base 64


def report_on(work: list[Dropped], class_list: Dropped | None) -> dict[str, str]:
    """The "page" and the "csv", or else the "problem"; and what became of the class "list"."""
    listed, files = ClassList([], ""), []
    if class_list:
        try:
            listed = read_class_list(b64decode(class_list["content"]), class_list["path"])
        except CramnimError as error:
            listed = ClassList([], str(error))  # the work can be reported on without it
    if not work:
        return {"list": listed.account}
    for file in work:
        content = b64decode(file["content"])
        files.append(File(file["path"], len(content), partial(io.BytesIO, content)))
    try:
        report = class_report(files, listed.names)
    except CramnimError as error:
        return {"list": listed.account, "problem": str(error)}
    # A report may be projected, so the line above it names nobody.
    account = (
        f"The class list has {counted(len(listed.names), 'name')}."
        if listed.names
        else listed.account
    )
    return {"list": account, "page": report_page(report), "csv": mark_book(report)}
