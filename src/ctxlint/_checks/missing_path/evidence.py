"""What can be known about a mention that leads nowhere. Each answer is worked out when it is first asked for."""

from functools import cached_property

from ctxlint import _paths as paths
from ctxlint._checks.missing_path import names
from ctxlint._checks.missing_path.page import RESOURCE_FOLDERS, Page
from ctxlint._document.mentions.spelling import has_file_type
from ctxlint._references.past import Former
from ctxlint._references.resolution import Reference, tail_of

_COMPONENT_FOLDERS = ("skills", "agents", "commands", "hooks")


class Evidence:
    def __init__(self, page: Page, reference: Reference) -> None:
        self.page = page
        self.reference = reference
        self.mention = mention = reference.mention
        self.form = mention.form
        self.cue = mention.cue
        self.tail = tail_of(mention)
        self._survey = page.survey
        self._tree = page.survey.project.tree

    # How it is written

    @property
    def is_bare(self) -> bool:
        """A name without a folder, which could be anywhere, or no file at all."""
        return "/" not in self.mention.path and self.form not in ("link", "tree") and not self.mention.origin

    @property
    def is_distinctive(self) -> bool:
        return self.form == "link" or names.is_distinctive(self.tail)

    @property
    def is_file(self) -> bool:
        return has_file_type(self.tail)

    @property
    def is_run_from_here(self) -> bool:
        """A script, unless a `cd` has gone where we cannot follow."""
        return (
            self.form == "script"
            and not self.mention.origin
            and (not self.mention.folder or self.page.reader.knows(self.mention.folder))
        )

    @property
    def is_file_or_folder(self) -> bool:
        """Unlike `origin/main` or `api/v1`, it can be nothing else."""
        if has_file_type(self.tail) or self.mention.path.endswith("/") or self.form == "script":
            return True
        return self.tail.count("/") > 1 and self.folder_exists

    @property
    def is_personal(self) -> bool:
        return names.is_personal(self.tail)

    @property
    def is_claimed(self) -> bool:
        """Whether the reader is told to open or run it, rather than told about it."""
        if (
            self.mention.is_cited
            or self.form in ("link", "script", "attachment")
            or self.mention.origin == "skill"
        ):
            return True
        return self.form == "code" and names.is_prompt(self.tail)

    # What the tree says

    @cached_property
    def candidates(self) -> list[tuple[str, str]]:
        """Each base, with where the mention would lead from it."""
        bases = (*self.reference.bases, *self.reference.nearby)
        return [(base, path) for base in bases if (path := paths.resolve(base, self.mention.path))]

    @cached_property
    def footing(self) -> tuple[str, str] | None:
        """Where it would be, from the base at which most of it exists, and the deepest of its folders that does."""
        folders, best, most = self._tree.folders, None, 0
        *steps, name = self.tail.split("/")
        for base in (*self.reference.bases, *self.reference.nearby):
            folder, depth = base, 0
            for step in steps:
                below = paths.parent(folder) if step == ".." else f"{folder}/{step}" if folder else step
                if below not in folders or below == folder:
                    break
                folder, depth = below, depth + 1
            if depth > most and steps[depth - 1] != "..":
                best, most = ("/".join([folder, *steps[depth:], name]), folder), depth
        return best

    @property
    def has_a_place(self) -> bool:
        """Whether anything ties it to this tree."""
        return bool(self.is_claimed or self.footing or self.is_bundled or self.neighbours or self.other_case)

    @property
    def folder_exists(self) -> bool:
        return self.footing is not None and paths.parent(self.footing[0]) == self.footing[1]

    @cached_property
    def is_ignored(self) -> bool:
        if self.former:
            places = [self.former.path]
        else:
            places = [path for _, path in self.candidates]
            if self.mention.folder and (path := paths.resolve(self.mention.folder, self.mention.path)):
                places.append(path)
        return any(self._tree.is_ignored(path, is_folder=not has_file_type(self.tail)) for path in places)

    @cached_property
    def other_case(self) -> tuple[str, str] | None:
        """The base and the real path, if only letter case is wrong."""
        listing = self._survey.listing
        if self.reference.target or not listing.has_name_in_any_case(paths.basename(self.tail)):
            return None
        found = ((base, listing.in_other_case(path)) for base, path in self.candidates)
        return next(((base, real) for base, real in found if real), None)

    @property
    def reads_otherwise(self) -> bool:
        """Whether it is a real file less its extension, or the first word of a name with spaces."""
        if self.form == "link":
            return any(self._tree.exists(f"{path}.md") for _, path in self.candidates)
        following = self.page.document.text[self.mention.end : self.mention.end + 200]
        return self._survey.listing.completes(self.mention.path, following)

    @cached_property
    def namesakes(self) -> list[str]:
        """The real paths that end most like it."""
        steps = [name for name in self.tail.split("/") if name != ".."]
        tails = ("/".join(steps[skipped:]) for skipped in range(len(steps)))
        return next(filter(None, map(self._survey.listing.tails.ending_in, tails)), [])

    @property
    def is_under_another_prefix(self) -> bool:
        """As `.claude/skills/x/run.py` is the repository's `skills/x/run.py` once that is installed."""
        if (
            self.form == "link"
            or self.tail.startswith("../")
            or (self.footing and self.page.audience != "portable")
        ):
            return False
        steps = self.tail.split("/")
        rests = ("/".join(steps[skipped:]) for skipped in range(1, len(steps) - 1))
        return any(self.page.reader.first_existing(self.reference.bases, rest) for rest in rests)

    @property
    def stays_inside(self) -> bool:
        """False for a link to a neighbouring checkout. One with a `../` too many names a folder of ours."""
        return bool(self.candidates) or self.tail.rpartition("../")[2].partition("/")[0] in self._tree.folders

    # What other mentions say

    @property
    def neighbours(self) -> int:
        """How many paths of its list, table, fence or paragraph are there, if at least half are."""
        there, missing = self.page.tally(self.mention.group)
        return there if there >= missing else 0

    @property
    def is_made_at_run_time(self) -> bool:
        if self.is_bundled and self.is_claimed and self.tail.endswith(".md"):
            return False
        return self.tail in self._survey.made_at_run_time or names.is_output(self.tail)

    @property
    def is_odd_one_out(self) -> bool:
        """A bare name in a list whose other names, with the same extension, are the files of one folder."""
        return self.is_bare and self.is_distinctive and self.page.siblings(self.mention) >= 3

    @property
    def is_illustration(self) -> bool:
        """In a template, or in a diagram of some other tree."""
        if self.form == "tree" and not self.neighbours and not self.page.reader.knows(self.mention.folder):
            return True
        return self.page.audience == "specimen"

    @property
    def is_lesson(self) -> bool:
        return self.form != "link" and self.page.reader.skill in self._survey.skills_about_skills

    # What git says

    @cached_property
    def former(self) -> Former | None:
        return self._survey.past.former(self.reference)

    @property
    def was_renamed(self) -> bool:
        return bool(self.former and self.former.removal.renamed_to)

    @property
    def is_being_removed(self) -> bool:
        return bool(self.former and not self.former.removal.commit)

    @property
    def is_written_for_former(self) -> bool:
        """Whether it spells the removed path in full, and could hardly mean another."""
        if not self.former or self.former.match != "exact" or self.is_bare or self.may_come_back:
            return False
        return self.is_distinctive or self.is_about_repository

    @property
    def likely_means_former(self) -> bool:
        if not self.former or self.may_come_back:
            return False
        is_supported = self.mention.is_cited or self.neighbours > 0 or self.is_bundled
        if self.is_distinctive:
            return is_supported or self.is_about_repository or not self.is_bare or self.former.match != "tail"
        return is_supported and self.is_about_repository and self.former.match in ("exact", "nearby")

    @property
    def may_come_back(self) -> bool:
        """A folder that agents are told to write to is absent whenever it is empty."""
        return self.is_illustration or (
            self.is_made_at_run_time and not has_file_type(self.tail) and not self.was_renamed
        )

    @cached_property
    def was_true_once(self) -> bool:
        """Whether its line was there before the path was removed."""
        past, former = self._survey.past, self.former
        return bool(former and past.was_named_before(self.page.document, self.mention.start, former))

    @property
    def lost_its_file(self) -> bool:
        """For a mention that still fits some path: whether it was written for another, which is gone."""
        if not self.former:
            return False
        new, is_exact = self.former.removal.renamed_to, self.former.match == "exact"
        if not is_exact and f"/{new}".endswith(f"/{self.tail}"):
            return False
        return (
            self.was_true_once
            or bool(is_exact and new and "/" in self.tail)
            or (is_exact and self.form == "tree")
        )

    # Whose file it is

    @cached_property
    def is_bundled(self) -> bool:
        """Whether it would be one of the skill's or plugin's own files."""
        skill, plugin, origin = self.page.reader.skill, self.page.reader.plugin, self.mention.origin
        if origin:
            return (origin == "skill" and skill is not None) or (origin == "plugin" and plugin is not None)
        homes = [skill] if skill else []
        if plugin is not None and (self.former or self.is_claimed or self.neighbours):
            homes += [paths.join(plugin, name) for name in _COMPONENT_FOLDERS]
        if place := self.former.path if self.former else self.footing and self.footing[1]:
            if any(paths.is_within(place, home) for home in homes):
                return True
            if self.page.audience == "local":
                return False
        if skill is None or self.mention.folder or not self.tail.startswith(RESOURCE_FOLDERS):
            return False
        # The user's project may have `scripts/` or `assets/` too, but not `references/`.
        is_cited = self.mention.is_cited and self.form == "code" and has_file_type(self.tail)
        return (
            self.tail.startswith("reference") or is_cited or self.page.lists_resources(self.mention.section)
        )

    @property
    def is_ours(self) -> bool:
        """Whether it speaks of this repository, not of the one in which a skill is used."""
        if self.page.audience in ("repository", "local") or self.form == "link" or self.is_bundled:
            return True
        # A published prompt may still point at another that was published with it.
        return self.mention.is_cited and self.tail.endswith(".md") and self.tail.islower() and self.is_bare

    @property
    def is_about_repository(self) -> bool:
        return self.page.audience == "repository"
