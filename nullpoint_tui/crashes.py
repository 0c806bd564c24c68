"""What is kept and said when something breaks that should not."""

import traceback
from datetime import UTC, datetime

from nullpoint_tui import __version__


def report_crash(error: BaseException, *, show_path: bool = True) -> str:
    """Writes a log file, and gives the message for the user.

    The log holds only where the error arose. Its message and the variables could quote a secret.
    """
    from platformdirs import user_log_path

    lines = [f"nullpoint {__version__}"]
    cause: BaseException | None = error
    while cause and len(lines) < 200:
        lines += [f"\n{type(cause).__qualname__} at:\n", *traceback.format_tb(cause.__traceback__)]
        cause = cause.__cause__ or cause.__context__
    safe = "Something unexpected went wrong. The campaign is safe: all that was shown is saved."
    try:
        path = user_log_path("nullpoint", ensure_exists=True) / f"crash-{datetime.now(UTC):%Y%m%d-%H%M%S}.log"
        with path.open("a", encoding="utf-8") as log:
            log.writelines(lines)
    except OSError:
        return f"{safe} No log could be written ({type(error).__name__})."
    return (
        f"{safe} Details, without secrets, are in {path}"
        if show_path
        else f"{safe} Connect again to carry on."
    )
