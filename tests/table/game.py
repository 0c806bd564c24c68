"""A GM and two players at a table in memory, and every kind of thing that they might type."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.cards import find_tag, nascent_card, tag_names
from nullpoint_tui.rules.record import find
from nullpoint_tui.table import history
from nullpoint_tui.table.reports import entry_line
from tests.support import ALICE, BOB, GM, MARA, VEX, make_table

# Vex with something to spend, and cards that are not in play.
VETERAN = replace(
    VEX,
    energy=6,
    cool=2,
    experience=30,
    funds=5000,
    resonance=2,
    path="TechMage",
    registration="Specter",
    cards=(
        replace(VEX.cards[0], experience=6),
        VEX.cards[1],
        nascent_card("Pixel", "netghost", ["Bites", "Tiny"], ["Greedy"], in_play=True, inherit="Glows"),
        nascent_card("Parkour", "skill", ["Vault", "Wall run"], ["Show-off"], in_play=True),
        nascent_card("Lockwork", "skill", ["Picks", "Patience"], ["Slow"]),
        nascent_card("Voxel", "evolution", ["Huge", "Fangs"], ["Hungry"], rank="Super", evolves="Pixel"),
        nascent_card("Old Sam", "ally", ["Knows a guy"], []),
    ),
)


class Game:
    """Alice plays Vex and Bob plays Mara. Players may type in real dice, so that tests can choose them."""

    def __init__(self, rules="both", vex=VEX, seed=1, table=None):
        self.table = table or make_table(rules, characters=[vex, MARA], seed=seed)
        if not table:
            self.table.store.state = replace(
                self.state, settings=replace(self.state.settings, player_faces=True)
            )

    def run(self, seat, *lines):
        return [self.table.run(seat, line).finished() for line in lines][-1]

    def gm(self, *lines):
        return self.run(GM, *lines)

    def alice(self, *lines):
        return self.run(ALICE, *lines)

    def bob(self, *lines):
        return self.run(BOB, *lines)

    def refused(self, seat, line):
        """The refusal's words, once it is known to have changed nothing."""
        before = self.state, self.table.store.last_id
        with pytest.raises(Refusal) as refusal:
            self.run(seat, line)
        assert (self.state, self.table.store.last_id) == before
        return str(refusal.value)

    def attempt(self, seat, line):
        """The reply's words, or the refusal's."""
        try:
            return self.run(seat, line).text
        except Refusal as refusal:
            return str(refusal)

    def exhaust(self, seat, line):
        """Gives the command until it is refused, and counts the times."""
        times = 0
        with suppress(Refusal):
            while self.run(seat, line):
                times += 1
        return times

    @property
    def state(self):
        return self.table.store.state

    @property
    def tokens(self):
        return self.state.tokens.positive, self.state.tokens.negative

    @property
    def vex(self):
        return find(self.state.characters, "Vex")

    @property
    def mara(self):
        return find(self.state.characters, "Mara")

    def card(self, name):
        return find(self.vex.cards, name)

    def tags(self, box):
        """The names of the Tags, anyone's, that have `potential` or are `broken`."""
        refs = [(one, ref) for one in self.state.characters for ref in tag_names(one.cards).values()]
        return {ref.tag for one, ref in refs if getattr(find_tag(one, ref), box)}

    def meters(self, seat=GM):
        return {(meter.name, meter.owner): meter.value for meter in self.table.view(seat).meters}

    def log(self, seat):
        return [entry_line(seen) for seen in history.oldest_first(self.table.store, seat)]


def script(text):
    return [line.strip() for line in text.replace(";", "\n").splitlines() if line.strip()]


ALICE_MOVES = script("""
    roll pool REF+Firearms vs 4 with Smart pistol; roll 2d6+1; roll tags vs 1; roll tags 3 vs 1 # a bare count
    roll tags Quick hands, Old rig vs 1 faces 8 8; roll tags Bites, Tiny, Vault vs 1 faces 1 4 4
    roll tags Bites, Tiny, Reckless vs 2 dare; roll tags Vault, Wall run vs 2 overclock
    roll tags Shortcuts, Never late vs 1 overpowered; roll tags Courier vs 1 helps Heat
    mark all; mark none; mark Bites; nudge 4; nudge 1; nudge 8 down; answer; answer Quick hands, Tiny
    switch Lockwork for Parkour; switch Parkour for Lockwork; evolve Pixel; dismiss Voxel; ally Old Sam
    points energy -1; item Rope; tag remove Rope; tag add Courier Fast; tag reword Fast to Faster
    card add Gambler, Luck, negative Debts; card remove Gambler; card inherit Courier Never lost
    card advance Duct rat upgrade Grease; team start Bites vs 2; team roll; team cancel
    meter Heat +1; meter Heat -1; meter Heat remove; meter Focus +2 for campaign; meter Focus rename Calm
    save Shot pool REF+Firearms vs 4; roll Shot; unsave Shot; say hello; static use Overvolt; rest
    funds -100 noodles; buy Plate Skin; sell Smart pistol; gear add Rope 2; advance Firearms; set REF 5
    set skill Juggling 2; retire; unretire Vex
""")
BOB_MOVES = script("""
    roll tags Steady aim, Big vs 1; roll tags Big, Bad knee vs 1; roll pool 4 vs 3; mark all; answer Big
    team join Big; team leave; team start Big vs 1; team roll dare; meter Heat +2; set PHY 3; nudge 4
""")
GM_MOVES = script("""
    tokens positive +2; tokens negative +1; tokens negative -1; tokens positive =1; scene Docks; scene Roof
    scene end; session start; session end; phase; meter Alarm +1; meter Alarm max 3 for session
    meter Luck +1 on party; clock Dawn 4; meter Dawn +1; excess Style; excess pass; call all tags vs 2
    call Vex pool REF+Firearms vs 4; call Vex tags vs 2 review; call strike Vex Tiny; call add Vex Greedy
    call approve Vex; call cancel; turn add all; turn; turn remove Vex; as Vex mend all; as Vex break Tiny
    as Vex potential on Vault; as Vex card experience Courier +6; as Vex points cool +1; xp all +2
    setting die 6; setting cap on; draw Jobs; roll tags 4 vs 1; awaken Vex the relay; rest all
""")
# These leave some secret behind, or change who is who.
TANGLES = {
    ALICE: script("""
        set name Nyx; set name Vex; runner random; lifepath pick 1; lifepath next; lifepath random
        lifepath finish; play Vex; secret roll tags Bites, Tiny vs 1; blind roll tags Vault vs 1
        secret static use Handshake; notes add a thought; hook add enemy The Boss; whisper bob psst
    """),
    BOB: script("note to self; secret roll tags Big vs 1 faces 1"),
    GM: script("""
        reveal; reveal; npc add Toll Gang; npc reveal Toll Gang; npc hide Toll Gang; npc remove Toll Gang
        npc limit Toll Gang Paid 2; npc tag Toll Gang Loud; npc drop Toll Gang 1
        npc roll Toll Gang Swarm vs 4
        turn add Toll Gang; turn up Mara; meter Scattered +1; meter Heat +1 on Vex hidden; meter Heat open
        pull clock The Tallyman; pull npc The Tallyman; handout write Map north; handout show Map to alice
        handout hide Map; handout remove Map; call Vex tags vs 3 hidden; call all pool REF vs 4 blind
        give Mara alice; give Mara bob; runner remove Mara
    """),
}
OPEN_MOVES = [
    (seat, line)
    for seat, lines in {ALICE: ALICE_MOVES, BOB: BOB_MOVES, GM: GM_MOVES}.items()
    for line in lines
]
ALL_MOVES = OPEN_MOVES + [(seat, line) for seat, lines in TANGLES.items() for line in lines]


def moves(seed, count, among=ALL_MOVES):
    return Random(seed).choices(among, k=count)
