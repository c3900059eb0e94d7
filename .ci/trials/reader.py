"""Goes through Lantern's name entry, menu and options as a screen reader does, and prints what it finds."""

import time
import pyatspi
from gi.repository import GLib


def everything(node):
    yield node
    for child in filter(lambda it: it is not None, node):
        yield from everything(child)


def until(what, look):
    for _ in range(100):
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            found = look()
        except GLib.GError:
            # A widget went while it was being read.
            found = None
        if found is not None and found is not False:
            return found
        time.sleep(0.1)
    read_all()
    raise SystemExit(f"gave up waiting for {what}")


def find(role, name=None):
    fits = lambda node: node.getRoleName() == role and name in (None, node.name)
    return until(f"{role} {name}", lambda: next(filter(fits, everything(pyatspi.Registry.getDesktop(0))), None))


def has(node, state):
    return node.getState().contains(state)


def read_all():
    for node in everything(pyatspi.Registry.getDesktop(0)):
        print(node.getRoleName(), repr(node.name), "(focused)" * has(node, pyatspi.STATE_FOCUSED))
    print()


def press(node):
    node.queryAction().doAction(0)


field = find("entry")
read_all()
field.queryEditableText().setTextContents("Ada")
until("the name", lambda: field.queryText().getText(0, -1) == "Ada")
press(find("push button", "OK"))

options = find("push button", "Options")
options.queryComponent().grabFocus()
until("the focus", lambda: has(options, pyatspi.STATE_FOCUSED))
read_all()
press(options)

language = find("combo box", "Language").querySelection()
read_all()
assert language.getSelectedChild(0).name == "English"
press(find("page tab", "Display"))
switch = find("toggle button", "Vsync")
read_all()
is_on = lambda: has(switch, pyatspi.STATE_CHECKED) or has(switch, pyatspi.STATE_PRESSED)
assert is_on()
press(switch)
until("the switch", lambda: not is_on())
press(find("page tab", "Sound"))
slider = find("slider").queryValue()
read_all()
slider.currentValue = 0.25
until("the slider", lambda: slider.currentValue == 0.25)
press(find("push button", "Back"))
press(find("push button", "Quit"))
