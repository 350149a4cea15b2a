"""The commands that listen, on loopback: view and serve."""

import json
import os
import signal
import termios
import urllib.request
import zipfile
from typing import Any

from files import INTERRUPTED
from systems import ODD, OPENARENA, TIMEOUT, Machine, Running, expect, expect_equal, expect_in, wait_for


def fetch(url: str, body: object = None) -> bytes:
    request = urllib.request.Request(url, None if body is None else json.dumps(body).encode(),
                                     {"Content-Type": "application/json"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=TIMEOUT) as reply:
        return bytes(reply.read())


def ask(url: str, route: str, body: object = None) -> Any:
    return json.loads(fetch(f"{url}api/{route}", body))


def view_serves_a_real_map_and_records_at_ctrl_c(machine: Machine) -> None:
    name = machine.real_map("supply.pk3")
    viewer = machine.windows.start("view", name, "--port", "0", "--paused", "--record", f"{ODD}.rec")
    url, port = viewer.output.until(r"(http://127\.0\.0\.1:(\d+)/)").groups()
    expect_in("<script", fetch(url).decode())
    expect_equal(ask(url, "status")["map"], "supply")
    expect(len(fetch(url + "api/geometry")) > 100_000)
    ask(url, "seek", {"t": 3000})
    wait_for(lambda: int(ask(url, "status")["t"]) == 3000, "the seek")
    shown = ask(url, "hash")["hash"]
    expect_in("it is in use", machine.windows.run("view", "--port", port, status=2).err)
    viewer.process.send_signal(signal.SIGINT)
    expect_equal(viewer.status(), INTERRUPTED)
    replayed = machine.linux.json("replay", f"{ODD}.rec")
    expect_equal((replayed["status"], replayed["hash"]), ("verified", shown))


def a_dropped_map_finds_steams_game_and_opens_the_browser(machine: Machine) -> None:
    game = machine.folder / "Steam/steamapps/common/Wolfenstein Enemy Territory/etmain"
    game.mkdir(parents=True)
    with zipfile.ZipFile(game / "pak0.pk3", "w") as archive:
        archive.writestr("scripts/common.shader", "")
    machine.wine("reg", "add", r"HKCU\Software\Valve\Steam", "/f", "/v", "SteamPath", "/d", f"Z:{machine.folder}/Steam")
    # Wine starts this in place of a browser.
    browser = machine.download.parent / "browser"
    browser.write_text('#!/bin/sh\nprintf %s "$1" >"$0.tmp" && mv "$0.tmp" "$0.url"\n')
    browser.chmod(0o755)
    machine.wine("reg", "add", r"HKCU\Software\Wine\WineBrowser", "/f", "/v", "Browsers", "/d", str(browser))

    opened = machine.windows.start(machine.windows.path(machine.folder / machine.real_map("GA_El_Kef.pk3")))
    url = opened.output.until(r"http://127\.0\.0\.1:\d+/").group()
    expect_in(f"Using Enemy Territory in {machine.windows.path(game)}", opened.output.text)
    wait_for(browser.with_suffix(".url").exists, "the browser")
    expect_in(url, browser.with_suffix(".url").read_text())
    expect_equal(ask(url, "status")["map"], "ga_el_kef")


def view_reloads_a_saved_script(machine: Machine) -> None:
    script = (machine.download / "assets/demo.script").read_text()
    name = machine.write(f"{ODD}.script", script + "// one\n")
    viewer = machine.windows.start("view", "--script", name, "--port", "0", "--paused")
    url = viewer.output.until(r"http://127\.0\.0\.1:\d+/").group()
    # Of one size, and likely within one second.
    for word in ("two", "six"):
        machine.write(name, f"{script}// {word}\n")
        wait_for(lambda: f"// {word}" in ask(url, "script")["source"], "the reload")


def start_server(machine: Machine, *arguments: str, in_terminal: bool = False) -> tuple[Running, str]:
    start = machine.windows.start_in_terminal if in_terminal else machine.windows.start
    (machine.folder / f"home {ODD}").mkdir()
    server = start("serve", *arguments, "--port", "0", "--home", f"home {ODD}", "--record", "match.rec")
    return server, server.output.until(r"Serving.+127\.0\.0\.1:(\d+)\D").group(1)


def play_from_both_systems(machine: Machine, port: str, *arguments: str) -> None:
    for program in (machine.windows, machine.linux):
        played = program.json("load", "--port", port, "--clients", "4", "--seconds", "3", *arguments)
        expect_equal((played["playing"], played["dropped"]), (4, 0))
        expect(played["snapshots_per_second"] > 0, played)


def expect_match_to_verify(machine: Machine, *arguments: str) -> None:
    replayed = machine.linux.json("replay", "match.rec", *arguments)
    expect_equal((replayed["status"], replayed["cut_off"]), ("verified", False))


def load_clients_play_openarena_on_serve(machine: Machine) -> None:
    data = ("--data", machine.windows.path(OPENARENA))
    server, port = start_server(machine, "oa_dm1", *data, "--mod", "..\\assets\\mods\\instagib.lua", "--metrics", "0")
    play_from_both_systems(machine, port)
    expect_equal(fetch(server.output.until(r"http://\S+/health").group()), b"ok\n")
    expect_in("cannot listen", machine.windows.run("serve", "oa_dm1", *data, "--port", port, status=2).err)
    server.type("echo typed at the console")
    server.output.until("typed at the console\n")
    server.type("quit")
    expect_equal(server.status(), 0)
    log = next((machine.folder / f"home {ODD}").rglob("games.log")).read_bytes()
    expect(log.count(b"ClientBegin") >= 8 and b"ShutdownGame" in log and b"\r" not in log, log[-2000:])
    expect_match_to_verify(machine)


def load_clients_play_et_on_serve(machine: Machine) -> None:
    server, port = start_server(machine, machine.real_map("supply.pk3"))
    play_from_both_systems(machine, port, "--game", "et")
    server.process.send_signal(signal.SIGINT)
    expect_equal(server.status(), 0)
    expect_match_to_verify(machine)


def serve_reads_its_console_and_stops_at_ctrl_c(machine: Machine) -> None:
    server, _ = start_server(machine, "oa_dm1", "--data", machine.windows.path(OPENARENA), in_terminal=True)
    # Until Wine has taken the terminal over, Enter would reach it as another key.
    wait_for(lambda: not termios.tcgetattr(server.output.descriptor)[0] & termios.ICRNL, "the console")
    os.write(server.output.descriptor, 'exec "caféЖ"\r'.encode())
    server.output.until(r"caféЖ\.cfg")
    os.write(server.output.descriptor, b"\x03")
    expect_equal(server.close_window(), 0)
    expect_match_to_verify(machine)


CASES = [
    view_serves_a_real_map_and_records_at_ctrl_c,
    a_dropped_map_finds_steams_game_and_opens_the_browser,
    view_reloads_a_saved_script,
    load_clients_play_openarena_on_serve,
    load_clients_play_et_on_serve,
    serve_reads_its_console_and_stops_at_ctrl_c,
]
