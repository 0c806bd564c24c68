"""Where the starter content and the example campaign are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them at its top level.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

CONTENT = _ROOT / "content"
EXAMPLE_CAMPAIGN = _ROOT / "saves" / "neon-rain"
