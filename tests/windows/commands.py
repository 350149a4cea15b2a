"""The download itself, and the commands that end by themselves."""

import json
import os
import re
import shutil
import subprocess
import zipfile
from typing import Any

from systems import ODD, SOURCE, Machine, expect, expect_equal, expect_in

PARTS_OF_WINDOWS = {"advapi32", "kernel32", "msvcrt", "mswsock", "ole32", "shell32", "user32", "winmm", "ws2_32"}


def with_slashes(result: Any) -> Any:
    return json.loads(json.dumps(result).replace("\\\\", "/"))


def the_zip_has_one_program_and_its_papers(machine: Machine) -> None:
    download = machine.download
    headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", download / "gentity.exe"], text=True)
    needed = {name.lower() for name in re.findall(r"DLL Name: (\S+)\.dll", headers, re.IGNORECASE)}
    expect("kernel32" in needed and needed <= PARTS_OF_WINDOWS, needed)
    expect_equal(list(download.rglob("*.dll")), [])
    pins = (SOURCE / "packaging/sources.txt").read_text().splitlines()
    libraries = [line.split()[1].removesuffix("-dev") for line in pins if not line.startswith("#")]
    papers = [f"licences/{name}.txt" for name in (*libraries, "mingw-w64", "gcc-runtime", "three", "preact")]
    for name in (*papers, "LICENSE.txt", "README.md", "docs/installing.md", "examples/first.cpp"):
        expect((download / name).stat().st_size > 0, name)


def it_has_every_command_and_converts_no_line_end(machine: Machine) -> None:
    for arguments in (("manual", "man"), ("classes",)):
        expect_equal(machine.windows.run(*arguments).out, machine.linux.run(*arguments).out)


def check_finds_the_same_in_real_maps(machine: Machine) -> None:
    for archive in ("supply.pk3", "GA_El_Kef.pk3"):
        name = machine.real_map(archive)
        wanted = machine.linux.json("check", name, status=(0, 1))["findings"]
        expect(wanted)
        found = machine.windows.json("check", name.replace("/", "\\"), status=(0, 1))["findings"]
        expect_equal(with_slashes(found), with_slashes(wanted))


def check_expands_wildcards_and_names_odd_files(machine: Machine) -> None:
    for name in (f"a {ODD}.script", "b.script"):
        machine.write(name, "game_manager\r\n{\r\n  spawn\r\n  {\r\n    wiat 50\r\n  }\r\n}\r\n")
    printed = machine.windows.run("check", "*.script", status=1).out
    expect_in(f"a {ODD}.script:5", printed)
    expect_in("b.script:5", printed)
    expect_in(f"no {ODD}.bsp: no such", machine.windows.run("check", f"no {ODD}.bsp", status=2).err)


def a_name_in_latin_1_inside_a_map_is_no_obstacle(machine: Machine) -> None:
    source = (machine.download / "assets/demo.map").read_bytes()
    source += b'{\n"classname" "misc_gamemodel"\n"origin" "0 0 64"\n"model" "models/caf\xe9.md3"\n}\n'
    (machine.folder / "loose.map").write_bytes(source)
    with zipfile.ZipFile(machine.folder / "packed.pk3", "w") as archive:
        archive.writestr("maps/packed.map", source)
    for name in ("loose.map", "packed.pk3"):
        arguments = ("run", name, "--seconds", "1")
        expect_equal(machine.windows.json(*arguments)["hash"], machine.linux.json(*arguments)["hash"])


def test_plays_the_examples_and_a_real_map(machine: Machine) -> None:
    examples = machine.windows.json("test", "..\\assets\\tests\\demo.lua", "..\\assets\\tests\\arena.lua")
    expect(examples["passed"] >= 2 and examples["failed"] == 0, examples)
    folder = os.path.dirname(machine.real_map("supply.pk3"))
    shutil.copy(SOURCE / "tests/tools/test/walkthroughs/supply.lua", machine.folder / f"{ODD}.lua")
    real = machine.windows.json("test", f"{ODD}.lua", "--data", folder, "--filter", "escape with the gold")
    expect_equal((real["passed"], real["failed"]), (1, 0))


def explore_wins_a_real_map_and_writes_tests_for_linux(machine: Machine) -> None:
    found = machine.windows.json("explore", machine.real_map("GA_El_Kef.pk3"), "--write-tests", f"wins {ODD}")
    expect(found["complete"] and any(win["on_foot"] for win in found["wins"]), found)
    expect(any((machine.download / "caché").iterdir()), "the graph was not cached")
    played = [name for name in machine.names(f"wins {ODD}") if name.endswith(".rec")]
    expect_equal(machine.linux.json("replay", f"wins {ODD}/{played[0]}")["status"], "verified")


def run_times_its_frames(machine: Machine) -> None:
    played = machine.windows.json("run", machine.real_map("supply.pk3"), "--seconds", "2")
    expect(played["mean_us"] > 0 and played["entities"] > 100, played)


def route_is_the_same(machine: Machine) -> None:
    arguments = ("route", "--from", "spawn", "--to", "gate", "--team", "allies")
    found, wanted = machine.windows.json(*arguments), machine.linux.json(*arguments)
    expect(wanted["found"])
    expect_equal((found["seconds"], found["points"]), (wanted["seconds"], wanted["points"]))


def a_lua_error_is_caught(machine: Machine) -> None:
    mod = machine.write(f"faulty {ODD}.lua", """mod.on("start", function()
  print("caught", pcall(function() table.sort({ 1, 2, 3 }, function() return vec(1, 2, 3) / 0 end) end))
  local missing
  missing.field = 1
end)
mod.on("start", function() while true do end end)
""")
    done = machine.windows.run("run", "--mod", mod, "--seconds", "2", "--events", "-")
    for part in ("caught false", "divided by 0", f"{mod}:4", "attempt to index a nil value", "is a loop endless?"):
        expect_in(part, done.out + done.err)
    broken = machine.write("broken.lua", "\nlocal = 1\n")
    expect_in("broken.lua:2", machine.windows.run("run", "--mod", broken, status=2).err)


def lua_computes_and_prints_the_same_numbers(machine: Machine) -> None:
    machine.write("floor.map", (machine.download / "assets/tests/floor.map").read_text())
    machine.write("numbers.lua", (SOURCE / "tests/windows/numbers.lua").read_text())
    found, wanted = (program.json("test", "numbers.lua")["tests"][0]["printed"]
                     for program in (machine.windows, machine.linux))
    expect(len(wanted) > 20, wanted)
    expect_equal([pair for pair in zip(found, wanted, strict=True) if pair[0] != pair[1]], [])


def an_error_stays_in_the_console_with_its_accents_and_colours(machine: Machine) -> None:
    shown = machine.windows.start_in_terminal("check", "absent é Ж.bsp")
    shown.output.until(r"\[1;31merror:")
    shown.output.until(r"é.{1,4}Ж\.bsp")
    expect_equal(shown.close_window(), 2)


CASES = [
    the_zip_has_one_program_and_its_papers,
    it_has_every_command_and_converts_no_line_end,
    check_finds_the_same_in_real_maps,
    check_expands_wildcards_and_names_odd_files,
    a_name_in_latin_1_inside_a_map_is_no_obstacle,
    test_plays_the_examples_and_a_real_map,
    explore_wins_a_real_map_and_writes_tests_for_linux,
    run_times_its_frames,
    route_is_the_same,
    a_lua_error_is_caught,
    lua_computes_and_prints_the_same_numbers,
    an_error_stays_in_the_console_with_its_accents_and_colours,
]
