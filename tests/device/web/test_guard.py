import re
import socket

import aiohttp
import pytest

from dicewise.device.ports import Pressed
from dicewise.device.web.guard import box_name
from dicewise.device.web.server import serve_pages
from dicewise.device.web.site import STATIC
from dicewise.game.errors import BadInput
from dicewise.game.keys import Key
from tests.device.web.conftest import view


def test_only_this_machine_is_served_until_the_network_is_switched_on(serve, monkeypatch):
    bound, create_server = [], socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda address: bound.append(address[0]) or create_server(address))
    menu = {entry.label: entry for entry in serve().pages.menu}
    assert bound == ["127.0.0.1"]
    for label, key in [("JOIN", Key.BACK), ("JOIN", Key.OK), ("PAIR", Key.OK), ("NETWORK", Key.OK)]:
        menu[label].open(0).handle(Pressed(key, 0))
    assert bound == ["127.0.0.1", "0.0.0.0", "127.0.0.1"]


def test_a_busy_port_is_named_or_left_for_another(site):
    port = site.pages.port
    with pytest.raises(BadInput, match=f"port {port}: another program"), serve_pages(print, float, port=port):
        pass
    with serve_pages(print, float, port=port, or_any_port=True) as pages:
        assert pages.port != port
        assert pages.alive()
    assert not pages.alive()
    pages.show(view())  # The loop may still have a last view to show.


@pytest.mark.parametrize("network", [False, True])
async def test_only_the_boxs_own_names_are_answered(serve, network):
    site = serve(network=network)
    ours = {"localhost": True, "LOCALHOST:8000": True, "127.0.0.1:1": True, "[::1]:80": True, box_name(): network}
    others = ["other.example", "localhost.other.example", "127.0.0.1.other.example", "localhost@other.example", ":80"]
    async with site.browser() as browser:
        for host, answered in (ours | dict.fromkeys(others, False)).items():
            reply = await browser.get("/scoreboard", headers={"Host": host})
            assert reply.status == (200 if answered else 403), host


async def test_other_sites_can_neither_roll_nor_press_nor_watch(site):
    site.pages.show(view(roll={"dice": ["d6"], "colours": [], "fresh": True}))
    async with site.browser() as browser:
        for origin in ["http://other.example", "null", "http://127.0.0.1:1", "https://127.0.0.1", ""]:
            for path in ["/roll", "/photo", "/pair"]:
                assert (await browser.post(path, headers={"Origin": origin})).status == 403
            for path in ["/live/table", "/live/scoreboard"]:
                with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                    await browser.ws_connect(path, headers={"Origin": origin})
        assert not site.eyes.shown
        assert (await browser.post("/roll", headers={"Origin": site.pages.url.rstrip("/")})).status == 204


async def test_other_sites_may_link_to_a_page_but_not_embed_anything(site):
    async with site.browser() as browser:
        for use, status in {"document": 200, "iframe": 403, "image": 403, "script": 403}.items():
            reply = await browser.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": use})
            assert reply.status == status
            assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
            assert reply.headers["Cache-Control"] == "no-store"


async def test_only_the_static_files_are_served(site):
    async with site.browser() as browser:
        assert (await browser.get("/static/table.js")).content_type == "text/javascript"
        assert (await browser.get("/live/table")).status == 400
        for path in ["/static/..%2Fserver.py", "/static/", "/static/missing.js", "/server.py"]:
            assert (await browser.get(path)).status == 404


def test_pages_name_no_other_site_and_never_turn_text_into_markup():
    for path in STATIC.rglob("*"):
        if path.suffix in {".html", ".css", ".js"}:
            text = path.read_text(encoding="utf-8").replace("http://www.w3.org/2000/svg", "")
            assert not re.search(r"https?://|innerHTML|outerHTML|insertAdjacentHTML|document\.write", text), path.name


# What Safari 15.0 lacks, of the things that a page like these might reach for.
AFTER_SAFARI_15 = re.compile(
    r"<dialog|showModal|:has\(|color-mix|\d[dsl]v[hw]\b|@container|@layer|\bcontain:|\bsafe center|subgrid|text-wrap"
    r"|Object\.(hasOwn|groupBy)|\.(at|findLast|findLastIndex|toSorted|toReversed|toSpliced)\(|structuredClone"
    r"|randomUUID|requestSubmit|AbortSignal\.timeout|\(\?<[=!]|\bstatic \{"
)


def test_pages_use_nothing_that_is_known_to_be_newer_than_safari_15():
    sources = [path for path in STATIC.rglob("*") if path.suffix in {".html", ".css", ".js"}]
    code = {path.name: re.sub(r"(?m)^\s*//.*", "", path.read_text(encoding="utf-8")) for path in sources}
    assert {name: found[0] for name, text in code.items() if (found := AFTER_SAFARI_15.search(text))} == {}


async def test_the_policy_names_the_live_line_since_safari_15_does_not_count_it_as_self(site):
    async with site.browser() as browser:
        policy = (await browser.get("/")).headers["Content-Security-Policy"]
    assert policy.endswith(f"connect-src 'self' ws://127.0.0.1:{site.pages.port}")
