"""What people may type, and codes that are easy to."""

import secrets

from classroom.store import StoreError

MOST_IN_A_NAME = 80
MOST_IN_AN_ANSWER = 2000
MOST_IN_A_QUESTION = 500
EASY_TO_TYPE = "abcdefghjkmnpqrstuvwxyz23456789"


def within(limit: int, what: str, text: str) -> str:
    """The text without stray spaces or what cannot be printed. It is never cut short."""
    kept = "".join(
        c for c in text.strip() if c.isprintable() or c in "\n\t\u00a0\u200c\u200d\u3000"
    )
    if len(kept) > limit:
        raise StoreError(f"{what} has {len(kept):,} characters, and the limit is {limit:,}.")
    return kept


def one_line(limit: int, what: str, text: str) -> str:
    return within(limit, what, " ".join(text.split()))


def random_code(length: int) -> str:
    return "".join(secrets.choice(EASY_TO_TYPE) for _ in range(length))
