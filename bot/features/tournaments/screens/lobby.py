"""What the lobby and /casino setup say about tournaments."""

from bot.ui.language import N_

RUNNING = N_("A tournament is on until {when}.")
COMING = N_("The next tournament starts on {when}.")
BUTTON = N_("Tournament")
WEEKLY = N_("Weekly tournament")
IN_BRIEF = N_("A new one is free, lasts a day, and starts now.")
