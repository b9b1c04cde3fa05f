"""Picks what goes on each child's page to take home. A page is made of that child's own record alone."""

from collections.abc import Collection

from dicewise.device.paper.home_page import Child, home_pages
from dicewise.device.storage.learning import Learning
from dicewise.device.storage.names import name_key
from dicewise.game.errors import BadInput


def reports_home(learning: Learning, paper: str, ids: Collection[int]) -> tuple[bytes, str]:
    """The PDF, and a sentence that says which names it could not print, if any."""
    pupils = [learning.pupils[each] for each in ids]
    if not pupils:
        raise BadInput("there is nobody to write a report for")
    children = []
    for pupil in sorted(pupils, key=lambda pupil: (name_key(pupil.class_name), name_key(pupil.name), pupil.id)):
        log = learning.own[pupil.id]
        progress = log.progress(level=pupil.level)
        children.append(Child(pupil.name, pupil.class_name, pupil.level, progress, log.then_and_now(), log.proudest))
    pdf, unprinted = home_pages(children, paper)
    if not unprinted:
        return pdf, ""
    which = "; ".join(f"{name} (page {page})" for page, name in unprinted)
    return pdf, f"The report's font cannot print these, so each has a line to write it on: {which}"
