"""A teacher's quiz, and the report on what a class hands in."""

import csv
import io
import json
import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from cards import controls, make_move, press, status

from cramnim import Cram, CramnimError, Nim
from cramnim import questions as kinds
from cramnim.cards import ask, practise
from cramnim.classroom import handed_in, marking
from cramnim.classroom.handed_in import File
from cramnim.classroom.mark_book import mark_book
from cramnim.classroom.marking import Status
from cramnim.classroom.mistakes import commonest
from cramnim.classroom.page import report_page
from cramnim.classroom.report import class_report
from cramnim.cli import main
from cramnim.questions import bank, record
from cramnim.questions.puzzles import puzzle
from cramnim.questions.work import new_line
from tools.benchmark_report import invent_work

QUESTIONS = [q for lesson in bank.lessons() for q in bank.lesson_questions(lesson).values()]
NUMBER, PROOF, CODE = (
    next(q for q in QUESTIONS if isinstance(q, kind))
    for kind in (kinds.Number, kinds.WriteProof, kinds.WriteFunction)
)
RIGHT, WRONG = str(NUMBER.answer), str(NUMBER.answer + 1)
ODD = '=<script>&"x'
QUIZ = [
    kinds.WinningMove(Nim(2, 5, 6), misere=True, show=["binary"]),
    kinds.Number("How many <b>?", 77, explanation="Seven elevens."),
    kinds.Choice("Which?", "This", {"That": "Not that."}, id="mine"),
]


def said(answer, right, id_=NUMBER.id, **more):
    return new_line("answer", id_, {"answer": answer, "right": right, **more})


def old(answer, right, id_=NUMBER.id, shown=False):
    line = {"id": id_, "question": "?", "answer": answer, "right": right, "shown": shown}
    return json.dumps({"version": 1, **line})


def work(name, *lines):
    named = [new_line("name", "", {"name": name})] if name else []
    return "".join(f"{line}\n" for line in [*named, *lines]).encode()


def zipped(files):
    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def report_on(files, names=()):
    given = [File(path, len(data), lambda d=data: io.BytesIO(d)) for path, data in files.items()]
    return class_report(given, names)


def column(report, id_):
    return next(c for lesson in report.lessons for c in lesson.columns if id_ in (c.id, c.label))


def statuses(report, id_=NUMBER.id):
    results = zip(report.pupils, column(report, id_).results, strict=True)
    return {pupil.name: result.status for pupil, result in results}


def test_answers_are_marked_again_whatever_the_file_says():
    cases = {
        "a": ([said(RIGHT, True), said(WRONG, False)], Status.FIRST_TIME),
        "b": ([said(WRONG, False), said(RIGHT, True)], Status.HELPED),
        "c": ([new_line("hint", NUMBER.id, {"number": 1}), said(RIGHT, True)], Status.HELPED),
        "d": ([old(WRONG, False), old(RIGHT, True, shown=True)], Status.SAW),
        "e": ([said(WRONG, True)], Status.STUCK),
        "f": ([said(RIGHT, False)], Status.FIRST_TIME),
        "g": ([said({"not": ["an answer"]}, True)], Status.UNMARKED),
        "h": ([], Status.NOT_TRIED),
    }
    report = report_on({name: work(name, *lines) for name, (lines, _) in cases.items()})
    assert statuses(report) == {name: expected for name, (_, expected) in cases.items()}
    assert [pupil.name for pupil in report.pupils if pupil.doubts] == ["e"]


def test_a_retired_question_is_marked_for_those_who_met_it(monkeypatch):
    retired = {"01-99": kinds.Number("An old one?", 4, id="01-99"), "01-98": NUMBER}
    monkeypatch.setattr(bank, "retired_questions", lambda n: retired if n == "01" else {})
    report = report_on({"Ann.jsonl": work("", old("4", False, "01-99"))})
    assert statuses(report, "01-99") == {"Ann": Status.FIRST_TIME}
    assert "01-98" not in report_page(report)


@pytest.mark.parametrize(
    "pattern",
    [
        "12A/{}.jsonl",
        "12A/my_answers - {} (2).jsonl.txt",
        "12A/{}_4471_assignsubmission_file_/my_answers.jsonl",
        "Submitted files/{}/Nim homework/Version 1/my_answers.jsonl",
        "{}/cramnim-course/answers for Nim.jsonl",
    ],
)
@pytest.mark.parametrize("names", [[], ["Ann Sample", "Zoë O'Example"]])
def test_first_release_files_are_named_from_their_file_or_folder(pattern, names):
    same = work("", old(RIGHT, True))
    files = {pattern.format(name): same for name in ("Ann Sample", "Zoë O'Example")}
    assert list(statuses(report_on(files, names))) == ["Ann Sample", "Zoë O'Example"]


def test_nameless_files_are_not_taken_for_one_pupil():
    right, wrong = work("", old(RIGHT, True)), work("", old(WRONG, False))
    files = {"Set/my_answers.jsonl": right, "Set/my_answers (1).jsonl": right}
    assert len(report_on(files).pupils) == 2
    files = {"Red/my_answers.jsonl": right, "Red/my_answers (1).jsonl": wrong, "b/c": work("Cy")}
    assert len(report_on(files).pupils) == 3
    assert report_on(files, ["Al Red"]).missing == ["Al Red"]


def test_a_term_of_untidy_submissions():
    first, then = said(WRONG, False), said(RIGHT, True)
    files = {
        "Bo/before naming.jsonl": work("", first),
        "Bo/renamed": work("", first, new_line("name", "", {"name": "example  BO"}), then),
        "Ann.zip": zipped(
            {"a.jsonl": work("ann", said(RIGHT, True), "{torn").decode().encode("utf-16")}
        ),
        "otherdi_1_2_my_answers.jsonl": work("", old(WRONG, False)),
        "guest.jsonl": work("Guest", said(RIGHT, True)),
        "Cy/my_answers.jsonl": b"\0\1 rubbish",
        "Cy/work.zip": b"PK\3\4 cut short",
        "Cy/essay.docx": zipped({"[Content_Types].xml": ""}),
        "Cy/01.ipynb": b'{\n"version": "3.11"\n}',
        "__MACOSX/._guest.jsonl": b"litter",
    }
    names = ["Bo Example", "Ann Sample", "Cy Late", "Di Other"]
    report = report_on({"all.zip": zipped(files)}, names)
    assert list(statuses(report).items()) == [
        ("Bo Example", Status.HELPED),
        ("Ann Sample", Status.FIRST_TIME),
        ("Di Other", Status.STUCK),
        ("Guest", Status.FIRST_TIME),
    ]
    assert column(report, NUMBER.id).results[0].outcome.wrong_tries == 1
    assert report.missing == ["Cy Late"]
    assert "1 line could not" in report.pupils[1].doubts[0]
    assert "not on the class list" in report.pupils[3].doubts[0]
    unreadable = sorted(path for path, _ in report.handed_in.unreadable)
    assert unreadable == ["all.zip/Cy/my_answers.jsonl", "all.zip/Cy/work.zip"]
    assert report.handed_in.strays == ["all.zip/Cy/01.ipynb", "all.zip/Cy/essay.docx"]


@pytest.mark.parametrize(
    ("limit", "message"), [("MOST_FILES", "files"), ("MOST_BYTES", "unpacked")]
)
def test_a_limit_refuses_before_any_work_is_read(monkeypatch, limit, message):
    inner = zipped({f"{n}.jsonl": b" " * 1000 for n in range(30)})
    monkeypatch.setattr(handed_in, limit, {"MOST_FILES": 20, "MOST_BYTES": 20_000}[limit])
    monkeypatch.setattr(handed_in, "Work", None)
    with pytest.raises(CramnimError, match=f"over .* {message}"):
        report_on({"a.jsonl": work("Ann"), "b.zip": zipped({"c.zip": inner})})


def test_each_common_mistake_comes_with_what_refutes_it():
    question = kinds.WinningMove(Nim(3, 4, 5))
    move, none = commonest(question, [["1 from A", "none", "1 from A"], ["1 from A"], []])
    assert (move.said, move.pupils, none.pupils) == ("1 from A", 2, 1)
    assert move.board.description.startswith("After 1 from A, ")
    assert none.board.description.startswith("After 2 from A:")
    question = kinds.SortPositions([Nim(2, 2), Nim(1, 3)])
    (label,) = commonest(question, [[["safe", "safe"]], [["", "safe"]]])
    assert (label.said, label.pupils) == ("1-3: safe", 2)
    assert label.board.description.startswith("After 2 from B:")
    (value,) = commonest(kinds.GrundyValue(Cram(1, 4)), [["zero"], ["0"]])
    assert value.pupils == 2 and value.board.description.startswith("After b1-c1:")


def test_the_whole_course_is_set_out_and_going_over_it_names_nobody():
    files = {str(n): invent_work(f"Pupil {n}", bank.lessons()).encode() for n in range(3)}
    report = report_on(files, ["Pupil 9"])
    page = report_page(report)
    shown = re.findall(r'<header>.*?</header>|<section class="over .*?</section>', page, re.S)
    assert len(shown) == 1 + len(bank.lessons())
    assert "pupil said" in "".join(shown) and not re.search(r"Pupil \d", "".join(shown))


def test_the_command_keeps_text_as_text_and_changes_no_file(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    proof = new_line("writing", PROOF.id, {"text": f"{ODD}\ud800", "sittings": {"a": 1}})
    code = said("", True, CODE.id, code="open('ran', 'w') # <script>")
    own = said(1, False, ODD, question=ODD, positions=[ODD], definition="open('ran', 'w')")
    goal = new_line("goal", ODD, {"goal": ODD})
    given = {
        "in/a.jsonl": work(ODD, proof, code, own, goal),
        "in/<b>.jsonl": b"",
        "report.csv": b"x",
    }
    given["class.csv"] = b"Surname,Forename,DOB\nLate,Cy,01/02/2009"
    Path("in").mkdir()
    for name, content in given.items():
        Path(name).write_bytes(content)
    assert main(["report", "in", "--names", "class.csv"]) == 0
    assert "1 pupil, 1 not handed in, 1 unreadable file" in capsys.readouterr().out
    page = Path("report-2.html").read_text("utf-8")
    assert "<script" not in page and "in/<b>" not in page and "2009" not in page
    assert "=&lt;script&gt;&amp;&quot;x?</p>" in page and "<pre>open(" in page
    with open("report-2.csv", encoding="utf-8-sig", newline="") as file:
        pupil, missing = csv.DictReader(file)
    assert (pupil["Name"], pupil[f"'{ODD}"]) == (f"'{ODD}", "stuck")
    assert pupil[CODE.id] == pupil[PROOF.id] == "done, not marked"
    assert (missing["Name"], missing[CODE.id]) == ("Cy Late", "not handed in")
    assert {name: Path(name).read_bytes() for name in given} == given and not Path("ran").exists()


@pytest.mark.parametrize(
    ("given", "message"), [("nowhere", "no file or"), (".", "no pupil's work")]
)
def test_nothing_to_report_is_one_sentence(tmp_path, monkeypatch, capsys, given, message):
    monkeypatch.chdir(tmp_path)
    assert main(["report", given, "--output", "out"]) == 1
    assert message in capsys.readouterr().err and not list(tmp_path.iterdir())


def handed(**edits):
    text = record.current().path.read_text()
    for before, after in edits.items():
        text = text.replace(before, after)
    return {"Ann.jsonl": text.encode()}


def test_a_quiz_is_answered_resumed_and_marked_again_in_the_report(monkeypatch):
    quiz = ask(QUIZ)
    make_move(quiz, QUIZ[0].right_answer())
    press(quiz, "Next question")
    press(quiz, "Check", "7")
    assert "too small" in status(quiz)
    press(quiz, "3")
    press(quiz, "This")
    assert ask(QUIZ).view["title"] == "Question 2 of 3 · 2 finished"
    report = report_on(handed(false="true"))
    marks = [statuses(report, label)["Ann"] for label in ("Q1", "Q2", "mine")]
    assert marks == [Status.FIRST_TIME, Status.STUCK, Status.FIRST_TIME]
    assert column(report, "Q1").positions == ["Nim(2, 5, 6)"]
    assert "<svg" in re.search("<dl>.*</dl>", report_page(report), re.S)[0]
    monkeypatch.setattr(marking, "SECONDS_FOR_OWN_QUESTION", 0)
    assert statuses(report_on(handed()), "Q1") == {"Ann": Status.UNMARKED}


def test_a_quiz_prints_its_answers_only_if_the_teacher_says_so():
    assert "Print with answers" not in [control["label"] for control in controls(ask(QUIZ))]
    quiz = ask(QUIZ, answers=True)
    bare, whole = press(quiz, "Print")["print"], press(quiz, "Print with answers")["print"]
    for words in "How many &lt;b&gt;?", "<li>That</li>", "<svg", "the last move loses":
        assert words in bare
    for secret in QUIZ[0].solution(), "77.", "Seven elevens.":
        assert secret in whole and secret not in re.sub("<svg.*?</svg>", "", bare)


@pytest.mark.parametrize("questions", [[], [Nim(1, 2)] * 2, [[Nim(1, 2)]], [CODE], ["nonsense"]])
def test_a_quiz_that_cannot_be_asked_is_refused(questions):
    with pytest.raises(CramnimError):
        ask(questions)


def test_the_mark_book_ends_with_a_column_for_each_topic_practised():
    def tried(topic, number, right):
        answer = puzzle(topic, "core", number).right_answer() if right else "99"
        details = {"tier": "core", "puzzle": number, "answer": answer, "right": right}
        return new_line("practice", f"practice-{topic}", details)

    files = {
        "a.jsonl": work("Ann", said(RIGHT, True), *(tried("mex", n, n > 1) for n in range(1, 7))),
        "b.jsonl": work("Bo", tried("nim-sums", 1, False)),
    }
    rows = list(csv.reader(mark_book(report_on(files, ["Ann", "Bo", "Cy"])).splitlines()))
    assert NUMBER.id in rows[0] and len({len(row) for row in rows}) == 1
    assert [row[-2:] for row in rows] == [
        ["Practice: nim-sums", "Practice: mex"],
        ["not tried", "5 of 6"],
        ["0 of 1", "not tried"],
        ["not handed in", "not handed in"],
    ]


def test_practice_is_marked_again():
    card = practise("nim-sums")
    for typed in str(card.inner.question.right_answer()), "99":
        press(card, "Check", typed)
        press(card, "Next puzzle")
    assert report_on(handed(false="true")).practice == [{"nim-sums": [True, False]}]
