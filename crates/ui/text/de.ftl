ui-play = Spielen
ui-options = Optionen
ui-quit = Beenden
ui-back = Zurück
ui-resume = Fortsetzen
ui-continue = Weiter
ui-yes = Ja
ui-no = Nein
ui-ok = OK
ui-paused = Pause

ui-loading = Lädt
ui-loading-failed = { $count ->
    [one] Eine Datei konnte nicht geladen werden
   *[other] { $count } Dateien konnten nicht geladen werden
}

ui-name-title = Wie heißt du?
ui-name-placeholder = Name

ui-keys-lower = 1234567890 qwertzuiop asdfghjklö yxcvbnmäüß
ui-keys-upper = !?@&+-.,() QWERTZUIOP ASDFGHJKLÖ YXCVBNMÄÜ'
ui-keys-shift = Groß
ui-keys-space = Leer
ui-keys-delete = Löschen
ui-keys-done = Fertig

ui-save = Speichern
ui-load = Laden
ui-slot = Platz { $number }
ui-slot-time = { $day }.{ $month }.{ $year } { $hour }:{ $minute }
ui-slot-empty = Leer
ui-slot-recovered = Beschädigt; es gilt der vorige Stand
ui-slot-damaged = Beschädigt und nicht zu laden
ui-slot-newer = Aus einer neueren Version des Spiels
ui-slot-delete = Löschen
ui-slot-delete-question = Den Spielstand auf { $slot } löschen?
ui-slot-overwrite-question = Den Spielstand auf { $slot } ersetzen?
ui-saving = Wird gespeichert…
ui-saved = Gespeichert
ui-saved-here = Hier gespeichert
ui-nothing-saved = Noch nichts gespeichert
ui-deleted = Gelöscht
ui-save-failed = Nicht gespeichert! Datenträger voll?
ui-load-failed = Der Stand ließ sich nicht laden
ui-delete-failed = Der Stand ließ sich nicht löschen

ui-tab-game = Spiel
ui-tab-display = Bild
ui-tab-sound = Ton
ui-tab-controls = Steuerung
ui-language = Sprache
ui-window-mode = Modus
ui-windowed = Fenster
ui-fullscreen = Vollbild
ui-window-size = Fenstergröße
ui-vsync = Vsync
ui-scale = Menügröße
ui-volume-master = Lautstärke
ui-volume-music = Musik
ui-volume-effects = Effekte

ui-player = Spieler { $number }
ui-keyboard = Tastatur
ui-gamepad = Gamepad
ui-unbound = Keine
ui-reset = Zurücksetzen
ui-reset-question = Die ganze Steuerung zurücksetzen?
ui-press-key = Drücke eine Taste für { $action }
ui-press-button = Drücke einen Knopf für { $action }
ui-cancelling = Abbruch in { $seconds }
ui-conflict = { $button } ist mit { $action } belegt. Tauschen?
ui-swap = Tauschen
ui-cancel = Abbrechen
ui-action-left = { $action } links
ui-action-right = { $action } rechts
ui-action-up = { $action } hoch
ui-action-down = { $action } runter
ui-action-less = { $action } weniger
ui-action-more = { $action } mehr

ui-online-hosting = Warten auf Mitspieler
ui-online-port = Warten auf Mitspieler an Port { $port }
ui-online-here = { $here } von { $players } sind da
ui-online-joining = Suche nach dem Gastgeber
ui-online-stalled = Warten auf die anderen
ui-online-menu = Das Spiel läuft unterdessen weiter
ui-online-ping = Spieler { $player }, Ping { $ping } ms
ui-online-stay = Zurück zum Spiel
ui-online-leave = Verlassen
