"""What a reset, a break or a deletion does to a duel, for its confirmation."""

from bot.ui.language import N_

TO_A_RESET = N_("**The stakes of duels in play are taken too**, and those go on for honour.")
TO_A_BREAK = N_("**Your duel plays on without you**: you bet the minimum and stand.")
TO_A_DELETION = N_("**You lose the duel that you are playing**, and any stake in it.")
