"""What the lobby and /casino setup say about tournaments."""

from bot.ui.language import N_

RUNNING = N_("A tournament is on until {when}.")
COMING = N_("The next tournament starts on {when}.")
BUTTON = N_("Tournament")
WEEKLY = N_("Weekly tournament")
IN_BRIEF = N_("Free, for 24 hours each week. The first starts now.")
