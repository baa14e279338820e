"""The floor: a bare discord.py bot with no game and no disk. ``clicks`` runs it."""

import os
from typing import Any

import discord
import yarl
from discord import ui

_LINES = (
    "**Dealer** `K♠` `7♥` 17\n**A player** `10♦` `9♣` 19 · **wins +5**\n-# Bet 5 · Balance 1,005",
    "**Bet 5 to 10,000, and press Deal.**\n-# **A player** bets 5 on Deal.",
    "-# Next commitment: " + "0" * 64,
)


def table() -> ui.LayoutView:
    """As large as one of Upcard's while a round is in play, which is its smaller kind."""

    def row(*labels: str) -> ui.ActionRow[Any]:
        return ui.ActionRow(*(ui.Button(label=a, custom_id=f"u1:{a}:{0:016}:0") for a in labels))

    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*map(ui.TextDisplay, _LINES), ui.Separator()))
    view.add_item(row("Hit", "Stand", "Double", "Split"))
    view.add_item(row("Surrender", "Hint", "Join"))
    view.stop()
    return view


class Floor(discord.AutoShardedClient):
    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.message:
            await interaction.response.edit_message(view=table())
        else:
            await interaction.response.send_message(view=table())


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["UPCARD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["UPCARD_GATEWAY_URL"])
    intents = discord.Intents(guilds=True, guild_messages=True)
    floor = Floor(intents=intents, shard_count=1, max_messages=None)
    floor.run(os.environ["DISCORD_TOKEN"], log_handler=None)
