"""An event on a real server, worked through its HTTP routes."""

import json
from urllib.request import urlopen

from tests.net.club import Client

WON_BY_SECOND = "a1 c3 a2/b2 c2/b1 a1/c3 c1/a2"
"""A whole game on three by three."""


def ask(link, route, **fields):
    with urlopen(f"{link}/{route}", None if route == "state" else json.dumps(fields).encode()) as r:
        return json.load(r)


async def post(club, address, headers=None, **fields):
    async with club.session.post(address, json=fields, headers=headers) as response:
        return response.status, await response.json()


class Evening:
    def __init__(self, club, links):
        self.club, self.players = club, {}
        self.organiser, self.join, self.watch = links["organiser"], links["join"], links["watch"]

    @classmethod
    async def new(cls, club, names="", **fields):
        order = {"name": "Tuesday", "system": "swiss", "rounds": 3, "size": 3} | fields
        status, links = await post(club, f"{club.address}/events", **order)
        assert status == 201, links
        evening = cls(club, links)
        for name in names:
            await evening.enter(name)
        return evening

    async def enter(self, name):
        status, answer = await post(self.club, f"{self.join}/players", name=name)
        assert status == 201, answer
        self.players[name] = answer["link"]

    async def order(self, route, **fields):
        """Do something as the organiser, and return the answer."""
        status, answer = await post(self.club, f"{self.organiser}/{route}", **fields)
        assert status in (200, 201), answer
        return answer

    async def refused(self, route, **fields):
        status, answer = await post(self.club, f"{self.organiser}/{route}", **fields)
        return status, answer["error"]

    async def state(self, link=None):
        return await (await self.club.get(f"{link or self.watch}/state")).json()

    async def points(self):
        return {line["name"]: line["points"] for line in (await self.state())["standings"]}

    async def start(self):
        """Start a round, and return its games."""
        number = (await self.order("rounds"))["round"]
        return [game for game in (await self.state())["games"] if game["round"] == number]

    async def seats(self, game):
        links = {s: (await self.state(self.players[game[s]]))["seat"] for s in ("first", "second")}
        return await self.club.seat(links)

    async def follow(self, link):
        self.club.clients.append(client := Client(await self.club.session.ws_connect(f"{link}/ws")))
        return client
