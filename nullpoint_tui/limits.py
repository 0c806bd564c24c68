"""Bounds on input, set well above real play. docs/limits.md lists them for users."""

DICE = 200
SIDES = 1000
TERMS = 20
EXPLOSIONS = 1_000
DIFFICULTY = 99
NUMBER = 999_999_999

ODDS_EXPLODING = 30
ODDS_WEIGHT = 2_400
"""Dice times sides, summed over free dice. Kept and exploding dice weigh ten times as much."""

NAME = 80
TEXT = 4_000
PROSE = 20_000
COMMAND = 24_000
PARTS = 200
"""Keywords, known names and modifiers in one command. Each costs a search."""

CHARACTERS = 1_000
METERS = 2_000
ITEMS = 500
"""Any other list: gear, hooks, cards, handouts, saved rolls."""

POTENTIAL_OFFERS = 20
"""Unanswered offers of one character."""
EXCESS_OFFERS = 5
LOG_SHOWN = 1_000
LOOK_BACK = 1_000
"""Standing log entries that `undo`, `redo`, `nudge` and `reveal` pass over in search of theirs."""

FILE_BYTES = 16 * 2**20
ENTRY_BYTES = 3 * FILE_BYTES
"""One log entry. That of a restore can hold a whole campaign as it was, and as it is."""
EXPORT_BYTES = 2**30
"""An exported campaign, with its log."""
NESTING = 20
PDF_CHARACTERS = 200_000
"""The text of one PDF sheet: 20 to 40 pages."""

SEATS = 200
SEAT_NAME = 32
SEAT_KEYS = 20

CONNECTIONS = 128
SEAT_CONNECTIONS = 40
LOGINS_WAITING = 100
LOGIN_SECONDS = 120
WRONG_CODES = 3
KEYS_OFFERED = 30
COLUMNS, ROWS = 500, 200
UNREAD_ENTRIES = 200
COMMAND_BURST, COMMANDS_A_SECOND = 1_000, 50
KEY_BURST, KEYS_A_SECOND = 2_000, 100
