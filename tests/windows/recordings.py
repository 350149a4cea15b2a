"""Recordings and saves cross between the systems."""

import json
import random
import shutil

from systems import ODD, OPENARENA, Machine, Program, expect, expect_equal

SECONDS = 20

# Feeds Lua's arithmetic, and numbers as text, into the level's state.
WOBBLE = """mod.on("start", function()
  state.phase = 0.1
  level.after(100, "wobble")
end)
mod.timer("wobble", function()
  level.after(100, "wobble")
  state.phase = math.atan(state.phase, 0.3) + math.exp(math.sin(state.phase)) ^ 1.1 + math.log(level.now() + 2)
  state.text = tostring(state.phase)
  for _, player in ipairs(level.players()) do
    player.velocity = player.velocity + vec(math.cos(state.phase), math.tan(state.phase) % 1, 0) * 40
  end
  print("wobbled")
end)
"""


def fight(joins: list[dict[str, object]], weapons: list[str]) -> str:
    """An input script in which the players run, turn and shoot at random."""
    chance = random.Random(1)
    lines = [{"t": 1000, "client": client, "name": f"Joueur {client}", **join} for client, join in enumerate(joins)]
    for time in range(1200, SECONDS * 1000, 200):
        for client in range(len(joins)):
            keys: dict[str, object] = {
                "forward": chance.choice((127, 127, -127)), "right": chance.choice((-127, 0, 127)),
                "up": chance.choice((0, 0, 127)), "yaw": chance.uniform(0, 360), "pitch": chance.uniform(-30, 30),
                "buttons": chance.choice((0, 1, 1))}
            held = {"weapon": weapons[client]} if weapons else {}
            lines.append({"t": time, "client": client, "cmd": {**keys, **held}})
    return "".join(json.dumps(line) + "\r\n" for line in lines)


def cross_both_ways(machine: Machine, arguments: list[str], data: str | None = None) -> None:
    def data_for(program: Program) -> list[str]:
        return ["--data", program.path(data)] if data else []

    hashes = set()
    (machine.folder / "kept").mkdir()
    for maker, reader, name in ((machine.windows, machine.linux, "windows"), (machine.linux, machine.windows, "linux")):
        recording, save = f"kept/{name} {ODD}.rec", f"kept/{name}.sav"
        made = maker.json("run", *arguments, *data_for(maker), "--seconds", str(SECONDS), "--hash-every", "1",
                          "--record", recording, "--save", save, "--events", f"{name}.jsonl")
        # The recording's own path has to lead to the map.
        replayed = reader.json("replay", recording, *data_for(reader))
        expect_equal((replayed["status"], replayed["hash"]), ("verified", made["hash"]))
        expect("--mod" not in arguments or machine.read(f"{name}.jsonl").count(b"wobbled") > 100, "the mod has failed")
        expect(replayed["frames"] >= SECONDS * 19 and replayed["events"] > 100, replayed)
        resumed = reader.json("run", "--resume", save, "--seconds", "1", *data_for(reader))
        hashes.add((made["hash"], resumed["hash"]))
    expect_equal(len(hashes), 1)
    expect(machine.read("windows.jsonl") == machine.read("linux.jsonl"), "the event logs differ")


def arena_fight(machine: Machine) -> list[str]:
    weapons = ["rocket", "shotgun", "grenade", "machinegun"]
    script = fight([{"give": {weapon: -1}} for weapon in weapons], weapons)
    return ["oa_dm1", "--inputs", machine.write("fight.jsonl", script)]


def et_fight(machine: Machine, archive: str) -> list[str]:
    joins: list[dict[str, object]] = [{"team": team, "class": role}
                                      for team in ("axis", "allies") for role in ("medic", "soldier")]
    return [machine.real_map(archive), "--inputs", machine.write("fight.jsonl", fight(joins, []))]


def with_mods(machine: Machine, example: str) -> list[str]:
    shutil.copy(machine.download / "assets/mods" / example, machine.folder)
    return ["--mod", example, "--mod", machine.write(f"wobble {ODD}.lua", WOBBLE)]


def an_openarena_recording_verifies_both_ways(machine: Machine) -> None:
    cross_both_ways(machine, arena_fight(machine), OPENARENA)


def an_openarena_recording_with_mods_verifies_both_ways(machine: Machine) -> None:
    cross_both_ways(machine, arena_fight(machine) + with_mods(machine, "homing.lua"), OPENARENA)


def an_et_recording_verifies_both_ways(machine: Machine) -> None:
    cross_both_ways(machine, [*et_fight(machine, "erdenberg_t2.pk3"), "--edition", "2.60"])


def an_et_recording_with_mods_verifies_both_ways(machine: Machine) -> None:
    cross_both_ways(machine, et_fight(machine, "supply.pk3") + with_mods(machine, "double_jump.lua"))


def a_recording_passes_through_standard_input(machine: Machine) -> None:
    made = machine.linux.json("run", "--record", "round.rec")
    replayed = json.loads(machine.windows.run("replay", "-", "--json", given=machine.read("round.rec")).out)
    expect_equal((replayed["status"], replayed["hash"]), ("verified", made["hash"]))


CASES = [
    an_openarena_recording_verifies_both_ways,
    an_openarena_recording_with_mods_verifies_both_ways,
    an_et_recording_verifies_both_ways,
    an_et_recording_with_mods_verifies_both_ways,
    a_recording_passes_through_standard_input,
]
