"""Rounds' results put straight into the tallies, for tests that need more than is worth playing."""

from bot.store.chips import wallets
from bot.store.play import tallies
from bot.store.play.tallies import Period, Result
from tests.support.calendar import today


def count(connection, guild, who, nets, bet=100):
    """Count one round for each net. Amounts are chips."""
    wallets.welcome(connection, guild, wallets.Member(who.id, who.name))
    epochs = {period: tallies.epoch(connection, guild, period) for period in Period}
    batch = tallies.TallyBatch(connection, [(guild.id, who.id)])
    for net in nets:
        batch.add(guild.id, epochs, Result(who.id, bet * 100, round(net * 100), bet=bet * 100))
    batch.write_results(connection, ())


async def played(room, who, nets, bet=100):
    await room.database.write(count, today(room), who, nets, bet)
