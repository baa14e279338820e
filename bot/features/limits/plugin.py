"""What this feature adds to the others."""

from bot.features.limits import service
from bot.features.plugins import Plugin
from bot.store.db.shard_requests import Request

PLUGIN = Plugin(requests={Request.WITHDRAW: service.carry_out_break})
