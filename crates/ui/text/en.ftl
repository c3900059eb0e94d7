# The words of the widgets and the ready-made screens. A game's own files override them.

ui-play = Play
ui-options = Options
ui-quit = Quit
ui-back = Back
ui-resume = Resume
ui-continue = Continue
ui-yes = Yes
ui-no = No
ui-ok = OK
ui-paused = Paused

ui-loading = Loading
ui-loading-failed = { $count ->
    [one] A file could not be loaded
   *[other] { $count } files could not be loaded
}

ui-name-title = What is your name?
ui-name-placeholder = Name

# The keyboard on the screen. Each row has up to ten keys.
ui-keys-lower = 1234567890 qwertyuiop asdfghjkl' zxcvbnm,.-
ui-keys-upper = !?@#&+=/() QWERTYUIOP ASDFGHJKL" ZXCVBNM;:_
ui-keys-shift = Shift
ui-keys-space = Space
ui-keys-delete = Delete
ui-keys-done = Done

ui-save = Save
ui-load = Load
ui-slot = Slot { $number }
ui-slot-time = { $year }-{ $month }-{ $day } { $hour }:{ $minute }
ui-slot-empty = Empty
ui-slot-recovered = Damaged; using the previous save
ui-slot-damaged = Damaged, and cannot be loaded
ui-slot-newer = From a newer version of the game
ui-slot-delete = Delete
ui-slot-delete-question = Delete the save in { $slot }?
ui-slot-overwrite-question = Replace the save in { $slot }?
ui-saving = Saving…
ui-saved = Saved
ui-saved-here = Saved here
ui-nothing-saved = Nothing is saved yet
ui-deleted = Deleted
ui-save-failed = Not saved! Is the disk full?
ui-load-failed = This save could not be loaded
ui-delete-failed = This save could not be deleted

ui-tab-game = Game
ui-tab-display = Display
ui-tab-sound = Sound
ui-tab-controls = Controls
ui-language = Language
ui-window-mode = Window mode
ui-windowed = Window
ui-fullscreen = Fullscreen
ui-window-size = Window size
ui-vsync = Vsync
ui-scale = UI scale
ui-volume-master = Volume
ui-volume-music = Music
ui-volume-effects = Effects

ui-player = Player { $number }
ui-keyboard = Keyboard
ui-gamepad = Gamepad
ui-unbound = None
ui-reset = Reset controls
ui-reset-question = Reset all controls?
ui-press-key = Press a key for { $action }
ui-press-button = Press a button for { $action }
ui-cancelling = Cancelling in { $seconds }
ui-conflict = { $button } is used for { $action }. Swap them?
ui-swap = Swap
ui-cancel = Cancel
ui-action-left = { $action } left
ui-action-right = { $action } right
ui-action-up = { $action } up
ui-action-down = { $action } down
ui-action-less = { $action } less
ui-action-more = { $action } more

ui-online-hosting = Waiting for players
ui-online-port = Waiting for players on port { $port }
ui-online-here = { $here } of { $players } are here
ui-online-joining = Looking for the host
ui-online-stalled = Waiting for the others
ui-online-menu = The game goes on meanwhile
ui-online-ping = Player { $player }, ping { $ping } ms
ui-online-stay = Back to the game
ui-online-leave = Leave
