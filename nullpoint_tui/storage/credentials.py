"""The two ways in to a seat: an invite code, and a public key."""

import base64
import hashlib
import hmac
import re
import secrets

from nullpoint_tui.errors import Refusal
from nullpoint_tui.table.ports import PublicKey
from nullpoint_tui.text import clean, clean_prose, fold, shorten

# Without 0, 1, i, l, o and u, which are taken for one another. Twelve of these give 58 bits.
_SYMBOLS = "23456789abcdefghjkmnpqrstvwxyz"
# Codes are random, so a modest cost is enough, and strangers' guesses cannot keep the server busy.
_ROUNDS = 10_000
_PUTTY_KEY = re.compile(
    r"---- BEGIN SSH2 PUBLIC KEY ----(?:(?!---- ).)*+---- END SSH2 PUBLIC KEY ----", re.DOTALL
)
"""What PuTTYgen's "Save public key" writes."""


def new_code() -> str:
    return "-".join("".join(secrets.choice(_SYMBOLS) for _ in range(4)) for _ in range(3))


def hash_code(code: str, salt: str = "") -> str:
    """`SALT:DIGEST`, the same however the code is spaced or capitalised."""
    salt = salt or secrets.token_hex(16)
    symbols = "".join(filter(str.isalnum, fold(code)))
    return f"{salt}:{hashlib.pbkdf2_hmac('sha256', symbols.encode(), salt.encode(), _ROUNDS).hex()}"


def code_matches(code: str, hashed: str) -> bool:
    return hmac.compare_digest(hash_code(code, hashed.partition(":")[0]).encode(), hashed.encode())


def key_line(key: PublicKey) -> str:
    return f"{key.algorithm} {base64.b64encode(key.blob).decode()} {key.comment}".strip()


def read_key_line(line: str) -> PublicKey:
    """One line of a `.pub` file, taken apart but not yet known to be a usable key."""
    try:
        algorithm, encoded, *comment = line.split()
        blob = base64.b64decode(encoded, validate=True)
    except ValueError as error:
        raise _not_a_key(line) from error
    digest = base64.b64encode(hashlib.sha256(blob).digest()).decode().rstrip("=")
    return PublicKey(algorithm, blob, shorten(clean(" ".join(comment)), 60), f"SHA256:{digest}")


def checked_keys(text: str) -> list[PublicKey]:
    """The keys in a `.pub` or authorized_keys file, each one that the server can use."""
    if "PRIVATE KEY" in text or "Private-Lines" in text:
        raise Refusal("That is a private key: keep it secret. Give the file whose name ends in .pub.")
    lines = map(clean, _PUTTY_KEY.sub(lambda block: _as_line(block[0]), clean_prose(text)).splitlines())
    return [_checked(line) for line in lines if line and not line.startswith("#")]


def _checked(line: str) -> PublicKey:
    key = read_key_line(line)
    _as_line(key_line(key))
    return key


def _as_line(key: str) -> str:
    """A key in OpenSSH's form, if the server can use it."""
    import asyncssh

    try:
        # As bytes: asyncssh takes text only if it is ASCII, and a comment holds a user's name.
        return asyncssh.import_public_key(key.encode()).export_public_key().decode()
    except ValueError as error:
        raise _not_a_key(clean(key)) from error


def _not_a_key(line: str) -> Refusal:
    return Refusal(
        f'"{shorten(line, 24)}" is not a public key. '
        "Give the whole line from a file such as ~/.ssh/id_ed25519.pub."
    )
