"""/casino recap."""

from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id

COMMAND = "Post each week's winners in a channel on Monday, or stop doing so."
CHANNEL_OPTION = "Where to post it. Leave it out to see where it goes now, or to turn it off."
_TITLE = "### Weekly recap"
_ABOUT = (
    "-# It has the week's winners, the biggest win, the best accuracy and the next tournament. "
    "A week in which nobody played gets none."
)


def off() -> layout.Screen:
    here = layout.button("Post it in this channel", Id("recap", "here"))
    return layout.screen(layout.box(_TITLE, "The weekly recap is off.", _ABOUT), layout.row(here))


def on(channel_id: int, due: int, obstacle: str | None) -> layout.Screen:
    said = (
        f"The weekly recap is posted in <#{channel_id}>. "
        f"The next one is due on {text.timestamp(due, 'f')}."
    )
    return layout.screen(
        layout.box(_TITLE, said, f"❌ {obstacle}" if obstacle else "", _ABOUT),
        layout.row(layout.button("Turn it off", Id("recap", "off"))),
    )


def checked(channel_id: int, obstacle: str | None) -> str:
    """Its line in /casino check."""
    if obstacle:
        return f"❌ The weekly recap cannot be posted. {obstacle}"
    return f"✅ The weekly recap is posted in <#{channel_id}>."
