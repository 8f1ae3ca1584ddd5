"""The glossary's terms, and links to them."""

import re
import tomllib

from core.data import FOLDER

TERMS: dict[str, str] = tomllib.loads((FOLDER / "glossary.toml").read_text(encoding="utf-8"))

_TERM = re.compile(rf"\b({'|'.join(sorted(TERMS, key=len, reverse=True))})s?\b", re.IGNORECASE)


def anchor(term: str) -> str:
    return term.lower().replace(" ", "-")


def with_links(markdown: str) -> str:
    """Each bold word that is a term becomes a link."""

    def link(bold: re.Match[str]) -> str:
        term = _TERM.fullmatch(bold[1])
        return f"[{bold[0]}](glossary#{anchor(term[1])})" if term else bold[0]

    return re.sub(r"\*\*([^*]+)\*\*", link, markdown)


def entry_for(label: str) -> str | None:
    term = _TERM.search(label)
    return f"glossary#{anchor(term[1])}" if term else None


def help_for(label: str, meaning: str) -> str:
    entry = entry_for(label)
    return f"{meaning} [Glossary]({entry})" if entry else meaning
