"""Name each page of feedback so that Moodle gives it to the right people."""

import re
from collections.abc import Mapping

from ...grading.final import FinalGrade
from ..roster import Person, Roster, name_and_number


def feedback_pages(
    grades: Mapping[Person, FinalGrade], roster: Roster, in_groups: bool
) -> dict[str, bytes]:
    """Return the pages by their paths. Moodle looks for the number that it gave the submission.

    For group work that is the group's, and it would read a member's number as another group's.
    """
    pages = {}
    for person, grade in grades.items():
        name, number = name_and_number(grade)
        if in_groups and not number:
            roster.remark("Gets no feedback file, since the group's number is not known", person)
        else:
            pages[f"{_folder(name, number or person.id)}/feedback.html"] = grade.feedback.encode()
    return pages


def shows_groups(matched: Mapping[Person, FinalGrade]) -> bool:
    """Return whether a submission belongs to several people, or has a number that is not theirs."""
    shared = len({grade.result.student for grade in matched.values()}) < len(matched)
    return shared or any(name_and_number(g)[1] not in ("", p.id) for p, g in matched.items())


def _folder(name: str, number: str) -> str:
    """Moodle splits the name at each underscore, and takes the second part as the number."""
    name = " ".join(re.sub(r'[_/\\:*?"<>|.\0-\x1f]', " ", name).split())[:60]
    return f"{name or 'Participant'}_{number}_assignsubmission_file_"
