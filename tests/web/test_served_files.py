"""scripts/check-install runs this on an installed wheel too."""

import aiohttp

from hogwarts_mud.settings.config import HOME

PACKAGE = HOME / "hogwarts_mud"


async def test_the_page_and_every_script_style_and_board_are_served(server):
    async with aiohttp.ClientSession(server.site, raise_for_status=True) as http:
        page = await (await http.get("/")).text()
        async with http.ws_connect("/ws?page") as socket:
            welcome = await socket.receive_json()
        static = f"/static/{welcome['version']}"
        assert f'src="{static}/web/static/main.js"' in page
        boards = {game["board"]["module"] for game in welcome["games"]}
        assert boards == {
            f"{static}/games/{key}/web/board.js" for key in ("mystery", "trivia", "quiz", "case")
        }
        for path in [*PACKAGE.glob("web/static/*"), *PACKAGE.glob("games/*/web/*")]:
            if path.suffix in (".js", ".css", ".svg"):
                served = await http.get(f"{static}/{path.relative_to(PACKAGE).as_posix()}")
                assert await served.read() == path.read_bytes()
