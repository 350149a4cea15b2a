"""Files are written whole or not at all, and are locked while they are in use."""

import gzip
import os
import signal

from systems import ODD, Machine, Running, expect, expect_equal, expect_in, wait_for

FULL = "cannot be written: No space left"
# Unix keeps the last byte of Windows' STATUS_CONTROL_C_EXIT.
INTERRUPTED = 0x3A
# Enough to write for minutes.
ENDLESS = ("run", "--json", "--seconds", "86400", "--frame-ms", "1", "--no-sleep")

COUNTER = """mod.on("start", function()
  storage.set("runs", (storage.get("runs") or 0) + 1)
  print("run number " .. storage.get("runs"))
end)
"""


def start_writing(machine: Machine, option: str, name: str, in_terminal: bool = False) -> Running:
    """Returns once a draft, or a recording that has taken the place of an earlier one, is on the disk."""
    before = machine.names()
    start = machine.windows.start_in_terminal if in_terminal else machine.windows.start
    running = start(*ENDLESS, option, name)
    if option == "--record":
        wait_for(lambda: f"{name}.earlier" in machine.names() and name in machine.names(), "the recording")
        began = len(machine.read(name))
        wait_for(lambda: len(machine.read(name)) > began, "the recording's first second")
    else:
        wait_for(lambda: machine.names() != before, "the draft")
    return running


def an_output_replaces_its_earlier_self(machine: Machine) -> None:
    for option, name in (("--events", f"{ODD}.jsonl.gz"), ("--save", "level.sav"), ("--record", "round.rec")):
        machine.windows.json("run", "--seconds", "1", option, name)
        earlier = machine.read(name)
        machine.windows.json("run", "--seconds", "3", option, name)
        expect(machine.read(name) != earlier, name)
    expect_equal(machine.names(), sorted([f"{ODD}.jsonl.gz", "level.sav", "round.rec"]))
    piped = machine.windows.run("run", "--seconds", "3", "--quiet", "--events", "-").out
    expect_equal(gzip.decompress(machine.read(f"{ODD}.jsonl.gz")).decode(), piped)


def an_output_replaces_no_input_under_another_spelling(machine: Machine) -> None:
    machine.windows.json("run", "--seconds", "1", "--save", "level.sav")
    kept = machine.read("level.sav")
    expect_in("named twice", machine.windows.run("run", "--resume", "level.sav", "--events", ".\\LEVEL.SAV",
                                                 status=2).err)
    expect(machine.read("level.sav") == kept)
    machine.windows.json("run", "--seconds", "1", "--events", "NUL")
    expect_in("cannot be written", machine.windows.run("classes", "--out", "what|not.txt", status=2).err)
    expect_equal(machine.names(), ["level.sav"])


def a_full_disk_leaves_the_earlier_file(machine: Machine) -> None:
    writers = [("run", "--json", "--seconds", "5", "--frames"), ("run", "--json", "--seconds", "5", "--events"),
               ("run", "--json", "--seconds", "5", "--save"), ("classes", "--out"), ("graph", "--all", "--out")]
    for number, writer in enumerate(writers):
        disk = f"disk{number}"
        machine.small_disk(disk, 4096)
        machine.windows.run(*writer, f"{disk}\\out")
        earlier = machine.read(f"{disk}/out")
        # A large file gets room for its start.
        machine.fill_disk(disk, 4 if len(earlier) > 8192 else 0)
        expect_in(FULL, machine.windows.run(*writer, f"{disk}\\out", status=2).err)
        expect(machine.read(f"{disk}/out") == earlier, writer)
        expect_equal(machine.names(disk), ["filler", "out"])


def a_full_disk_leaves_the_earlier_recording_and_a_partial_one(machine: Machine) -> None:
    machine.small_disk("disk", 1024)
    machine.windows.json("run", "--seconds", "2", "--record", "disk\\round.rec")
    earlier = machine.read("disk/round.rec")
    machine.fill_disk("disk", 32)
    expect_in(FULL, machine.windows.run("run", "--json", "--seconds", "3000", "--record", "disk\\round.rec",
                                        status=2).err)
    expect(machine.read("disk/round.rec") == earlier)
    expect_equal(machine.names("disk"), ["filler", "round.rec", "round.rec.partial"])
    partial = machine.linux.json("replay", "disk/round.rec.partial")
    expect_equal((partial["status"], partial["cut_off"]), ("verified", True))


def a_kill_leaves_the_earlier_file(machine: Machine) -> None:
    for option, name, kept_as in (("--frames", "frames", "frames"), ("--record", "round.rec", "round.rec.earlier")):
        machine.windows.json("run", "--seconds", "1", option, name)
        earlier = machine.read(name)
        running = start_writing(machine, option, name)
        running.process.kill()
        expect_equal(running.status(), -signal.SIGKILL)
        expect(machine.read(kept_as) == earlier, name)
    expect_equal(machine.windows.json("replay", "round.rec", "--to", "1")["status"], "verified")


def ctrl_c_leaves_the_earlier_file_and_no_draft(machine: Machine) -> None:
    machine.windows.json("run", "--seconds", "1", "--frames", "frames")
    earlier = machine.read("frames")
    running = start_writing(machine, "--frames", "frames", in_terminal=True)
    os.write(running.output.descriptor, b"\x03")
    expect_equal(running.status(), INTERRUPTED)
    expect(machine.read("frames") == earlier)
    expect_equal(machine.names(), ["frames"])


def a_recording_is_locked_and_readable_while_it_grows(machine: Machine) -> None:
    machine.windows.json("run", "--seconds", "1", "--record", "round.rec")
    running = start_writing(machine, "--record", "round.rec")
    expect_in("is being recorded", machine.windows.run("run", "--record", "round.rec", status=2).err)
    expect_equal(machine.windows.json("replay", "round.rec", "--to", "1")["status"], "verified")
    running.process.send_signal(signal.SIGINT)
    expect_equal(running.status(), INTERRUPTED)
    expect_equal(machine.names(), ["round.rec"])
    expect_equal(machine.linux.json("replay", "round.rec", "--to", "1")["cut_off"], False)


def storage_is_kept_locked_and_read_by_linux(machine: Machine) -> None:
    stored = ("--mod", machine.write("counter.lua", COUNTER), "--storage", f"{ODD}.db")
    for number, program in enumerate((machine.windows, machine.linux, machine.windows), 1):
        expect_in(f"run number {number}", program.run("run", "--seconds", "1", *stored, "--events", "-").out)
    earlier = machine.read(f"{ODD}.db")
    machine.windows.start(*ENDLESS, *stored)
    wait_for(lambda: machine.read(f"{ODD}.db") != earlier, "the fourth run's write")
    expect_in("is in use by another program", machine.windows.run("run", *stored, status=2).err)


def a_closed_pipe_ends_the_output_quietly(machine: Machine) -> None:
    running = machine.windows.start(*ENDLESS[:1], *ENDLESS[2:], "--frames", "-")
    running.output.until("\n")
    if running.process.stdout:
        running.process.stdout.close()
    expect_equal(running.process.wait(60), 0)


CASES = [
    an_output_replaces_its_earlier_self,
    an_output_replaces_no_input_under_another_spelling,
    a_full_disk_leaves_the_earlier_file,
    a_full_disk_leaves_the_earlier_recording_and_a_partial_one,
    a_kill_leaves_the_earlier_file,
    ctrl_c_leaves_the_earlier_file_and_no_draft,
    a_recording_is_locked_and_readable_while_it_grows,
    storage_is_kept_locked_and_read_by_linux,
    a_closed_pipe_ends_the_output_quietly,
]
