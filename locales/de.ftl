# German. Made by a language model, and not yet read by a native speaker. The comments are in en.ftl.
# Numbers are named by feminine and neuter nouns, which are the same as subject and as object.

## Everywhere

language-names = German, Deutsch
and = { $first } und { $last }
or = { $first } oder { $last }
quote = „{ $text }“
sentence = { $text }.
range = { $first } bis { $last }
yes = ja
no = nein
yes-words = ja, j
no-words = nein, n
numbered-player = Spieler { $seat }
cells =
    { $count ->
        [one] 1 Feld
       *[other] { $count } Felder
    }
turns =
    { $count ->
        [one] einmal
       *[other] { $count }-mal
    }
cards =
    { $count ->
        [one] 1 Karte
       *[other] { $count } Karten
    }
rounds =
    { $count ->
        [one] 1 Runde
       *[other] { $count } Runden
    }
few =
    { $count ->
        [1] eine
        [2] zwei
        [3] drei
        [4] vier
        [5] fünf
        [6] sechs
        [7] sieben
        [8] acht
        [9] neun
       *[other] { $count }
    }
doubles = Pasch
on-any-die = { $face } auf irgendeinem Würfel
until-relieved = jemand anderes kommt
until-relieved-or = jemand anderes kommt, doch höchstens { turns }
until-roll = { $roll } fällt
which-piece = Welche Figur?
which-player = Welcher Spieler?
which-piece-of = Welche Figur von { $player }?
colour-red = Rot
colour-orange = Orange
colour-yellow = Gelb
colour-green = Grün
colour-blue = Blau
colour-purple = Lila
colour-pink = Rosa
colour-brown = Braun
colour-grey = Grau

## The transcript

message-move = { $player } würfelte eine { $roll } und zog von { $from } auf { $to }
message-cancel = { $player } würfelte eine { $roll }; Zug ungültig, zurück auf { $to }
message-ask = { $player } wurde gefragt „{ $question }“: { $answer }
message-displaced = { $player } wurde von { $from } auf { $to } gesetzt
message-skip = { $player } setzt aus
message-held = { $player } sitzt auf { $to } fest
message-out = { $player } scheidet aus
message-win = { $player } gewinnt das Spiel
message-rank = { $player } kommt auf Platz { $rank }
message-draw = Niemand kann ziehen; das Spiel endet unentschieden
message-rounds-over = Die Runden sind vorbei; das Spiel endet unentschieden
message-extra-move = { $player } zog noch { $roll } weiter, von { $from } auf { $to }
message-extra-lost = { $player } konnte nicht noch { $roll } weiterziehen
message-choice = { $player } wählte „{ $option }“
message-card = { $player } zog „{ $card }“
message-card-move = { $player } zog „{ $card }“ und ging von { $from } auf { $to }
lines-left-out =
    (dieser Wurf geht noch bis zu { $count } { $count ->
        [one] Zeile
       *[other] Zeilen
    } weiter)

## The story

story-of = { $player } { $what }
story-rolls = würfelt { $roll }
story-extra = zieht noch { $roll } weiter
story-extra-lost = kann nicht noch { $roll } weiterziehen
story-draws = zieht { $card }
story-cancelled = { $roll }, und der Zug ist ungültig
story-enters = kommt auf { $to } ins Spiel
story-moves = zieht von { $from } auf { $to }
story-goes-back = geht von { $from } auf { $to } zurück
story-goes-to-start = geht von { $from } zum Start zurück
story-goes-on = rückt von { $from } auf { $to } vor
story-bounces = läuft von { $from } über das letzte Feld hinaus und prallt auf { $to } zurück
story-overshoots = läuft von { $from } über das letzte Feld hinaus und landet auf { $to }
story-refused = kann nicht { $distance } ziehen: das ginge über das letzte Feld hinaus
story-not-entered = kommt mit diesem Wurf nicht vom Start weg
story-still-held = sitzt weiter fest
story-forbidden = hat keinen erlaubten Zug
story-home = hat eine Figur ins Ziel gebracht
story-snake = eine Schlange!
story-ladder = eine Leiter!
story-slides = rutscht von { $from } hinunter auf { $to }
story-climbs = klettert von { $from } hinauf auf { $to }
story-label = landet auf { $label }
story-effect = { $name }!
story-stays = bleibt auf { $cell }
story-throws = wirft { $roll }
story-right = wird { $question } gefragt und hat recht: { $right }
story-wrong = wird { $question } gefragt und liegt falsch; richtig ist { $right }
story-answers = wird { $question } gefragt und sagt { $answer }
story-chooses = wird { $question } gefragt und wählt { $option }
story-counter = hat jetzt { $name } { $value }
story-no-skip = muss nicht mehr aussetzen
story-skip = muss { turns } aussetzen
story-held = sitzt fest, bis { $until }
story-freed = ist wieder frei
story-meets = trifft { $other } auf { $cell }
story-undo = muss den Zug zurücknehmen
story-again = darf noch einmal würfeln
story-last-round = Runde { $round } war die letzte
missed-for-roll = { $line }, wegen der gewürfelten { $roll }
missed-for-cell = { $line }, wegen Feld { $cell }
missed-for-snake = { $line }, wegen der Schlange auf { $cell }
missed-for-ladder = { $line }, wegen der Leiter auf { $cell }
missed-for-card = { $line }, wegen der Karte { $card }
missed-for-meeting = { $line }, wegen des Treffens mit { $other }
missed-for-player = { $line }, wegen des Zugs von { $other }
missed-for-rule = { $line }, wegen einer Regel vor dem Wurf
missed-until = { $line }, bis { $until }

## Prompts at the table

prompt-spin = { $player }, drehe das Glücksrad { $low }..{ $high }
prompt-throw = { $player }, wirf jetzt { $dice }
prompt-roll = { $player }, würfle { $dice }
prompt-draw = { $player }, ziehe vom Stapel { $deck }
prompt-yes-or-no = ja oder nein
prompt-type-answer = tippe die Antwort
prompt-type-option = tippe den Buchstaben oder die Antwort
prompt-see-picture = schau dir das Bild auf der Karte an
prompt-number = eine Zahl von { $first } bis { $last }
prompt-start-cell = 0 für den Start
prompt-command-is = der Befehl ist /{ $command }
prompt-replace = In { $file } steht ein unfertiges Spiel. Ersetzen?
how-to-roll = Enter würfelt, oder tippe, was deine Würfel zeigen. `help` erklärt mehr.
how-to-draw = Enter zieht eine Karte, oder tippe, was auf deiner steht. `help` erklärt mehr.
help-roll = snl würfelt
help-roll-or-draw = snl würfelt oder zieht die Karte
help-faces = was deine Würfel zeigen, eine Zahl für jeden
help-card-example = Rückenwind
help-card = was auf deiner Karte steht, oder der Anfang davon
help-answer = eine Frage beantworten, deren Antwort nicht in den Regeln steht
help-verdict = sagen, ob eine gesprochene Antwort stimmte
help-choice-example = 2, oder Ja
help-faces-example = 4, oder 3 5
help-choice = wählen: die Nummer, der Text oder sein Anfang
help-piece = eine Figur wählen, nach ihrem Feld
help-hint = die Möglichkeiten einer Wahl bewerten
help-undo = den letzten Wurf eines Menschen zurücknehmen
help-save = das Spiel speichern, für `{ $command }`
help-board = das Brett noch einmal zeigen
help-cards = vor dem Ziehen die übrigen Karten zeigen
help-rules = die Regeln zeigen
help-quit = aufhören
advice-impossible = Das kann nicht sein; versuche es noch einmal.
advice-not-an-option = { $typed } steht nicht zur Wahl; meintest du { $meant }?
advice-not-a-command = { $typed } ist kein Befehl; meintest du `{ $meant }`?
advice-card = Drücke Enter zum Ziehen, oder tippe, was auf deiner Karte steht; `cards` zeigt die übrigen.
advice-answer = Tippe die Antwort; oder `/{ $yes }` oder `/{ $no }`, wenn jemand sie schon beurteilt hat; oder `help`.
advice-number = Tippe { $number }, oder `help`.
advice-numbers = Tippe eine dieser Zahlen, oder `help`.
advice-option = Tippe die Nummer oder den Text einer Möglichkeit, oder `help`.
advice-verdict = Tippe ja oder nein, oder `help`.
advice-roll =
    Drücke Enter zum Würfeln, oder tippe, was { $count ->
        [one] dein Würfel
       *[other] jeder Würfel
    } zeigt, etwa `{ $example }`, oder `help`.
no-card-now = Gerade ist keine Karte zu ziehen.
no-choice-now = Gerade gibt es nichts zu wählen.
no-roll-to-undo = Es gibt keinen Wurf zum Zurücknehmen.
roll-undone = Der letzte Wurf ist zurückgenommen.
answer-right = Richtig. Die Antwort ist { $right }
answer-wrong = Falsch. Die Antwort ist { $right }
save-where = Gib an, wohin, etwa `save spiel.json`.
not-saved = Nicht gespeichert.
saved = Gespeichert in { $file }.
saved-before-roll = Gespeichert in { $file }, mit dem Stand vor diesem Wurf.
last-round = Das ist die letzte Runde.
round-of = Runde { $round } von { $last }.
deck-of-questions = Fragen
deck-left = Der Stapel { $deck } hat noch { cards }.
standing-out = ist ausgeschieden
standing-won = hat gewonnen
standing-rank = ist auf Platz { $rank }
standing-start = steht am Start
standing-on = steht auf { $cell }
standing-skip = setzt { turns } aus
standing-held = sitzt fest, bis { $until }
standing-pieces = hat { $pieces }
pieces-on =
    { $count ->
        [one] eine Figur auf { $cells }
       *[other] Figuren auf { $cells }
    }
some-pieces =
    { $place ->
        [first] { few } { $count ->
            [one] Figur
           *[other] Figuren
        }
       *[later] { few }
    }
pieces-at-start = { some-pieces } am Start
pieces-home = { some-pieces } im Ziel
hint-piece-at-start = eine Figur am Start (0)
hint-piece = die Figur auf { $cell }
hint-win = { $percent }% Siegchance
hint-edge = { $percent }% Siege minus Niederlagen
hint-turns = noch { $turns } Züge
hint-best = gut
hint-then = dann
hint-more = und { $count } weitere

## On the board

caption-start = Start
caption-finish = Ziel
caption-to-start = Zum Start
caption-go-to = Auf { $cell }
caption-ahead = { $count } vor
caption-back = { $count } zurück
caption-miss =
    { $count ->
        [one] Aussetzen
       *[other] { $count }× aussetzen
    }
caption-choose = Wähle
caption-swap = Tausche
caption-stuck = Warte
caption-out = Raus
caption-again = Noch einmal
heat-caption = Landungen auf jedem Feld in einem mittleren Spiel, allein gespielt

## The key: its headings

key-title = So wird gespielt
section-start = Zu Beginn
section-turn = Dein Zug
section-board = Das Brett
section-players = Begegnungen
section-cards = Die Karten
section-more = Weitere Regeln
section-end = Das Ende
section-notes = Hinweise
key-cut-short = … und mehr in der Regeldatei.

## The key: dice

dice =
    { $count ->
        [one] einen Würfel
       *[other] { few } Würfel
    }
dice-sided = { dice } mit { $sides } Seiten
dice-marked = { dice } mit den Zahlen { $faces }
spinners =
    { $count ->
        [one] ein Glücksrad
       *[other] { few } Glücksräder
    } von { $low } bis { $high }
card-of = eine Karte vom Stapel { $deck }
throw =
    { $how ->
        [spin] drehe { $dice }
        [draw] ziehe { $dice }
       *[roll] wirf { $dice }
    }
counted =
    { $counts ->
        [highest] die höchste Zahl
        [lowest] die niedrigste Zahl
       *[total] die Summe
    }
your-piece =
    { $pieces ->
        [several] {" "}mit einer deiner Figuren
       *[one] {""}
    }
throw-and-move =
    { throw } und gehe{ your-piece } { $counts ->
        [face] so viele Felder
       *[several] um { counted }
    } vor
draw-and-move = { throw } und tu{ your-piece }, was darauf steht

## The key: the game as a whole

for-players = für { $count } Spieler
for-players-from = ab { $fewest } Spielern
for-players-between = für { $fewest } bis { $most } Spieler
the-start = Start
begin-at-start = alle beginnen{ with-pieces } am Start
begin-on = alle beginnen{ with-pieces } auf { $cell }
begin-some-on =
    aber { $count ->
        [one] eine davon beginnt
       *[other] { $count } davon beginnen
    } auf { $cells }
own-routes = alle folgen dem Weg ihrer Farbe, und die Zahlen in diesen Regeln zählen entlang dieses Wegs
two-sit-opposite = zu zweit sitzt man einander gegenüber
with-pieces =
    { $count ->
        [one] {""}
       *[other] {" "}mit je { few } Figuren
    }
take-turns = wenn du an der Reihe bist, { $throw }
unless-other-dice = { $throw }, sofern keine Regel unten andere Würfel nennt
enter =
    du musst { $roll } würfeln, { $pieces ->
        [several] damit eine Figur den Start verlässt
       *[one] um den Start zu verlassen
    }
enter-at =
    vom Start { $pieces ->
        [several] kommt eine Figur
       *[one] kommst du
    } direkt auf { $cell }
counter-own = zähle deine eigene { $name }-Zahl, von { $low } bis { $high }
counter-shared = alle teilen sich eine { $name }-Zahl, von { $low } bis { $high }
counter-begins = sie beginnt bei { $value }
dice-at =
    solange { $pieces ->
        [several] alle deine Figuren, die nicht im Ziel sind, auf { $cells } stehen
       *[one] du auf { $cells } stehst
    }, { $throw }
before-roll = vor jedem Wurf
before-roll-at =
    vor jedem Wurf{ $pieces ->
        [several] , solange alle deine Figuren, die nicht im Ziel sind, auf { $cells } stehen
       *[one] {" "}von { $cells } aus
    }
last-throw-counts = wenn mehrere dieser Regeln sagen, womit du würfelst, gilt die letzte
pick-a-piece = du wählst die Figur, musst aber eine ziehen, wenn du kannst. Eine Figur im Ziel bleibt dort
pick-any-piece = du wählst die Figur, musst aber eine ziehen, wenn du kannst
forbidden =
    { $pieces ->
        [several] eine Figur
       *[one] deine Figur
    } darf nicht ziehen, wenn { $condition }
impassable =
    { $pieces ->
        [several] eine Figur
       *[one] deine Figur
    } darf ein Feld nicht überspringen, wenn { $condition }
compulsory = eine Figur, die ziehen kann, hat Vorrang vor den übrigen, wenn { $condition }
earlier-comes-first = verlangen diese Regeln verschiedene Figuren, gilt die frühere
no-move =
    wenn { $pieces ->
        [several] keine Figur
       *[one] sie nicht
    } ziehen darf, endet dein Zug
no-move-lost =
    wenn { $pieces ->
        [several] keine Figur
       *[one] sie nicht
    } ziehen darf, wird mit diesem Wurf nicht gezogen
on-any-roll = bei jedem Wurf
on-any-roll-at = bei jedem Wurf von { $cells } aus
on-roll = wenn du { $roll } würfelst
on-roll-at = wenn du von { $cells } aus { $roll } würfelst
in-a-row = { $heading }, und das { $count }-mal hintereinander in einem Zug
even-without-a-move = { $heading }, auch wenn du nicht ziehen kannst
ladders = landest du am Fuß einer Leiter, klettere hinauf
snakes = landest du auf dem Kopf einer Schlange, rutsche bis zu ihrem Schwanz hinunter
on-ladder = bevor du eine Leiter hinaufkletterst
on-snake = bevor du eine Schlange hinunterrutschst
on-land = wo immer du landest
on-land-at = wenn du auf { $cells } landest
on-cells = auf { $cells }
on-start = am Start
chain-on = schickt dich ein Feld auf ein anderes, tu auch, was dort gilt
chain-off = schickt dich ein Feld auf ein anderes, passiert dort nichts mehr
on-collision = wenn du auf einer fremden Figur landest
still-sharing = wenn dann noch eine fremde Figur auf deinem Feld steht
they-go = muss diese
collision-share = mehrere Spieler dürfen auf einem Feld stehen
collision-send-home = { $when }, { they-go } zurück zum Start
collision-swap = { $when }, { they-go } auf das Feld, von dem du kamst; dort passiert nichts
collision-block = { $when }, nimm deinen Zug zurück
safe-cells = auf { $cells } dürfen mehrere gefahrlos stehen
named-rule = die Regel { $name }
skips-do-not-add = Aussetzen sammelt sich nicht an: nur die letzte Zahl gilt
moved-is-free = wer versetzt wird, muss nicht mehr warten
waiting-has-no-extra = wer warten oder aussetzen muss, hat keinen Extrawurf
deck-size = der Stapel { $deck } hat { cards }
deck-put-back = lege jede zurück und mische vor jedem Ziehen
deck-shuffle = mische sie, und wieder, wenn alle gezogen sind
cards-alike = { $named }, { cards }
cards-unnamed = eine von { $count } weiteren
cards-likewise = ebenso, mit der Farbe der Karte
card-moves = gehe { cells } vor
card-is-roll = das gilt als Wurf von { $value }, doch zuerst
no-colour-ahead = liegt kein Feld der Farbe mehr vor dir, gehe ins Ziel
overshoot =
    wenn ein Zug { $pieces ->
        [several] eine Figur
       *[one] dich
    } über { $last } hinaus führen würde, { $then }
overshoot-stay =
    { $pieces ->
        [several] kann sie den Wurf nicht nehmen
       *[one] bleib stehen
    }
overshoot-win =
    { $pieces ->
        [several] ist sie trotzdem im Ziel
       *[one] bist du trotzdem im Ziel
    }
overshoot-bounce = zähle die übrigen Schritte rückwärts
overshoot-start = gehe zurück zum Start
goal-range = auf { $cells } ist eine Figur sicher und darf noch weiterziehen
win-alone =
    { $pieces ->
        [several] bringe alle deine Figuren auf { $goal }
       *[one] lande auf { $goal }
    }, um zu gewinnen
win-first =
    wer zuerst { $pieces ->
        [several] alle Figuren auf { $goal } bringt
       *[one] auf { $goal } landet
    }, gewinnt
win-round = { win-first }; die Runde wird aber zu Ende gespielt, und alle, die darin ankommen, teilen sich den Sieg
win-all = { win-first }, und die anderen spielen um die Plätze weiter
furthest =
    wer { $pieces ->
        [several] mit den Feldern seiner Figuren die höchste Summe hat
       *[one] am weitesten vorn steht
    }
limit-alone = du hast dafür { rounds }
limit-places = das Spiel dauert höchstens { rounds }. Die übrigen Plätze werden der Reihe nach vergeben; zuerst kommt, { furthest }
limit-winner = das Spiel dauert höchstens { rounds }. Ist dann niemand im Ziel, gewinnt, { furthest }; bei Gleichstand wird der Sieg geteilt
tips = ein Schild auf einem Feld nennt die beste Wahl dort, wenn man allein spielt. Wo keines ist, gibt es keine Wahl, oder sie hängt von mehr ab als vom Feld
tip-is = die beste Wahl ist { $option }
numbers-in-corners = jede Farbe zählt die Felder von ihrem eigenen Start an, und ihre Zahl steht in der Ecke, die zu diesem Start weist. Sind auf einem Feld Zahlen eingerahmt, gelten seine Zeichen nur für diese Farben
numbers-of-side = die Zahlen und Zeichen gelten für eine Farbe: { $colour }. Jede andere Farbe hat dieselben auf ihrem eigenen Weg

## The key: actions

do-nothing = tu nichts
carry-on = spiele wie gewohnt weiter
go-to-start = gehe zum Start
go-to = gehe auf { $cell }
go-to-colour =
    gehe auf das { $count ->
        [2] übernächste
        [3] drittnächste
       *[other] nächste
    } Feld in { $colour }
go-forward = gehe { cells } vor
go-back = gehe { cells } zurück
go-forward-by = gehe vor um { $number }
go-back-by = gehe zurück um { $number }
go-same-steps = gehe noch einmal genauso weit
swap = { $whom }, tauscht mit dir den Platz
quietly = { $action }; dort passiert nichts
quietly-among-others = { $action }; dort passiert nichts, außer du landest auf einer fremden Figur
leads-nowhere = { $action }; wohin das auch führt, dort passiert nichts
miss-none = setze nicht mehr aus
miss = setze { turns } aus
miss-as-many = setze so oft aus, wie { $number } angibt
wait-for-relief = warte, bis jemand anderes auf demselben Feld landet
wait-turns = setze { turns } aus, oder nur, bis jemand anderes auf demselben Feld landet
wait-as-many = setze so oft aus, wie { $number } angibt, oder nur, bis jemand anderes auf demselben Feld landet
wait-for-roll = warte, bis du { $roll } würfelst
release = höre auf, zu warten oder auszusetzen
leave = scheide aus
roll-again = würfle noch einmal
extra-move =
    ziehe danach ohne Wurf{ $pieces ->
        [several] {" "}eine deiner Figuren
       *[one] {""}
    } vor um { $number }
extra-move-back =
    ziehe danach ohne Wurf{ $pieces ->
        [several] {" "}eine deiner Figuren
       *[one] {""}
    } zurück um { $number }
no-extra-roll = mache keinen Extrawurf
stay =
    { $usual ->
        [cell] beachte das Feld nicht
        [slide] rutsche nicht
        [climb] klettere nicht
       *[move] ziehe nicht
    }
usual =
    { $usual ->
        [cell] die Wirkung des Feldes
        [slide] das Rutschen
        [climb] das Klettern
       *[move] das übliche Ziehen
    }
instead = { $action }; das ersetzt { usual }
move-instead = ein solcher Zug ersetzt { usual }
instead-if-you = bist du das selbst, ersetzt es { usual }
card-instead = { $action }; ein Zug darauf ersetzt { usual }
usual-still-follows = danach kommt aber noch { usual }, und damit endet das Warten
take-back = nimm den Zug zurück
undo-roll = mache alles rückgängig, was dieser Wurf bewirkt hat
cancel-turn = beende deinen Zug dort, wo er begann
throw-this-time =
    diesmal { throw }{ $counts ->
        [face] {""}
       *[several] ; es zählt { counted }
    }
draw = ziehe { $card }
say = sage { $text }
add = erhöhe { $target } um { $number }
subtract = verringere { $target } um { $number }
set = setze { $target } auf { $number }
count-roll-as = zähle den Wurf als { $number }
name-throw =
    { throw } und nenne { $counts ->
        [face] das Ergebnis
       *[several] { counted }
    } { $name }
name-number = nimm { $number } und nenne das { $name }
follow-rule = folge der Regel { $name }
follow-rule-with = folge der Regel { $name }, wobei { $values }
value-is = { $name } für { $number } steht
choose = wähle deine Antwort auf { $question }
option-only-if = { $option }, nur wenn { $condition }
if = wenn { $condition }
else-if = andernfalls, wenn { $condition }
else = andernfalls
then = dann
branch = { $heading }: { $actions }
others-must = { $whom }, muss das tun
others-must-do = { $whom }, muss das tun: { $actions }
occupants = wer sonst auf deinem Feld steht
others = wer außer dir mitspielt
leader = wer vorn liegt
last = wer ganz hinten liegt
chosen =
    { $pieces ->
        [several] eine fremde Figur, die du auswählst
       *[one] wen du auswählst
    }
chosen-on =
    { $pieces ->
        [several] eine fremde Figur auf { $cells }, die du auswählst
       *[one] wen du auf { $cells } auswählst
    }

## The key: numbers

chosen-number = die Zahl, die du für { $question } wählst, mindestens { $first } und höchstens { $last }
own-count = deine { $name }-Zahl
shared-count = die { $name }-Zahl
which-die = die Zahl des { $count }. Würfels
whose-pieces =
    { $whose ->
        [own] deiner anderen Figuren
       *[others] der fremden Figuren
    }
pieces-count = die Anzahl { whose-pieces }, die { $cell } besetzen
cells-between = die Felder von { $first } bis { $last }
way =
    { $way ->
        [behind] hinter dir
       *[ahead] vor dir
    }
nearest-snake = die nächste Schlange { way }
nearest-ladder = die nächste Leiter { way }
nearest-colour = das nächste Feld in { $colour } { way }
nearest-named = das nächste { $name }-Feld { way }
where-roll-leads = das Zielfeld des Wurfs
new-throw =
    { $how ->
        [draw] die Zahl, die { $dice } zeigt
       *[roll] { $counts ->
            [face] die neu geworfene Zahl
           *[several] { counted } eines neuen Wurfs
        } für { $dice }
    }
negated = minus { $number }
plus = { $left } plus { $right }
minus = { $left } minus { $right }
times = { $left } mal { $right }
sum = das, was { $left } plus { $right } ergibt
difference = das, was { $left } minus { $right } ergibt
product = das, was { $left } mal { $right } ergibt
quotient = das, was { $left } durch { $right } abgerundet ergibt
remainder = das, was { $left } durch { $right } als Rest lässt
smaller = entweder { $left } oder { $right }, je nachdem, was kleiner ist
larger = entweder { $left } oder { $right }, je nachdem, was größer ist
value-round = die Nummer der Runde
value-players = die Zahl der Spieler
value-picked = ihr Feld
value-passed = dieses Feld
value-position =
    { $pieces ->
        [several] das Feld deiner Figur
       *[one] dein Feld
    }
value-from = das Ausgangsfeld des Wurfs
value-origin = das Ausgangsfeld des ganzen Zugs
value-seat = deine Stelle in der Reihenfolge
value-roll = die Augenzahl
value-tail = das Ende der Schlange
value-top = das obere Ende der Leiter
value-destination = das Ende der Schlange oder Leiter auf deinem Feld
value-steps = die Schrittzahl
value-start = das Startfeld
value-goal = das Ziel
value-leader = das Feld des Führenden
value-last = das Feld des Letzten
the-answer = die richtige Antwort
your-name = dein Name
with-gaps =
    { $text }, wobei in { $count ->
        [one] die Lücke { $values } kommt
       *[other] die Lücken { $values } kommen
    }
gaps-are =
    in { $count ->
        [one] die Lücke kommt
       *[other] die Lücken kommen
    } { $values }

## The key: conditions

is = { $left } genau { $right } ist
is-not = { $left } nicht { $right } ist
is-less = { $left } kleiner als { $right } ist
is-at-most = { $left } höchstens { $right } ist
is-more = { $left } größer als { $right } ist
is-at-least = { $left } mindestens { $right } ist
from-to = { $first } bis { $last }
from-to-by = { $first } bis { $last } in { $step }er-Schritten
some-piece-on = eine { whose-pieces } { $cell } besetzt
no-piece-on = keine { whose-pieces } { $cell } besetzt
answers-right = du auf { $question } richtig antwortest
answers-wrong = du auf { $question } falsch antwortest
says-yes = du auf { $question } ja sagst
says-no = du auf { $question } nein sagst
all-of = all das zutrifft
any-of = etwas davon zutrifft
listed-condition = wenn { $condition }

## The kit

kit-title = Figuren und Würfel
kit-standing = Schneide jede Figur aus und falte sie an den gestrichelten Linien, sodass sie steht.
kit-counters = Schneide die Figuren aus.
kit-cube = Schneide an den durchgezogenen Linien, falte an den gestrichelten und klebe die Laschen innen fest.
kit-spinner = Halte eine Büroklammer mit einer Bleistiftspitze in der Mitte fest und schnipse sie an.
kit-spinner-again = Drehe einmal für jeden Würfel, den du brauchst.
kit-rounds = Streiche jede Runde durch, wenn sie vorbei ist.
kit-own-track = Deine { $name }-Zahl: Schneide für alle je eine Marke aus. Lege sie auf { $value } und verschiebe sie, wenn sich die Zahl ändert.
kit-shared-track = Die gemeinsame { $name }-Zahl: Schneide die Marke aus. Lege sie auf { $value } und verschiebe sie, wenn sich die Zahl ändert.
kit-both-sides = Drucke die Seiten { $first } bis { $last } beidseitig, an der langen Kante gewendet. Schneide an den Linien.
kit-blank = Diese Seite ist leer, damit jede Karte ihre Rückseite bekommt.
kit-card-elsewhere = Diese Karte steht ganz auf dem Lösungsblatt.
kit-answers = Lösungen
kit-in-the-rules = In den Regeln
poster-sheet = Reihe { $row }, Spalte { $column }
poster-join = Schneide an den gestrichelten Linien und lege dieses Blatt so auf seine Nachbarn, dass sich die Marken decken.

## The built-in games

classic-title = Schlangen und Leitern
goose-title = Das Gänsespiel
goose-goose = Gans
goose-bridge = Brücke
goose-inn = Wirtshaus
goose-well = Brunnen
goose-maze = Irrgarten
goose-prison = Gefängnis
goose-death = Tod

## Play, in the studio

table-make = Bauen
table-play = Spielen
table-roll = Würfeln
table-go-on = Weiter
table-undo = Zurück
table-story = Verlauf
table-new-game = Neues Spiel
table-sound = Ton
table-hint = Tipp
table-best = am besten
table-wins-percent = gewinnt { $percent }
table-turns-to-go = noch { $turns } Züge
table-yes = Ja
table-no = Nein
table-right = Richtig
table-wrong = Falsch
table-for-a-referee = Für alle, die die Antwort gehört haben
table-answer = Antworten
table-your-answer = Deine Antwort
table-was-right = Richtig! Die Antwort: { $right }
table-was-wrong = Leider nein. Die Antwort: { $right }
table-seen-before = Diese Frage wurde schon beantwortet.
table-count-as-right = Als richtig zählen
table-count-as-wrong = Als falsch zählen
table-picture = Das Bild der Karte
table-to-begin = Würfle, um zu beginnen
table-to-roll = { $player } ist dran
table-is-playing = { $player } spielt …
table-is-asked = Eine Frage für { $player }
table-moves-more = { $player } zieht { $steps } weiter …
table-wins = { $player } gewinnt!
table-share-the-win = { $players } gewinnen zusammen!
table-draw = Das Spiel endet unentschieden
table-play-again = Noch einmal
table-start = Start
table-at-start = am Start
table-on = auf { $cell }
table-home = { $home }/{ $all } im Ziel
table-out = ausgeschieden
table-winner = gewonnen
table-rank = Platz { $rank }
table-skips = aussetzen: { $turns }
table-held = sitzt fest, bis { $until }
table-round = Runde { $round } von { $last }
table-cards-left = { $deck }: noch { $left }
table-rules = Die Spielregeln
table-earlier-rules = Dieses Spiel behält die Regeln, mit denen es begann.
table-set-up-again = Wieder aufbauen
table-who-plays = Wer spielt mit?
table-add-player = Spieler dazu
table-add-computer = Computer dazu
table-player = Spieler { $seat }
table-person = Mensch
table-computer = Computer
table-easy = Leicht
table-fair = Mittel
table-hard = Schwer
table-name-of = Name von Spieler { $seat }
table-who-sits = Wer spielt auf Platz { $seat }
table-remove-player = Spieler { $seat } entfernen
table-cancel = Abbrechen
table-kept-games = Spiele zum Weiterspielen
table-go-back = Weiterspielen
table-delete = Löschen
table-delete-game = Das Spiel von { $players } endgültig löschen?
table-under-way = Läuft noch
table-over = Beendet
table-rolls = Würfe: { $rolls }

## What the studio's house rules write

recipe-which-die = Welcher Würfel?
recipe-move-how-far = Wie weit ziehst du?
recipe-which-way = Wohin?
recipe-forward = Vorwärts
recipe-back = Zurück
recipe-go-on = Weiter?
recipe-roll = Würfeln
recipe-stop = Aufhören
recipe-how-far = Wie weit?
recipe-climb-to = Hinauf auf { $destination }?
recipe-climb = Klettern
recipe-stay = Bleiben
recipe-bite-note = Jede Schlange schickt dich { $bite } Felder zurück.
recipe-was-right = Hat { $player } die Frage richtig beantwortet?
recipe-laps = Runden
recipe-passes = Freikarten
recipe-bites = Bisse
