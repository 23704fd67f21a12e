# Spanish. Made by a language model, and not yet read by a native speaker. The comments are in en.ftl.

## Everywhere

language-names = Spanish, español, espanol, castellano
and = { $first } y { $last }
or = { $first } o { $last }
quote = «{ $text }»
sentence = { $text }.
range = { $first } a { $last }
yes = sí
no = no
yes-words = sí, si, s
no-words = no, n
numbered-player = Jugador { $seat }
cells =
    { $count ->
        [one] 1 casilla
       *[other] { $count } casillas
    }
turns =
    { $count ->
        [one] 1 turno
       *[other] { $count } turnos
    }
cards =
    { $count ->
        [one] 1 carta
       *[other] { $count } cartas
    }
rounds =
    { $count ->
        [one] 1 ronda
       *[other] { $count } rondas
    }
few =
    { $count ->
        [1] una
        [2] dos
        [3] tres
        [4] cuatro
        [5] cinco
        [6] seis
        [7] siete
        [8] ocho
        [9] nueve
       *[other] { $count }
    }
doubles = dobles
on-any-die = { $face } en cualquier dado
until-relieved = que llegue otro jugador
until-relieved-or = que llegue otro jugador, o durante { turns }
until-roll = sacar { $roll }
which-piece = ¿Qué ficha?
which-player = ¿Qué jugador?
which-piece-of = ¿Qué ficha de { $player }?
colour-red = rojo
colour-orange = naranja
colour-yellow = amarillo
colour-green = verde
colour-blue = azul
colour-purple = morado
colour-pink = rosa
colour-brown = marrón
colour-grey = gris

## The transcript

message-move = { $player } sacó un { $roll } y pasó de { $from } a { $to }
message-cancel = { $player } sacó un { $roll }; turno anulado, vuelve a { $to }
message-ask = A { $player } le preguntaron «{ $question }»: { $answer }
message-displaced = La ficha de { $player } pasó de { $from } a { $to }
message-skip = { $player } pierde un turno
message-held = { $player } espera en { $to }
message-out = { $player } queda fuera de la partida
message-win = { $player } gana la partida
message-rank = { $player } termina en el puesto { $rank }
message-draw = Nadie puede moverse; la partida acaba en empate
message-rounds-over = Se han acabado las rondas; la partida acaba en empate
message-extra-move = { $player } contó { $roll } más, de { $from } a { $to }
message-extra-lost = { $player } no pudo contar { $roll } más
message-choice = { $player } eligió «{ $option }»
message-card = { $player } robó «{ $card }»
message-card-move = { $player } robó «{ $card }» y pasó de { $from } a { $to }
lines-left-out =
    (esta tirada sigue hasta { $count } { $count ->
        [one] línea
       *[other] líneas
    } más)

## The story

story-of = { $player } { $what }
story-rolls = saca { $roll }
story-extra = cuenta { $roll } más
story-extra-lost = no puede contar { $roll } más
story-draws = roba { $card }
story-cancelled = { $roll }, y el turno se anula
story-enters = entra en el tablero en { $to }
story-moves = va de { $from } a { $to }
story-goes-back = retrocede de { $from } a { $to }
story-goes-to-start = vuelve de { $from } a la salida
story-goes-on = avanza de { $from } a { $to }
story-bounces = sale de { $from }, se pasa de la última casilla y rebota hasta { $to }
story-overshoots = sale de { $from }, se pasa de la última casilla y acaba en { $to }
story-refused = no puede avanzar { $distance }: se pasaría de la última casilla
story-not-entered = no puede dejar la salida con esta tirada
story-still-held = sigue esperando
story-forbidden = no tiene ninguna jugada permitida
story-home = ha llevado una ficha a la meta
story-snake = ¡una serpiente!
story-ladder = ¡una escalera!
story-slides = baja de { $from } a { $to }
story-climbs = sube de { $from } a { $to }
story-label = cae en { $label }
story-effect = ¡{ $name }!
story-stays = se queda en { $cell }
story-throws = tira y saca { $roll }
story-right = responde a { $question } y acierta: { $right }
story-wrong = responde a { $question } y falla; la respuesta es { $right }
story-answers = responde a { $question } que { $answer }
story-chooses = ante { $question } elige { $option }
story-counter = tiene ahora { $name } { $value }
story-no-skip = ya no pierde ningún turno
story-skip = perderá { turns }
story-held = debe esperar hasta { $until }
story-freed = vuelve a estar libre
story-meets = se encuentra con { $other } en { $cell }
story-undo = tiene que deshacer la jugada
story-again = puede tirar otra vez
story-last-round = La ronda { $round } ha sido la última
missed-for-roll = { $line }, por sacar { $roll }
missed-for-cell = { $line }, por caer en { $cell }
missed-for-snake = { $line }, por la serpiente de { $cell }
missed-for-ladder = { $line }, por la escalera de { $cell }
missed-for-card = { $line }, por la carta { $card }
missed-for-meeting = { $line }, por encontrarse con { $other }
missed-for-player = { $line }, por la jugada de { $other }
missed-for-rule = { $line }, por una regla previa a la tirada
missed-until = { $line } hasta { $until }

## Prompts at the table

prompt-spin = { $player }, gira la ruleta { $low }..{ $high }
prompt-throw = { $player }, ahora tira { $dice }
prompt-roll = { $player }, tira { $dice }
prompt-draw = { $player }, roba del mazo { $deck }
prompt-yes-or-no = sí o no
prompt-type-answer = escribe la respuesta
prompt-type-option = escribe la letra o la respuesta
prompt-see-picture = mira la imagen de la carta
prompt-number = un número de { $first } a { $last }
prompt-start-cell = 0 para la salida
prompt-command-is = la orden es /{ $command }
prompt-replace = { $file } guarda una partida sin terminar. ¿Reemplazarla?
how-to-roll = Pulsa Enter para tirar, o escribe lo que marcan tus dados. `help` explica más.
how-to-draw = Pulsa Enter para robar, o escribe lo que dice tu carta. `help` explica más.
help-roll = snl tira los dados
help-roll-or-draw = snl tira los dados o roba la carta
help-faces = lo que marcan tus dados, un número por dado
help-card-example = Viento
help-card = lo que dice tu carta, o cómo empieza
help-answer = responde a una pregunta cuya respuesta no está en las reglas
help-verdict = di si una respuesta dicha en voz alta era correcta
help-choice-example = 2, o Atrás
help-faces-example = 4, o 3 5
help-choice = elige una opción por su número, su texto o cómo empieza
help-piece = elige una ficha por su casilla
help-hint = ordena las opciones de mejor a peor
help-undo = deshace la última tirada de una persona
help-save = guarda la partida, para `{ $command }`
help-board = muestra otra vez el tablero
help-cards = antes de robar, muestra las cartas que quedan
help-rules = muestra las reglas
help-quit = deja de jugar
advice-impossible = Eso no puede salir; prueba otra vez.
advice-not-an-option = { $typed } no es una opción; ¿querías decir { $meant }?
advice-not-a-command = { $typed } no es una orden; ¿querías decir `{ $meant }`?
advice-card = Pulsa Enter para robar, o escribe lo que dice tu carta; `cards` muestra las que quedan.
advice-answer = Escribe la respuesta; o `/{ $yes }` o `/{ $no }`, si alguien ya la ha juzgado; o `help`.
advice-number = Escribe { $number }, o `help`.
advice-numbers = Escribe uno de esos números, o `help`.
advice-option = Escribe el número o el texto de una opción, o `help`.
advice-verdict = Escribe sí o no, o `help`.
advice-roll =
    Pulsa Enter para tirar, o escribe lo que marca { $count ->
        [one] tu dado
       *[other] cada dado
    }, como `{ $example }`, o `help`.
no-card-now = Ahora no hay que robar ninguna carta.
no-choice-now = Ahora no hay nada que elegir.
no-roll-to-undo = No hay ninguna tirada que deshacer.
roll-undone = Se ha deshecho la última tirada.
answer-right = Correcto. La respuesta es { $right }
answer-wrong = Incorrecto. La respuesta es { $right }
save-where = Indica dónde, como en `save partida.json`.
not-saved = No se ha guardado.
saved = Guardada en { $file }.
saved-before-roll = Guardada en { $file }, como estaba antes de esta tirada.
last-round = Esta es la última ronda.
round-of = Ronda { $round } de { $last }.
deck-of-questions = Preguntas
deck-left = Al mazo { $deck } le { $count ->
        [one] queda
       *[other] quedan
    } { cards }.
standing-out = está fuera
standing-won = ha ganado
standing-rank = ha terminado en el puesto { $rank }
standing-start = está en la salida
standing-on = está en { $cell }
standing-skip = pierde { turns }
standing-held = espera hasta { $until }
standing-pieces = tiene { $pieces }
pieces-on =
    { $count ->
        [one] una ficha en { $cells }
       *[other] fichas en { $cells }
    }
some-pieces =
    { $place ->
        [first] { few } { $count ->
            [one] ficha
           *[other] fichas
        }
       *[later] { few }
    }
pieces-at-start = { some-pieces } en la salida
pieces-home = { some-pieces } en la meta
hint-piece-at-start = una ficha de la salida (0)
hint-piece = la ficha de { $cell }
hint-win = { $percent }% de ganar
hint-edge = { $percent }% en victorias menos derrotas
hint-turns = faltan { $turns } turnos
hint-best = mejor
hint-then = luego
hint-more = y { $count } más

## On the board

caption-start = Salida
caption-finish = Meta
caption-to-start = A la salida
caption-go-to = Ve a { $cell }
caption-ahead = Avanza { $count }
caption-back = Atrás { $count }
caption-miss = Pierde { turns }
caption-choose = Elige
caption-swap = Cambia
caption-stuck = Espera
caption-out = Fuera
caption-again = Tira otra vez
heat-caption = Veces que se cae en cada casilla en una partida media, jugando a solas

## The key: its headings

key-title = Cómo se juega
section-start = Para empezar
section-turn = Tu turno
section-board = El tablero
section-players = Encuentros
section-cards = Las cartas
section-more = Más reglas
section-end = El final
section-notes = Notas
key-cut-short = … y más en el archivo de reglas.

## The key: dice

dice =
    { $count ->
        [one] un dado
       *[other] { few } dados
    }
dice-sided = { dice } de { $sides } caras
dice-marked = { dice } con las caras { $faces }
spinners =
    { few } { $count ->
        [one] ruleta
       *[other] ruletas
    } del { $low } al { $high }
card-of = una carta del mazo { $deck }
throw =
    { $how ->
        [spin] gira { $dice }
        [draw] roba { $dice }
       *[roll] tira { $dice }
    }
counted =
    { $counts ->
        [highest] la cifra más alta
        [lowest] la cifra más baja
       *[total] la suma
    }
your-piece =
    { $pieces ->
        [several] {" "}con una de tus fichas
       *[one] {""}
    }
throw-and-move =
    { throw } y avanza{ your-piece } { $counts ->
        [face] tantas casillas como salga
       *[several] lo que indique { counted }
    }
draw-and-move = { throw } y haz lo que diga{ your-piece }

## The key: the game as a whole

for-players =
    para { $count ->
        [one] 1 jugador
       *[other] { $count } jugadores
    }
for-players-from = para { $fewest } o más jugadores
for-players-between = de { $fewest } a { $most } jugadores
the-start = la salida
begin-at-start = se empieza{ with-pieces } en la salida
begin-on = se empieza{ with-pieces } en { $cell }
begin-some-on =
    pero { $count ->
        [one] una de ellas empieza
       *[other] { $count } de ellas empiezan
    } en { $cells }
own-routes = cada jugador sigue el recorrido de su color, y los números de estas reglas se cuentan por él
two-sit-opposite = si juegan dos, se sientan uno enfrente del otro
with-pieces =
    { $count ->
        [one] {""}
       *[other] {" "}con { few } fichas por jugador
    }
take-turns = en tu turno, { $throw }
unless-other-dice = { $throw }, salvo que una regla de abajo pida otros dados
enter =
    tienes que sacar { $roll } para { $pieces ->
        [several] que una ficha deje
       *[one] dejar
    } la salida
enter-at =
    desde la salida { $pieces ->
        [several] una ficha va
       *[one] vas
    } directamente a { $cell }
counter-own = lleva tu propia cuenta de { $name }, de { $low } a { $high }
counter-shared = todos comparten una cuenta de { $name }, de { $low } a { $high }
counter-begins = empieza en { $value }
dice-at =
    mientras { $pieces ->
        [several] todas tus fichas que no han llegado estén
       *[one] estés
    } en { $cells }, { $throw }
before-roll = antes de cada tirada
before-roll-at =
    antes de cada tirada { $pieces ->
        [several] mientras todas tus fichas que no han llegado estén en { $cells }
       *[one] desde { $cells }
    }
last-throw-counts = si varias de estas reglas dicen qué tirar, vale la última
pick-a-piece = tú eliges la ficha, pero tienes que mover una si puedes. La ficha que llega a la meta se queda allí
pick-any-piece = tú eliges la ficha, pero tienes que mover una si puedes
forbidden =
    { $pieces ->
        [several] una ficha
       *[one] tu ficha
    } no puede moverse si { $condition }
impassable =
    { $pieces ->
        [several] una ficha
       *[one] tu ficha
    } no puede pasar por una casilla si { $condition }
compulsory = una ficha que puede moverse tiene que ir antes que las demás si { $condition }
earlier-comes-first = si estas reglas no coinciden en qué ficha hay que mover, vale la primera
no-move =
    si { $pieces ->
        [several] ninguna ficha puede moverse
       *[one] no puede
    }, se acaba tu turno
no-move-lost =
    si { $pieces ->
        [several] ninguna ficha puede moverse
       *[one] no puede
    }, con esa tirada no se mueve nada
on-any-roll = cada vez que tires
on-any-roll-at = cada vez que tires desde { $cells }
on-roll = cuando saques { $roll }
on-roll-at = cuando saques { $roll } desde { $cells }
in-a-row = { $heading } { few } veces seguidas en un turno
even-without-a-move = { $heading }, aunque no puedas mover
ladders = si caes al pie de una escalera, sube hasta arriba
snakes = si caes en la cabeza de una serpiente, baja hasta su cola
on-ladder = antes de subir una escalera
on-snake = antes de bajar por una serpiente
on-land = caigas donde caigas
on-land-at = cuando caigas en { $cells }
on-cells = en { $cells }
on-start = en la salida
chain-on = si una casilla te manda a otra, haz también lo que diga esa
chain-off = si una casilla te manda a otra, allí no pasa nada más
on-collision =
    cuando caigas sobre { $pieces ->
        [several] una ficha de otro jugador
       *[one] otro jugador
    }
still-sharing = si después aún hay alguien más en tu casilla
they-go =
    { $pieces ->
        [several] esa ficha
       *[one] su ficha
    }
collision-share = varios jugadores pueden compartir casilla
collision-send-home = { $when }, { they-go } vuelve a la salida
collision-swap = { $when }, { they-go } va a la casilla de la que venías; allí no pasa nada
collision-block = { $when }, deshaz tu jugada
safe-cells = las casillas seguras, que se pueden compartir, son: { $cells }
named-rule = la regla { $name }
skips-do-not-add = los turnos perdidos no se suman: solo cuenta el último número
moved-is-free = si mueven tu ficha, ya no tienes que esperar
waiting-has-no-extra = quien debe esperar o perder un turno no tiene tirada extra
deck-size = el mazo { $deck } tiene { cards }
deck-put-back = devuelve cada carta y baraja antes de robar
deck-shuffle = baraja al empezar, y otra vez cuando se acaben
cards-alike = { $named }, { cards }
cards-unnamed = una de otras { $count }
cards-likewise = lo mismo, con el color de la carta
card-moves = avanza { cells }
card-is-roll = vale como una tirada de { $value }, pero antes
no-colour-ahead = si no queda ninguna casilla de ese color por delante, ve a la meta
overshoot =
    si { $pieces ->
        [several] una ficha se pasaría
       *[one] te pasarías
    } de { $last }, { $then }
overshoot-stay =
    { $pieces ->
        [several] no puede usar esa tirada
       *[one] quédate donde estás
    }
overshoot-win =
    { $pieces ->
        [several] llega igualmente
       *[one] llegas igualmente
    }
overshoot-bounce = cuenta hacia atrás los pasos que sobren
overshoot-start = vuelve a la salida
goal-range = en las casillas { $cells } una ficha está a salvo, y aún puede avanzar
win-alone =
    para ganar, { $pieces ->
        [several] lleva todas tus fichas a { $goal }
       *[one] llega a { $goal }
    }
win-first =
    gana quien primero { $pieces ->
        [several] lleve todas sus fichas a { $goal }
       *[one] llegue a { $goal }
    }
win-round = { win-first }, pero se termina la ronda, y todos los que lleguen en ella comparten la victoria
win-all = { win-first }, y los demás siguen jugando por los otros puestos
furthest =
    quien { $pieces ->
        [several] sume más con las casillas de sus fichas
       *[one] vaya más adelante
    }
limit-alone = tienes { rounds } para lograrlo
limit-places = la partida acaba tras { rounds }. Los puestos libres se dan por orden, empezando por { furthest }
limit-winner = la partida acaba tras { rounds }. Si nadie ha llegado, gana { furthest }; si hay empate, se comparte la victoria
tips = la etiqueta de una casilla es la mejor opción allí para quien juega a solas. Si no la hay, no se elige nada, o depende de algo más que la casilla
tip-is = la mejor opción es { $option }
numbers-in-corners = cada color cuenta las casillas desde su propia salida, y tiene su número en la esquina que mira hacia esa salida. Si una casilla tiene números recuadrados, sus marcas valen solo para esos colores
numbers-of-side = los números y las marcas son los de un color: { $colour }. Cada uno de los demás tiene los mismos en su propio recorrido

## The key: actions

do-nothing = no hagas nada
carry-on = sigue como siempre
go-to-start = ve a la salida
go-to = ve a { $cell }
go-to-colour =
    avanza hasta la { $count ->
        [2] segunda
        [3] tercera
       *[other] siguiente
    } casilla de color { $colour }
go-forward = avanza { cells }
go-back = retrocede { cells }
go-forward-by = avanza lo que indique { $number }
go-back-by = retrocede lo que indique { $number }
go-same-steps = avanza otra vez los mismos pasos
swap = cambia de sitio con { $whom }
quietly = { $action }; allí no pasa nada
quietly-among-others = { $action }; allí no pasa nada, salvo que caigas sobre otro jugador
leads-nowhere = { $action }; no pasa nada en la casilla a la que lleve
miss-none = no pierdas más turnos
miss =
    { $count ->
        [one] pierde un turno
       *[other] pierde { turns }
    }
miss-as-many = pierde tantos turnos como indique { $number }
wait-for-relief = espera hasta que otro jugador caiga en la misma casilla
wait-turns = espera { turns } o hasta que otro jugador caiga en la misma casilla
wait-as-many = espera tantos turnos como indique { $number }, o hasta que otro jugador caiga en la misma casilla
wait-for-roll = espera hasta sacar { $roll }
release = deja de esperar o de perder turnos
leave = sal de la partida
roll-again = tira otra vez
extra-move =
    después avanza{ $pieces ->
        [several] {" "}con una de tus fichas
       *[one] {""}
    } { $number } más, sin tirar
extra-move-back =
    después retrocede{ $pieces ->
        [several] {" "}con una de tus fichas
       *[one] {""}
    } { $number }, sin tirar
no-extra-roll = no hagas ninguna tirada extra
stay =
    { $usual ->
        [cell] no hagas caso de la casilla
        [slide] no bajes
        [climb] no subas
       *[move] no te muevas
    }
usual =
    { $usual ->
        [cell] lo que dice la casilla
        [slide] la bajada
        [climb] la subida
       *[move] tu jugada normal
    }
instead = { $action }, en lugar de { usual }
move-instead = ese movimiento se hace en lugar de { usual }
instead-if-you = si ese jugador eres tú, esto se hace en lugar de { usual }
card-instead = { $action }; si te mueve, es en lugar de { usual }
usual-still-follows = pero después viene { usual }, y con eso se acaba la espera
take-back = deshaz la jugada
undo-roll = deshaz todo lo que ha hecho esta tirada
cancel-turn = termina tu turno donde lo empezaste
throw-this-time =
    esta vez { throw }{ $counts ->
        [face] {""}
       *[several] , y cuenta { counted }
    }
draw = roba { $card }
say = di { $text }
add = suma { $number } a { $target }
subtract = resta { $number } a { $target }
set = pon { $target } en { $number }
count-roll-as = cuenta la tirada como { $number }
name-throw =
    { throw } y llama { $name } a { $counts ->
        [face] lo que salga
       *[several] { counted }
    }
name-number = llama { $name } a { $number }
follow-rule = sigue la regla { $name }
follow-rule-with = sigue la regla { $name }, donde { $values }
value-is = { $name } es { $number }
choose = elige tu respuesta a { $question }
option-only-if = { $option }, solo si { $condition }
if = si { $condition }
else-if = en otro caso, si { $condition }
else = en otro caso
then = entonces
branch = { $heading }, { $actions }
others-must = orden para { $whom }
others-must-do = orden para { $whom }: { $actions }
occupants =
    { $pieces ->
        [several] las fichas ajenas de tu casilla
       *[one] quien esté contigo en la casilla
    }
others = cada uno de los demás
leader = quien va en cabeza
last = quien va en último lugar
chosen =
    { $pieces ->
        [several] la ficha rival
       *[one] el rival
    } que elijas
chosen-on = { chosen } entre las casillas { $cells }

## The key: numbers

chosen-number = la cifra de { $first } a { $last } que elijas para { $question }
own-count = tu cuenta de { $name }
shared-count = la cuenta de { $name }
which-die =
    { $count ->
        [1] la cifra del primer dado
        [2] la cifra del segundo dado
        [3] la cifra del tercer dado
       *[other] la cifra del dado número { $count }
    }
whose-pieces =
    { $whose ->
        [own] tus otras fichas
       *[others] las fichas de los demás
    }
pieces-count = la cantidad de { whose-pieces } en { $cell }
cells-between = las casillas entre { $first } y { $last }
way =
    { $way ->
        [behind] por detrás
       *[ahead] por delante
    }
nearest-snake = la serpiente más cercana { way }
nearest-ladder = la escalera más cercana { way }
nearest-colour = la casilla de color { $colour } más cercana { way }
nearest-named = la casilla { $name } más cercana { way }
where-roll-leads = la casilla a la que lleva la tirada
new-throw =
    { $counts ->
        [highest] la cifra más alta de{" "}
        [lowest] la cifra más baja de{" "}
       *[total] {""}
    }{ $how ->
        [draw] la cifra de
       *[roll] una nueva tirada de
    } { $dice }
negated = menos { $number }
plus = { $left } más { $right }
minus = { $left } menos { $right }
times = { $left } por { $right }
sum = la suma de { $left } y { $right }
difference = la resta de { $left } menos { $right }
product = la multiplicación de { $left } por { $right }
quotient = la división sin decimales de { $left } entre { $right }
remainder = lo que sobra al dividir { $left } entre { $right }
smaller = la menor cifra entre { $left } y { $right }
larger = la mayor cifra entre { $left } y { $right }
value-round = la ronda en curso
value-players = la cantidad de jugadores
value-picked = su casilla
value-passed = esa casilla
value-position =
    { $pieces ->
        [several] la casilla de tu ficha
       *[one] tu casilla
    }
value-from = la casilla donde empezó la jugada
value-origin = la casilla donde empezó el turno
value-seat = tu lugar en el orden de juego
value-roll = la tirada
value-tail = la cola de la serpiente
value-top = lo alto de la escalera
value-destination = la otra punta de la serpiente o escalera de tu casilla
value-steps = la cantidad de pasos
value-start = la salida
value-goal = la meta
value-leader = la casilla de quien va en cabeza
value-last = la casilla de quien va en último lugar
the-answer = la respuesta correcta
your-name = tu nombre
with-gaps =
    { $text }, con { $values } en { $count ->
        [one] el hueco
       *[other] los huecos
    }
gaps-are =
    rellena { $count ->
        [one] el hueco
       *[other] los huecos
    } con { $values }

## The key: conditions

is = { $left } es { $right }
is-not = { $left } no es { $right }
is-less = { $left } es menor que { $right }
is-at-most = { $left } es como mucho { $right }
is-more = { $left } es mayor que { $right }
is-at-least = { $left } es al menos { $right }
from-to = de { $first } a { $last }
from-to-by = de { $first } a { $last } de { $step } en { $step }
some-piece-on = alguna de { whose-pieces } está en { $cell }
no-piece-on = ninguna de { whose-pieces } está en { $cell }
answers-right = respondes bien a { $question }
answers-wrong = respondes mal a { $question }
says-yes = dices que sí a { $question }
says-no = dices que no a { $question }
all-of = se cumple todo esto
any-of = se cumple algo de esto
listed-condition = { $condition }

## The kit

kit-title = Fichas y dados
kit-standing = Recorta cada ficha y dóblala por las líneas de puntos para que se tenga en pie.
kit-counters = Recorta las fichas.
kit-cube = Corta por las líneas continuas, dobla por las de puntos y pega las pestañas por dentro.
kit-spinner = Sujeta un clip en el centro con la punta de un lápiz y hazlo girar.
kit-spinner-again = Gira una vez por cada dado que necesites.
kit-rounds = Tacha cada ronda cuando termine.
kit-own-track = Tu cuenta de { $name }: recorta un marcador para cada jugador. Ponlo en { $value } y muévelo cuando cambie la cuenta.
kit-shared-track = La cuenta de { $name } de todos: recorta el marcador. Ponlo en { $value } y muévelo cuando cambie la cuenta.
kit-both-sides = Imprime las páginas { $first } a { $last } a doble cara, por el borde largo. Corta por las líneas.
kit-blank = Esta página está en blanco para que cada carta tenga su dorso.
kit-card-elsewhere = Esta carta está completa en la hoja de respuestas.
kit-answers = Respuestas
kit-in-the-rules = En las reglas
poster-sheet = Fila { $row }, columna { $column }
poster-join = Corta por las líneas de puntos y pon esta hoja sobre sus vecinas haciendo coincidir las marcas.

## The built-in games

classic-title = Serpientes y escaleras
goose-title = El juego de la oca
goose-goose = Oca
goose-bridge = Puente
goose-inn = Posada
goose-well = Pozo
goose-maze = Laberinto
goose-prison = Cárcel
goose-death = Muerte

## Play, in the studio

table-make = Crear
table-play = Jugar
table-roll = Tirar
table-go-on = Seguir
table-undo = Deshacer
table-story = Historia
table-new-game = Nueva partida
table-sound = Sonido
table-hint = Pista
table-best = la mejor
table-wins-percent = gana el { $percent }
table-turns-to-go = faltan { $turns } turnos
table-yes = Sí
table-no = No
table-right = Correcto
table-wrong = Incorrecto
table-for-a-referee = Para quien haya oído la respuesta
table-answer = Responder
table-your-answer = Tu respuesta
table-was-right = ¡Correcto! La respuesta: { $right }
table-was-wrong = No. La respuesta: { $right }
table-seen-before = Esta pregunta ya se ha respondido.
table-count-as-right = Darla por buena
table-count-as-wrong = Darla por mala
table-picture = La imagen de la carta
table-to-begin = Tira para empezar
table-to-roll = Le toca a { $player }
table-is-playing = Juega { $player }…
table-is-asked = Una pregunta para { $player }
table-moves-more = { $player } avanza { $steps } más…
table-wins = ¡Gana { $player }!
table-share-the-win = ¡Ganan { $players }!
table-draw = La partida acaba en empate
table-play-again = Jugar otra vez
table-start = salida
table-at-start = en la salida
table-on = en { $cell }
table-home = { $home }/{ $all } en meta
table-out = fuera
table-winner = ha ganado
table-rank = puesto { $rank }
table-skips = turnos sin jugar: { $turns }
table-held = espera hasta { $until }
table-round = Ronda { $round } de { $last }
table-cards-left = { $deck }: quedan { $left }
table-rules = Las reglas
table-earlier-rules = Esta partida sigue con las reglas con las que empezó.
table-set-up-again = Volver a prepararla
table-who-plays = ¿Quién juega?
table-add-player = Añadir un jugador
table-add-computer = Añadir un ordenador
table-player = Jugador { $seat }
table-person = Persona
table-computer = Ordenador
table-easy = Fácil
table-fair = Medio
table-hard = Difícil
table-name-of = Nombre del jugador { $seat }
table-who-sits = Quién juega en el puesto { $seat }
table-remove-player = Quitar al jugador { $seat }
table-cancel = Cancelar
table-kept-games = Partidas para retomar
table-go-back = Retomar
table-delete = Borrar
table-delete-game = ¿Borrar para siempre la partida de { $players }?
table-under-way = En curso
table-over = Terminada
table-rolls = tiradas: { $rolls }

## What the studio's house rules write

recipe-which-die = ¿Qué dado?
recipe-move-how-far = ¿Cuánto avanzas?
recipe-which-way = ¿Hacia dónde?
recipe-forward = Adelante
recipe-back = Atrás
recipe-go-on = ¿Sigues?
recipe-roll = Tirar
recipe-stop = Parar
recipe-how-far = ¿Cuánto?
recipe-climb-to = ¿Subes a { $destination }?
recipe-climb = Subir
recipe-stay = Quedarse
recipe-bite-note = Cada serpiente te hace retroceder { $bite } casillas.
recipe-was-right = ¿Ha acertado { $player } la pregunta?
recipe-laps = vueltas
recipe-passes = pases
recipe-bites = mordiscos
