"""How the evidence is weighed. The first row that applies decides."""

from collections.abc import Callable
from typing import Literal

from ctxlint._checks.missing_path.evidence import Evidence
from ctxlint._finding import Severity

Reason = Literal["removed", "case", "link", "bundled", "neighbours", "folder", "doubt"]
Verdict = tuple[Severity, Reason]

QUIET = None

# fmt: off
TABLE: tuple[tuple[Callable[[Evidence], object], Verdict | None], ...] = (
    # It is there, or is meant not to be.
    (lambda e: e.reference.target and not e.lost_its_file,                      QUIET),
    (lambda e: e.cue == "unwanted",                                             QUIET),
    (lambda e: e.former and e.is_ignored and not e.was_renamed,                 QUIET),
    # The line was true until the file went, whatever its wording.
    (lambda e: e.is_being_removed and (e.cue != "gone" or e.was_true_once),     ("error", "removed")),
    (lambda e: e.former and e.is_ours and e.cue != "gone" and e.was_true_once,  ("error", "removed")),
    # The text excuses it, or it is not this repository's.
    (lambda e: e.cue or e.form == "sample" or e.is_personal or not e.is_ours,   QUIET),
    # Git saw it go.
    (lambda e: e.is_written_for_former,                                         ("error", "removed")),
    (lambda e: e.likely_means_former,                                           ("warning", "removed")),
    # It was never there, so it must plainly be a path, and have no other reading.
    (lambda e: e.form in ("phrase", "prefix"),                                  QUIET),
    (lambda e: not (e.is_odd_one_out if e.is_bare else e.has_a_place),          QUIET),
    (lambda e: e.is_ignored or e.reads_otherwise or e.is_under_another_prefix,  QUIET),
    (lambda e: e.other_case,                                                    ("error", "case")),
    (lambda e: e.is_illustration,                                               QUIET),
    (lambda e: e.form == "link" and e.is_file_or_folder and e.stays_inside,     ("error", "link")),
    (lambda e: e.is_made_at_run_time or e.is_lesson,                            QUIET),
    (lambda e: e.is_bundled and e.is_file_or_folder,                            ("warning", "bundled")),
    (lambda e: e.is_odd_one_out,                                                ("warning", "neighbours")),
    (lambda e: e.neighbours >= 2 and (e.folder_exists or e.form == "tree"),     ("warning", "neighbours")),
    (lambda e: not e.is_file_or_folder and e.form != "link",                    QUIET),
    (lambda e: e.neighbours >= 2 and e.footing,                                 ("warning", "neighbours")),
    (lambda e: e.is_about_repository and e.folder_exists,                       ("warning", "folder")),
    (lambda e: e.is_claimed and e.is_file and e.footing,                        ("warning", "folder")),
    (lambda e: e.is_about_repository and e.is_file and e.is_run_from_here,      ("warning", "folder")),
    (lambda e: e.footing or e.former or e.form == "link" or e.neighbours >= 2,  ("note", "doubt")),
)
# fmt: on


def judge(evidence: Evidence) -> Verdict | None:
    for applies, verdict in TABLE:
        if applies(evidence):
            return verdict
    return QUIET
