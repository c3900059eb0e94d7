language-name = English

credit = made with Footlight
loading = Trimming the wick…
name-question = Who carries the lantern?
story = Story
story-about = Three beacons have gone dark, { $name }.
timed = Timed
timed-about = The oil runs out. Each ember adds ten seconds.
best = { $name }'s best time is { $time }.
summary = { $place } · { $embers } embers · { $time }
menu = Menu
menu-question = Give up this journey?
restart = Restart
restart-question = Start this level again?

## Options

show-hearts = Show hearts
show-embers = Show embers
show-clock = Show the clock
show-compass = Show the compass
show-hint = Show hints
action-move_x-less = Left
action-move_x-more = Right
action-move_y-less = Up
action-move_y-more = Down
action-act = Swing
action-satchel = Satchel
action-pause = Pause

## Levels

garden = The Garden
garden-hint = Gather the embers, and light the beacon
    Arrows move · Space swings · I opens the satchel
crypt = The Crypt
crypt-hint = Swing at the braziers: their fire opens the gates
summit = The Summit
summit-hint = Mind the ice, and the wind
hint-embers = The beacon needs every ember
hint-beacon = Now to the beacon, in the north
hint-warden = It will not catch while its warden stands
hint-light = Swing the lantern to light it
hint-oil = The oil is nearly gone!
found = Into the satchel: { $item }
lost = The light goes out
lost-fell = The night closes in.
lost-oil = The last of the oil has burnt.
lost-battle = The warden was too strong.
won = The beacons burn
won-story = The sun has found its way back. Blow out the lantern, { $name }, and go to bed.
won-time = Lit in { $time }
won-best = Lit in { $time }, your best yet

## Items

satchel = Satchel
usable = Choose it to use it
bread = Bread
bread-about = Still warm. Mends a heart, or 10 HP for everyone.
honey = Honey
honey-about = From the garden's bees. Mends two hearts, or 20 HP for everyone.
tonic = Red tonic
tonic-about = It tastes of nettles. Mends three hearts, or 30 HP for everyone.
moonwater = Moonwater
moonwater-about = Drawn at midnight. In a battle, gives everyone 8 MP.
cracker = Firecracker
cracker-about = Left from midsummer. In a battle, takes 24 HP from the foe.
whetstone = Whetstone
whetstone-about = While you carry it, each strike in a battle does 2 more.
feather = Swift's feather
feather-about = While you carry it, you walk faster.
locket = Locket
locket-about = While you carry it, you have a fifth heart.
bell = Chapel bell
bell-about = While you carry it, everyone has 4 more MP.
lantern = Lantern
lantern-about = Your grandmother's. Nothing of the night can bear its touch.
flint = Flint
flint-about = Good for a wick. A beacon takes eight embers.
letter = Letter
letter-about = “The sun steers by our beacons. Light them, and take a scarf. Love, Gran.”

## Battles

bramble = Bramble
wren = Wren
gloom = The Gloom
sexton = The Sexton
queen = The Moth Queen
hp = HP
mp = MP
sp = SP
strike = Strike
strike-about = Hit the foe. Each SP adds 4.
skill = Skill
flare = Flare
flare-about = Burn the foe for about 16. Costs 4 MP.
shelter = Shelter
shelter-about = Guard everyone. Costs 4 MP.
mend = Mend
mend-about = Give everyone 10 HP. Costs 4 MP.
guard = Guard
guard-about = Take a third of a blow. Gain 2 MP, and SP if hit.
item = Item
item-about = Use something from the satchel.
flee = Flee
flee-about = Come back when you are ready.
appears = { $who } guards the beacon!
beaten = { $who } melts away.
did-strike = { $who } strikes.
did-smite = { $who } strikes with spirit!
did-guard = { $who } stands firm.
did-nothing = { $who } has too few MP.
did-use = { $who } reaches into the satchel.
did-flare = { $who } throws the lantern open!
did-shelter = { $who } shelters everyone.
did-mend = { $who } sings a mending song.
did-lash = { $who } lashes out.
did-gather = { $who } lashes out, and gathers the dark. Guard!
did-surge = { $who } lets the dark loose!
