"""What this feature adds to the others."""

from bot.features.plugins import Plugin
from bot.features.privacy import service
from bot.store.db.shard_requests import Request

PLUGIN = Plugin(requests={Request.FORGET: service.carry_out})
