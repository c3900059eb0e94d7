"""Runs a game with a made-up Xbox 360 pad plugged in, and plays it. It needs umockdev's wrapper."""

import os, struct, subprocess, sys, threading, time
import gi

gi.require_version("UMockdev", "1.0")
from gi.repository import GLib, UMockdev

NODE, DEVICE = "/dev/input/event9", "/devices/virtual/input/input9/event9"
# The kinds of event, and the codes, of linux/input-event-codes.h.
SYN, KEY, ABS = 0, 1, 3
SOUTH, LEFT_X = 0x130, 0
BUTTONS = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, *range(0x13A, 0x13F)]
STICK, TRIGGER, HAT = (-32768, 32767), (0, 255), (-1, 1)
AXES = {0: STICK, 1: STICK, 2: TRIGGER, 3: STICK, 4: STICK, 5: TRIGGER, 16: HAT, 17: HAT}


def bit_set(codes):
    return sum(1 << code for code in codes).to_bytes(128, "little")


# What evdev's calls answer, by their numbers: its maker and model, its name, what it has, and each axis's range.
ANSWERS = {
    0x02: struct.pack("4H", 3, 0x045E, 0x028E, 0x0114),
    0x06: b"Microsoft X-Box 360 pad",
    0x20 + KEY: bit_set(BUTTONS),
    0x20 + ABS: bit_set(AXES),
    **{0x40 + axis: struct.pack("3i", 0, *ends) for axis, ends in AXES.items()},
}


class Evdev(UMockdev.IoctlBase):
    def do_handle_ioctl(self, client):
        number, family, size = struct.unpack("<BBH", struct.pack("<I", client.get_request() & 0x3FFFFFFF))
        if family != ord("E"):
            return False
        client.get_arg().resolve(0, size).update(0, list(ANSWERS.get(number, b"").ljust(size, b"\0")[:size]))
        client.complete(0, 0)
        return True


bed, evdev, loop = UMockdev.Testbed.new(), Evdev(), GLib.MainLoop()
properties = [f"DEVNAME={NODE}", "SUBSYSTEM=input", "ID_INPUT=1", "ID_INPUT_JOYSTICK=1"]
bed.add_from_string("\n".join([f"P: {DEVICE}", f"N: {NODE[5:]}", *(f"E: {it}" for it in properties), "A: dev=13:73", ""]))
bed.attach_ioctl(NODE, evdev)
game = subprocess.Popen(sys.argv[1:])


def report(kind, code, value, then_wait):
    now = divmod(time.time_ns() // 1000, 10**6)
    os.write(bed.get_dev_fd(NODE), struct.pack("qqHHi", *now, kind, code, value) + struct.pack("qqHHi", *now, SYN, 0, 0))
    time.sleep(then_wait)


def play():
    try:
        time.sleep(2)
        subprocess.run("xdotool search --sync --onlyvisible --name ^Hop$ windowfocus sleep 1".split(), check=True, timeout=30)
        report(KEY, SOUTH, 1, 0.1)
        report(KEY, SOUTH, 0, 2)
        report(ABS, LEFT_X, 32767, 0.3)
        report(KEY, SOUTH, 1, 0.3)
        report(KEY, SOUTH, 0, 0.3)
        bed.uevent(f"/sys{DEVICE}", "remove")
    finally:
        game.wait()
        loop.quit()


threading.Thread(target=play).start()
loop.run()
sys.exit(game.returncode)
