"""Sends one vote with aiovotifier: vote.py v1|v2 PORT SECRET SITE PLAYER. Prints the answer of v2."""

import asyncio
import json
import sys

from aiovotifier import VotifierClient


async def main(protocol: str, port: str, secret: str, site: str, player: str) -> None:
    client = VotifierClient("127.0.0.1", int(port), site, secret)
    if protocol == "v1":
        await client.vote(player)
    else:
        print(json.dumps(await client.nu_vote(player)))


asyncio.run(main(*sys.argv[1:]))
