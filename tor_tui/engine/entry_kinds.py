"""Every kind of journal entry, with how much of it the readers of an export may see.

A kind that is not declared here is withheld, and `Context.tell` logs it as a fault. Keep a kind
that is no longer written, since older campaigns hold it. The journal's files mark private lines,
so moving a kind from one list to another changes those files too.
"""

from typing import Literal

Readers = Literal["all", "first line", "none"]

# The player's asides and reminders, and suggested names and lists of who is here, which may name
# someone whom the story has never met.
_PRIVATE = "note present proposal reminder"
# The second line is a note of the player's, or a secret.
_PRIVATE_DETAIL = "person place secret"
_PUBLIC = """
    abandoned advance advancement adventure alarm ally ally_roll alone area attempt author
    backlash blessing blow boon cached called_shot chapter choice clue companion companion_roll
    condition conditions council council_end courage cured curse damage danger deed dice dying
    encounter endeavour endeavour_end endurance episode escaped exchange experience eye fallen
    fate fatigue fear feature fell_ability fellowship_points fetched fight fight_end find flag
    focus foe_attack foe_beaten foe_down foe_out foe_power foe_protection foe_reminder foe_roll
    foes fortune fumble gear gift ground growth guard guessed hate hazard hit hoard hope hound
    hunt hunted hurt ill_fortune import injury introduction item journey journey_event keepsake
    knockback left lesson living lonelog lore madness map memory mended milestone miserable
    morale move moved named news opening parting passed_over peril ploy poison prompt prose
    purchase quest rank reserve returned revelation revelation_due reward risk roll round rule
    saved scar scene scene_end scheme season seized set shadow sheet site site_left sitting song
    spared special special_damage spent stance standing stranger summary table task telling
    thread time tongue treasure treated undertaking virtue voided waypoint weary woe wound woven
    writing_prompt yule
"""
_NO_LONGER_WRITTEN = "stage"

READERS: dict[str, Readers] = {
    **dict.fromkeys(f"{_PUBLIC} {_NO_LONGER_WRITTEN}".split(), "all"),
    **dict.fromkeys(_PRIVATE_DETAIL.split(), "first line"),
    **dict.fromkeys(_PRIVATE.split(), "none"),
}
