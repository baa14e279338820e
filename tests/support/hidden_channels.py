"""Discord hides from a bot each channel that it cannot view. SimCord does not, so this does."""

from discord import Permissions

_VIEW = Permissions(view_channel=True).value
_OBFUSCATED = 1 << 17


def hidden(channel, guild_id):
    """What a bot is sent in place of a channel's payload. One overwrite stands in for them all."""
    denied = {"id": str(guild_id), "type": 0, "allow": "0", "deny": str(_VIEW)}
    return channel | {
        "name": "___hidden___",
        "topic": None,
        "flags": _OBFUSCATED,
        "permission_overwrites": [denied],
    }


def hide_channels(backend):
    """From now on, SimCord's gateway hides them, and tells of each that is hidden or shown anew."""
    unseen = set()

    def sees(channel_id):
        guild_id = backend.channels[channel_id].guild_id
        return bool(backend.compute_permissions(guild_id, backend.bot_user.id, channel_id) & _VIEW)

    def hear(event, payload):
        if event in ("CHANNEL_CREATE", "CHANNEL_UPDATE", "GUILD_CREATE"):
            for channel in payload.get("channels", [payload]):
                unseen.discard(channel_id := int(channel["id"]))
                if "guild_id" in channel and not sees(channel_id):
                    unseen.add(channel_id)
                    channel.update(hidden(channel, channel["guild_id"]))

    def follow(event, payload):
        if event in ("GUILD_ROLE_UPDATE", "GUILD_ROLE_DELETE", "GUILD_MEMBER_UPDATE"):
            for channel_id in backend.get_guild(int(payload["guild_id"])).channel_ids:
                if sees(channel_id) == (channel_id in unseen):
                    backend.announce_channel_update(channel_id)

    backend.subscribers.insert(0, hear)  # before the bot's gateway does
    backend.subscribers.append(follow)
