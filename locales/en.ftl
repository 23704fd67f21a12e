# What players read, in English. Every other catalogue has the same messages; see docs/languages.md.
# A message without a capital is a clause: snl adds the capital and the full stop where it stands alone.

## Everywhere

# What someone may write for this language in place of its code.
language-names = English
and = { $first } and { $last }
or = { $first } or { $last }
quote = “{ $text }”
sentence = { $text }.
range = { $first } to { $last }
yes = yes
no = no
# What a player may type for them.
yes-words = yes, y
no-words = no, n
numbered-player = Player { $seat }
cells =
    { $count ->
        [one] 1 cell
       *[other] { $count } cells
    }
turns =
    { $count ->
        [one] 1 turn
        [1000] 1,000 turns
       *[other] { $count } turns
    }
cards =
    { $count ->
        [one] 1 card
       *[other] { $count } cards
    }
rounds =
    { $count ->
        [one] 1 round
       *[other] { $count } rounds
    }
# A number of things, which must not be taken for a cell or a roll.
few =
    { $count ->
        [1] one
        [2] two
        [3] three
        [4] four
        [5] five
        [6] six
        [7] seven
        [8] eight
        [9] nine
       *[other] { $count }
    }
doubles = doubles
on-any-die = { $face } on any die
until-relieved = another player arrives
until-relieved-or = another player arrives, or for { turns }
until-roll = a roll of { $roll }
which-piece = Which piece?
which-player = Which player?
which-piece-of = Which of { $player }’s pieces?
colour-red = red
colour-orange = orange
colour-yellow = yellow
colour-green = green
colour-blue = blue
colour-purple = purple
colour-pink = pink
colour-brown = brown
colour-grey = grey

## The transcript, unless a rule file has a `message`

message-move = { $player } rolled a { $roll } and moved from { $from } to { $to }
message-cancel = { $player } rolled a { $roll }; turn cancelled, back to { $to }
message-ask = { $player } was asked "{ $question }": { $answer }
message-displaced = { $player } was moved from { $from } to { $to }
message-skip = { $player } misses a turn
message-held = { $player } is held on { $to }
message-out = { $player } is out of the game
message-win = { $player } wins the game
message-rank = { $player } finishes at rank { $rank }
message-draw = Nobody can move; the game is a draw
message-rounds-over = The rounds are over; the game is a draw
message-extra-move = { $player } moved { $roll } more, from { $from } to { $to }
message-extra-lost = { $player } could not move { $roll } more
message-choice = { $player } chose "{ $option }"
message-card = { $player } drew "{ $card }"
message-card-move = { $player } drew "{ $card }" and moved from { $from } to { $to }
lines-left-out =
    (this roll goes on for up to { $lines } { $count ->
        [one] line
       *[other] lines
    } more)

## The story. A line without a subject is about the mover; `story-of` names anyone else.

story-of = { $player } { $what }
story-rolls = rolls { $roll }
story-extra = moves { $roll } more
story-extra-lost = cannot move { $roll } more
story-draws = draws { $card }
story-cancelled = { $roll }, and the turn is cancelled
story-enters = enters the board on { $to }
story-moves = moves from { $from } to { $to }
story-goes-back = goes back from { $from } to { $to }
story-goes-to-start = goes back from { $from } to the start
story-goes-on = goes on from { $from } to { $to }
story-bounces = runs from { $from } past the last cell, and bounces back to { $to }
story-overshoots = runs from { $from } past the last cell, and ends on { $to }
story-refused = cannot move { $distance }: that is past the last cell
story-not-entered = cannot leave the start with this roll
story-still-held = is still held
story-forbidden = has no move that is allowed
story-home = has brought a piece home
story-snake = a snake!
story-ladder = a ladder!
story-slides = slides from { $from } down to { $to }
story-climbs = climbs from { $from } up to { $to }
story-label = lands on { $label }
story-effect = { $name }!
story-stays = stays on { $cell }
story-throws = throws { $roll }
story-right = is asked { $question } and is right: { $right }
story-wrong = is asked { $question } and is wrong; the answer is { $right }
story-answers = is asked { $question } and says { $answer }
story-chooses = is asked { $question } and chooses { $option }
story-counter = now has { $name } { $value }
story-no-skip = has no turns to miss
story-skip = must miss { turns }
story-held = is held until { $until }
story-freed = is free again
story-meets = meets { $other } on { $cell }
story-undo = has to take the move back
story-again = may roll again
story-last-round = Round { $round } was the last
# $line tells of a missed turn.
missed-for-roll = { $line }, for rolling { $roll }
missed-for-cell = { $line }, for landing on { $cell }
missed-for-snake = { $line }, for the snake on { $cell }
missed-for-ladder = { $line }, for the ladder on { $cell }
missed-for-card = { $line }, for the card { $card }
missed-for-meeting = { $line }, for meeting { $other }
missed-for-player = { $line }, because of { $other }’s move
missed-for-rule = { $line }, by a rule that comes before the roll
missed-until = { $line } until { $until }

## Prompts at the table. The commands stay in English.

prompt-spin = { $player }, spin the spinner { $low }..{ $high }
prompt-throw = { $player }, now throw { $dice }
prompt-roll = { $player }, roll { $dice }
prompt-draw = { $player }, draw from the { $deck } deck
prompt-yes-or-no = yes or no
prompt-type-answer = type the answer
prompt-type-option = type the letter or the answer
prompt-see-picture = look at the picture on the card
prompt-number = a number from { $first } to { $last }
prompt-start-cell = 0 for the start
prompt-command-is = the command is /{ $command }
prompt-replace = { $file } holds an unfinished game. Replace it?
how-to-roll = Enter rolls, or type what your own dice show. `help` tells more.
how-to-draw = Enter draws, or type what your own card says. `help` tells more.
help-roll = snl rolls the dice
help-roll-or-draw = snl rolls the dice, or draws the card
help-faces = what your own dice showed, one number for each die
help-card-example = Tailwind
help-card = what your own card says, or how that begins
help-answer = answer a question that has no answer in the rules
help-verdict = say whether a spoken answer was right
help-choice-example = 2, or Back
help-faces-example = 4, or 3 5
help-choice = make a choice, by an option's number, its text or how that begins
help-piece = pick a piece, by its cell
help-hint = rank the options of a choice
help-undo = take back the last roll that a person made
help-save = save the game, for `{ $command }`
help-board = show the board again
help-cards = before a draw, list the cards that are left
help-rules = show the rules
help-quit = stop playing
# $why is in English.
advice-impossible = { $why }; try again.
advice-not-an-option = { $typed } is not an option; did you mean { $meant }?
advice-not-a-command = { $typed } is not a command; did you mean `{ $meant }`?
advice-card = Press Enter to draw, or type what your own card says; `cards` lists those that are left.
advice-answer = Type the answer; or `/{ $yes }` or `/{ $no }`, if somebody has judged it; or `help`.
advice-number = Type { $number }, or `help`.
advice-numbers = Type one of those numbers, or `help`.
advice-option = Type an option's number or its text, or `help`.
advice-verdict = Type yes or no, or `help`.
advice-roll =
    Press Enter to roll, or type what { $count ->
        [one] your die shows
       *[other] each die shows
    }, as in `{ $example }`, or `help`.
no-card-now = There is no card to draw just now.
no-choice-now = There is nothing to choose just now.
no-roll-to-undo = There is no roll to undo.
roll-undone = The last roll is taken back.
answer-right = Right. The answer is { $right }
answer-wrong = Wrong. The answer is { $right }
save-where = Say where, as in `save game.json`.
not-saved = Not saved.
saved = Saved in { $file }.
saved-before-roll = Saved in { $file }, as it was before this roll.
last-round = This is the last round.
round-of = Round { $round } of { $last }.
deck-of-questions = Questions
deck-left = The { $deck } deck has { cards } left.
standing-out = is out
standing-won = has won
standing-rank = has finished at rank { $rank }
standing-start = is at the start
standing-on = is on { $cell }
standing-skip = misses { turns }
standing-held = held until { $until }
standing-pieces = has { $pieces }
pieces-on =
    { $count ->
        [one] a piece on { $cells }
       *[other] pieces on { $cells }
    }
# $place is `first` if no other pieces have been named before these.
some-pieces =
    { $place ->
        [first] { few } { $count ->
            [one] piece
           *[other] pieces
        }
       *[later] { few }
    }
pieces-at-start = { some-pieces } at the start
pieces-home = { some-pieces } home
hint-piece-at-start = a piece at the start (0)
hint-piece = the piece on { $cell }
hint-win = { $percent }% to win
hint-edge = { $percent }% in wins less losses
hint-turns = { $turns } turns to go
hint-best = best
hint-then = then
hint-more = and { $count } more

## On the board, where there is room for two words

caption-start = Start
caption-finish = Finish
caption-to-start = To start
caption-go-to = Go to { $cell }
caption-ahead = Ahead { $count }
caption-back = Back { $count }
caption-miss = Miss { turns }
caption-choose = Choose
caption-swap = Swap
caption-stuck = Stuck
caption-out = Out
caption-again = Roll again
heat-caption = Landings on each cell in an average game, for a lone player

## The key: its headings

key-title = How to play
section-start = To begin
section-turn = Your turn
section-board = The board
section-players = Meeting other players
section-cards = The cards
section-more = More rules
section-end = The end
section-notes = Notes
key-cut-short = … and more in the rule file.

## The key: dice

dice =
    { few } { $count ->
        [one] die
       *[other] dice
    }
dice-sided =
    { few } { $sides }-sided { $count ->
        [one] die
       *[other] dice
    }
dice-marked = { dice } marked { $faces }
spinners =
    { few } { $count ->
        [one] spinner
       *[other] spinners
    } marked { $low } to { $high }
card-of = a card from the { $deck } deck
# $how is `roll`, `spin` or `draw`.
throw =
    { $how ->
        [spin] spin { $dice }
        [draw] draw { $dice }
       *[roll] roll { $dice }
    }
# $counts is what counts of several dice: `total`, `highest` or `lowest`. For one die it is `face`.
counted =
    { $counts ->
        [highest] the highest
        [lowest] the lowest
       *[total] the total
    }
# Here and below, $pieces is `one` or `several`: how many each player has.
your-piece =
    { $pieces ->
        [several] {" "}one of your pieces
       *[one] {""}
    }
throw-and-move =
    { throw } and move{ your-piece } { $counts ->
        [face] that many cells
       *[several] by { counted }
    }
draw-and-move =
    { throw } and do what it says{ $pieces ->
        [several] {" "}with one of your pieces
       *[one] {""}
    }

## The key: the game as a whole

for-players =
    for { $count ->
        [one] 1 player
       *[other] { $count } players
    }
for-players-from = for { $fewest } or more players
for-players-between = for { $fewest } to { $most } players
the-start = the start
begin-at-start = begin{ with-pieces } at the start
begin-on = begin{ with-pieces } on { $cell }
begin-some-on =
    but { $count ->
        [one] one of them begins
       *[other] { few } of them begin
    } on { $cells }
own-routes = each player follows the route of their own colour, and the numbers in these rules count along it
two-sit-opposite = two players sit opposite each other
with-pieces =
    { $count ->
        [one] {""}
       *[other] {" "}with { few } pieces each
    }
take-turns = take turns to { $throw }
unless-other-dice = { $throw }, unless a rule below names other dice
enter =
    you must roll { $roll } { $pieces ->
        [several] for a piece to leave
       *[one] to leave
    } the start
enter-at =
    from the start { $pieces ->
        [several] a piece goes
       *[one] you go
    } straight to { $cell }
counter-own = keep your own { $name } count, from { $low } to { $high }
counter-shared = all players share one { $name } count, from { $low } to { $high }
counter-begins = it begins at { $value }
dice-at =
    while { $pieces ->
        [several] all your pieces that are not home stand
       *[one] you stand
    } on { $cells }, { $throw }
before-roll = before each roll
before-roll-at =
    before each roll { $pieces ->
        [several] while all your pieces that are not home stand on { $cells }
       *[one] from { $cells }
    }
last-throw-counts = if several of these rules say what to roll, the last one counts
pick-a-piece = you pick the piece, but you must move one if you can. A piece on the finish is home, and stays
pick-any-piece = you pick the piece, but you must move one if you can
forbidden =
    { $pieces ->
        [several] a piece
       *[one] your piece
    } may not move if { $condition }
impassable =
    { $pieces ->
        [several] a piece
       *[one] your piece
    } may not pass a cell if { $condition }
compulsory = a piece that can move must be picked before the rest if { $condition }
earlier-comes-first = where these rules disagree on which piece must move, the earlier one counts
no-move =
    if { $pieces ->
        [several] no piece may move
       *[one] it may not
    }, your turn ends
no-move-lost =
    if { $pieces ->
        [several] no piece may move
       *[one] it may not
    }, nothing moves for that roll
on-any-roll = whenever you roll
on-any-roll-at = whenever you roll from { $cells }
on-roll = when you roll { $roll }
on-roll-at = when you roll { $roll } from { $cells }
# $heading is one of the four above.
in-a-row =
    { $heading } { $count ->
        [2] twice
       *[other] { few } times
    } in a row in one turn
even-without-a-move = { $heading }, even if you cannot move
ladders = land at the foot of a ladder, and climb to its top
snakes = land on the head of a snake, and slide down to its tail
on-ladder = before you climb a ladder
on-snake = before you slide down a snake
on-land = wherever you land
on-land-at = when you land on { $cells }
on-cells = on { $cells }
on-start = at the start
chain-on = if one cell sends you to another, do what that one says too
chain-off = if one cell sends you to another, nothing more happens there
on-collision =
    when you land on another { $pieces ->
        [several] player’s piece
       *[one] player
    }
still-sharing = if you then still share the cell
they-go =
    { $pieces ->
        [several] it goes
       *[one] they go
    }
collision-share = players may share a cell
collision-send-home = { $when }, { they-go } back to the start
collision-swap = { $when }, { they-go } to the cell you came from; nothing happens there
collision-block = { $when }, take your move back
safe-cells = players may safely share { $cells }
named-rule = the { $name } rule
skips-do-not-add = turns to miss do not add up: only the last number counts
moved-is-free = a player who is moved need wait no longer
waiting-has-no-extra = a player who must wait or miss a turn gets no extra roll
deck-size = the { $deck } deck has { cards }
deck-put-back = put each back, and shuffle before every draw
deck-shuffle = shuffle them, and again when all have been drawn
cards-alike = { $named }, { cards }
cards-unnamed = one of { $count } more
# It follows a card that leads to a colour.
cards-likewise = the same, with the colour of the card
card-moves = move { cells }
card-is-roll = this is a roll of { $value }, but first
no-colour-ahead = if no cell of the colour lies ahead, go to the finish
overshoot =
    if a move would take { $pieces ->
        [several] a piece
       *[one] you
    } past { $last }, { $then }
overshoot-stay =
    { $pieces ->
        [several] it cannot take the roll
       *[one] stay where you are
    }
overshoot-win =
    { $pieces ->
        [several] it is home all the same
       *[one] you finish all the same
    }
overshoot-bounce = count the extra steps backwards
overshoot-start = go back to the start
goal-range = on { $cells } a piece is safe, and may still move on
win-alone =
    { $pieces ->
        [several] bring all your pieces to { $goal }
       *[one] land on { $goal }
    } to win
win-first =
    the first player to { $pieces ->
        [several] bring all their pieces to { $goal }
       *[one] land on { $goal }
    } wins
win-round = { win-first }, but the round is played out, and all who finish in it share the win
win-all = { win-first }, and the others play on for places
furthest =
    the player { $pieces ->
        [several] whose pieces’ cells add up to most
       *[one] who is furthest ahead
    }
limit-alone = you have { rounds } to do it
limit-places = the game stops after { rounds }. The places that are left go in order, from { furthest }
limit-winner = the game stops after { rounds }. If nobody has finished, { furthest } wins; a tie shares the win
tips = a tag on a cell is the best choice there for someone who plays alone. Where there is none, there is no choice, or it depends on more than the cell
tip-is = the best choice is { $option }
numbers-in-corners = each side counts the cells from its own start, and has its number in the corner of the square that is towards that start. If some numbers on a square are boxed, its marks are for those sides only
numbers-of-side = the numbers and marks are those of one side: { $colour }. Each other side has the same along its own route

## The key: actions, as orders to the player
##
## $who is `they` where the order is for other players, and else `you`.

# Only English needs these two.
you =
    { $who ->
        [they] they
       *[you] you
    }
your =
    { $who ->
        [they] their
       *[you] your
    }
do-nothing = do nothing
carry-on = carry on as usual
go-to-start = go to the start
go-to = go to { $cell }
# $count is 1, 2 or 3.
go-to-colour =
    go to the { $count ->
        [2] second { $colour } cell ahead
        [3] third { $colour } cell ahead
       *[other] next { $colour } cell
    }
go-forward = go forward { cells }
go-back = go back { cells }
go-forward-by = go forward by { $number }
go-back-by = go back by { $number }
go-same-steps = move on by the same number of steps
swap = swap places with { $whom }
quietly = { $action }; nothing happens there
quietly-among-others = { $action }; nothing happens there, unless you land on another player
leads-nowhere = { $action }; nothing happens where it leads
miss-none = miss no more turns
miss =
    { $count ->
        [one] miss a turn
       *[other] miss { turns }
    }
miss-as-many = miss as many turns as { $number }
wait-for-relief = wait until another player lands on the same cell
wait-turns = wait { turns } or until another player lands on the same cell
wait-as-many = wait as many turns as { $number }, or until another player lands on the same cell
wait-for-roll = wait until { you } roll { $roll }
release = stop waiting or missing turns
leave = leave the game
roll-again = roll again
extra-move = afterwards move{ your-piece } forward by { $number }, without a roll
extra-move-back = afterwards move{ your-piece } back by { $number }, without a roll
no-extra-roll = take no extra roll
# $usual is what would happen next: `move`, `cell`, `slide` or `climb`.
stay =
    { $usual ->
        [cell] ignore what the cell does
        [slide] do not slide
        [climb] do not climb
       *[move] do not move
    }
usual =
    { $usual ->
        [cell] what the cell does
        [slide] the slide
        [climb] the climb
       *[move] your usual move
    }
instead = { $action }, instead of { usual }
move-instead = such a move is instead of { usual }
instead-if-you = if that player is you, this is instead of { usual }
card-instead = { $action }; a move on it is instead of { usual }
usual-still-follows = but { usual } still follows, and that ends the wait
take-back = take the move back
undo-roll = undo all that this roll has done
cancel-turn = end { your } turn back where it began
throw-this-time =
    { throw } this time{ $counts ->
        [face] {""}
       *[several] , counting { counted }
    }
draw = draw { $card }
say = say { $text }
add = add { $number } to { $target }
subtract = take { $number } from { $target }
set = set { $target } to { $number }
count-roll-as = count the roll as { $number }
name-throw =
    { throw } and call { $counts ->
        [face] the result
       *[several] { counted }
    } { $name }
name-number = take { $number } and call it { $name }
follow-rule = follow the { $name } rule
follow-rule-with = follow the { $name } rule, where { $values }
value-is = { $name } is { $number }
choose = choose your answer to { $question }
option-only-if = { $option }, only if { $condition }
if = if { $condition }
else-if = otherwise, if { $condition }
else = otherwise
then = then
# $heading is one of the four above.
branch = { $heading }, { $actions }
others-must = { $whom } must
others-must-do = { $whom } must { $actions }
occupants =
    { $pieces ->
        [several] the other players’ pieces on your cell
       *[one] anyone else on your cell
    }
others = all the other players
leader = the leader
last = the player furthest behind
chosen =
    { $pieces ->
        [several] another player’s piece
       *[one] another player
    } of your choice
chosen-on = { chosen } on { $cells }

## The key: numbers

chosen-number = the number from { $first } to { $last } that you choose for { $question }
own-count = { your } { $name } count
shared-count = the { $name } count
which-die =
    { $count ->
        [1] the first die
        [2] the second die
        [3] the third die
       *[other] die number { $count }
    }
# $whose is `own` or `others`.
whose-pieces =
    { $whose ->
        [own] { your } other pieces
       *[others] the other players’ pieces
    }
pieces-count = the number of { whose-pieces } on { $cell }
cells-between = the cells from { $first } to { $last }
# $way is `ahead` or `behind`.
way =
    { $way ->
        [behind] behind
       *[ahead] ahead
    }
nearest-snake = the nearest snake { way }
nearest-ladder = the nearest ladder { way }
nearest-colour = the nearest { $colour } cell { way }
nearest-named = the nearest { $name } { way }
where-roll-leads = the cell that the roll leads to
new-throw =
    { $counts ->
        [highest] the highest in{" "}
        [lowest] the lowest in{" "}
       *[total] {""}
    }a new { $how ->
        [spin] spin
        [draw] draw
       *[roll] roll
    } of { $dice }
negated = minus { $number }
plus = { $left } plus { $right }
minus = { $left } minus { $right }
times = { $left } times { $right }
# These stand inside each other, so it must be clear where each begins.
sum = the sum of { $left } and { $right }
difference = the result of taking { $right } from { $left }
product = the product of { $left } and { $right }
quotient = the whole part of { $left } divided by { $right }
remainder = the remainder of { $left } divided by { $right }
smaller = the smaller of { $left } and { $right }
larger = the larger of { $left } and { $right }
value-round = the number of the round
value-players = the number of players
value-picked = its cell
value-passed = that cell
value-position =
    { $pieces ->
        [several] { your } piece’s cell
       *[one] { your } cell
    }
value-from = the cell you came from
value-origin = the cell where your turn began
value-seat = { your } place in the turn order
value-roll = your roll
value-tail = the snake’s tail
value-top = the ladder’s top
value-destination = the end of the snake or ladder on { your } cell
value-steps = the length of your move
value-start = the start
value-goal = the finish
value-leader = the leader’s cell
value-last = the last player’s cell
the-answer = the right answer
your-name = { your } name
with-gaps =
    { $text }, with { $values } in the { $count ->
        [one] gap
       *[other] gaps
    }
gaps-are =
    fill in the { $count ->
        [one] gap
       *[other] gaps
    } with { $values }

## The key: conditions, which follow the word "if"

is = { $left } is { $right }
is-not = { $left } is not { $right }
is-less = { $left } is less than { $right }
is-at-most = { $left } is at most { $right }
is-more = { $left } is more than { $right }
is-at-least = { $left } is at least { $right }
from-to = from { $first } to { $last }
from-to-by = from { $first } to { $last } in steps of { $step }
some-piece-on = one of { whose-pieces } is on { $cell }
no-piece-on = none of { whose-pieces } is on { $cell }
answers-right = { you } give the right answer to { $question }
answers-wrong = { you } give a wrong answer to { $question }
says-yes = { you } say yes to { $question }
says-no = { you } say no to { $question }
all-of = all of these are true
any-of = any of these is true
# One of those in a list.
listed-condition = { $condition }

## The kit

kit-title = Pieces and dice
kit-standing = Cut out each piece, and fold it along the dashed lines so that it stands.
kit-counters = Cut out the pieces.
kit-cube = Cut along the solid lines, fold along the dashed ones, and glue the tabs inside.
kit-spinner = Hold a paper clip on the middle with the point of a pencil, and flick it.
kit-spinner-again = Spin once for each die that you need.
kit-rounds = Cross off each round when it ends.
kit-own-track = Your { $name } count: cut out a marker for each player. Put it on { $value }, and move it as the count changes.
kit-shared-track = The { $name } count of all players: cut out the marker. Put it on { $value }, and move it as the count changes.
kit-both-sides = Print pages { $first } to { $last } on both sides, turning on the long edge. Cut along the lines.
kit-blank = This page is blank, so that the cards get their backs.
kit-card-elsewhere = This card stands whole on the answer sheet.
kit-answers = Answers
kit-in-the-rules = In the rules
poster-sheet = Row { $row }, column { $column }
poster-join = Cut along the dashed lines, and lay this sheet over its neighbours so that the marks meet.

## The built-in games

classic-title = Snakes and Ladders
goose-title = The Game of the Goose
goose-goose = Goose
goose-bridge = Bridge
goose-inn = Inn
goose-well = Well
goose-maze = Maze
goose-prison = Prison
goose-death = Death

## Play, in the studio. The page fills in the parts, so each of these is one line with no variants.

table-make = Make
table-play = Play
table-roll = Roll
table-go-on = Go on
table-undo = Undo
table-story = Story
table-new-game = New game
table-sound = Sound
table-hint = Hint
table-best = best
table-wins-percent = wins { $percent }
table-turns-to-go = { $turns } turns to go
table-yes = Yes
table-no = No
table-right = Right
table-wrong = Wrong
table-for-a-referee = For a referee who has heard the answer
table-answer = Answer
table-your-answer = Your answer
table-was-right = Right! The answer: { $right }
table-was-wrong = Not quite. The answer: { $right }
table-seen-before = This question has been answered already.
table-count-as-right = Count it as right
table-count-as-wrong = Count it as wrong
table-picture = The card’s picture
table-to-begin = Roll to begin
table-to-roll = { $player } to roll
table-is-playing = { $player } is playing…
table-is-asked = A question for { $player }
table-moves-more = { $player } moves { $steps } more…
table-wins = { $player } wins!
table-share-the-win = { $players } share the win!
table-draw = The game is a draw
table-play-again = Play again
table-start = start
table-at-start = at the start
table-on = on { $cell }
table-home = { $home }/{ $all } home
table-out = out
table-winner = winner
table-rank = place { $rank }
table-skips = turns to miss: { $turns }
table-held = held until { $until }
table-round = Round { $round } of { $last }
table-cards-left = { $deck }: { $left } left
table-rules = The rules in plain words
table-earlier-rules = This game keeps the earlier rules that it began with.
table-set-up-again = Set it up again
table-who-plays = Who plays?
table-add-player = Add a player
table-add-computer = Add a computer
table-player = Player { $seat }
table-person = Person
table-computer = Computer
table-easy = Easy
table-fair = Fair
table-hard = Hard
table-name-of = Name of player { $seat }
table-who-sits = Who plays seat { $seat }
table-remove-player = Remove player { $seat }
table-cancel = Cancel
table-kept-games = Games to go back to
table-go-back = Go back
table-delete = Delete
table-delete-game = Delete the game of { $players } for good?
table-under-way = Under way
table-over = Over
table-rolls = rolls: { $rolls }

## What the studio's house rules write, each in one line. The last three are names of counters, so one word.

recipe-which-die = Which die?
recipe-move-how-far = Move how far?
recipe-which-way = Which way?
recipe-forward = Forward
recipe-back = Back
recipe-go-on = Go on?
recipe-roll = Roll
recipe-stop = Stop
recipe-how-far = How far?
recipe-climb-to = Climb to { $destination }?
recipe-climb = Climb
recipe-stay = Stay
recipe-bite-note = Every snake sends you back { $bite } cells.
recipe-was-right = Did { $player } get the question right?
recipe-laps = laps
recipe-passes = passes
recipe-bites = bites
