"""/casino recap."""

from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import D_, N_, _

COMMAND = D_("Post each week's winners in a channel on Monday, or stop doing so.")
CHANNEL_OPTION = D_("Where to post it. Leave it out to see where it goes now, or to turn it off.")
TITLE = N_("Weekly recap")
IN_BRIEF = N_("The best players of the week, each Monday.")
_ABOUT = N_(
    "It has the week's winners, the biggest win, the best accuracy and the next tournament. "
    "A week in which nobody played gets none."
)


def off() -> layout.Screen:
    here = layout.button(_("Post it in this channel"), Id("recap", "here"))
    return layout.screen(_box(_("The weekly recap is off.")), layout.row(here))


def on(channel_id: int, due: int, obstacle: str | None) -> layout.Screen:
    next_one = _("The next one is due on {when}.", when=text.timestamp(due, "f"))
    said = f"{_posted_in(channel_id)} {next_one}"
    return layout.screen(
        _box(said, f"❌ {obstacle}" if obstacle else ""),
        layout.row(layout.button(_("Turn it off"), Id("recap", "off"))),
    )


def checked(channel_id: int, obstacle: str | None) -> str:
    """Its line in /casino check."""
    if obstacle:
        return "❌ " + _("The weekly recap cannot be posted.") + f" {obstacle}"
    return f"✅ {_posted_in(channel_id)}"


def _posted_in(channel_id: int) -> str:
    return _("The weekly recap is posted in {channel}.", channel=text.channel(channel_id))


def _box(*said: str) -> layout.Component:
    return layout.box(f"### {TITLE()}", *said, f"-# {_ABOUT()}")
