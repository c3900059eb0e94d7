language-name = Deutsch

credit = gemacht mit Footlight
loading = Der Docht wird gestutzt…
name-question = Wer trägt die Laterne?
story = Geschichte
story-about = Drei Leuchtfeuer sind erloschen, { $name }.
timed = Auf Zeit
timed-about = Das Öl geht aus. Jede Glut bringt zehn Sekunden.
best = Bestzeit von { $name }: { $time }
summary = { $place } · { $embers } Glut · { $time }
menu = Menü
menu-question = Diese Reise aufgeben?
restart = Neu beginnen
restart-question = Diesen Abschnitt neu beginnen?

## Options

show-hearts = Herzen zeigen
show-embers = Glut zeigen
show-clock = Uhr zeigen
show-compass = Kompass zeigen
show-hint = Hinweise zeigen
action-move_x-less = Links
action-move_x-more = Rechts
action-move_y-less = Hoch
action-move_y-more = Runter
action-act = Schwingen
action-satchel = Tasche
action-pause = Pause

## Levels

garden = Der Garten
garden-hint = Sammle die Glut und entzünde das Leuchtfeuer
    Pfeile: gehen · Leertaste: schwingen · I: Tasche
crypt = Die Gruft
crypt-hint = Entzünde die Feuerschalen: Sie öffnen die Tore
summit = Der Gipfel
summit-hint = Vorsicht vor Eis und Wind
hint-embers = Das Leuchtfeuer braucht alle Glut
hint-beacon = Nun zum Leuchtfeuer im Norden
hint-warden = Erst muss sein Wächter fallen
hint-light = Schwinge die Laterne, um es zu entzünden
hint-oil = Das Öl ist fast leer!
found = In die Tasche: { $item }
lost = Das Licht erlischt
lost-fell = Die Nacht bricht herein.
lost-oil = Das letzte Öl ist verbrannt.
lost-battle = Der Wächter war zu stark.
won = Die Feuer brennen
won-story = Die Sonne hat zurückgefunden. Lösch die Laterne, { $name }, und geh schlafen.
won-time = Entzündet in { $time }
won-best = Entzündet in { $time }, deine Bestzeit

## Items

satchel = Tasche
usable = Auswählen zum Benutzen
bread = Brot
bread-about = Noch warm. Heilt ein Herz oder allen 10 LP.
honey = Honig
honey-about = Aus dem Garten. Heilt zwei Herzen oder allen 20 LP.
tonic = Roter Trank
tonic-about = Schmeckt nach Nesseln. Heilt drei Herzen oder allen 30 LP.
moonwater = Mondwasser
moonwater-about = Um Mitternacht geschöpft. Gibt im Kampf allen 8 MP.
cracker = Knallfrosch
cracker-about = Vom Sommerfest. Nimmt im Kampf dem Gegner 24 LP.
whetstone = Wetzstein
whetstone-about = Jeder Hieb im Kampf macht 2 Schaden mehr.
feather = Seglerfeder
feather-about = Mit ihr gehst du schneller.
locket = Medaillon
locket-about = Mit ihm hast du ein fünftes Herz.
bell = Glöckchen
bell-about = Mit ihm haben alle 4 MP mehr.
lantern = Laterne
lantern-about = Von deiner Großmutter. Kein Nachtwesen erträgt sie.
flint = Feuerstein
flint-about = Genug für einen Docht. Ein Leuchtfeuer braucht achtmal Glut.
letter = Brief
letter-about = «Die Sonne folgt unseren Feuern. Zünde sie an, und nimm einen Schal mit. Oma»

## Battles

bramble = Bramble
wren = Wren
gloom = Die Düsternis
sexton = Der Küster
queen = Die Falterkönigin
hp = LP
mp = MP
sp = SP
strike = Hieb
strike-about = Greift an. Jeder SP bringt 4 mehr.
skill = Kunst
flare = Lohe
flare-about = Etwa 16 Schaden. Kostet 4 MP.
shelter = Schirm
shelter-about = Deckt alle. Kostet 4 MP.
mend = Heilen
mend-about = Gibt allen 10 LP. Kostet 4 MP.
guard = Abwehr
guard-about = Ein Drittel Schaden. Gibt 2 MP, bei Treffern SP.
item = Tasche
item-about = Benutzt etwas aus der Tasche.
flee = Flucht
flee-about = Komm wieder, wenn du bereit bist.
appears = { $who } bewacht das Leuchtfeuer!
beaten = { $who } vergeht.
did-strike = { $who } schlägt zu.
did-smite = { $who } schlägt mit Wucht zu!
did-guard = { $who } geht in Deckung.
did-nothing = { $who } hat zu wenig MP.
did-use = { $who } greift in die Tasche.
did-flare = { $who } reißt die Laterne auf!
did-shelter = { $who } schirmt alle ab.
did-mend = { $who } singt ein Heillied.
did-lash = { $who } holt aus.
did-gather = { $who } sammelt die Finsternis. Abwehr!
did-surge = { $who } entfesselt die Finsternis!
