# Hindi. Made by a language model, and not yet read by a native speaker. The comments are in en.ftl.
# Lines about a player take the piece or the act as their subject, so that they suit any gender.

## Everywhere

language-names = Hindi, हिन्दी, हिंदी
and = { $first } और { $last }
or = { $first } या { $last }
quote = “{ $text }”
sentence = { $text }।
range = { $first } से { $last }
yes = हाँ
no = नहीं
yes-words = हाँ, हां, haan, han
no-words = नहीं, ना, nahin, nahi
numbered-player = खिलाड़ी { $seat }
cells =
    { $count ->
        [one] { $count } खाना
       *[other] { $count } खाने
    }
turns =
    { $count ->
        [one] { $count } बारी
       *[other] { $count } बारियाँ
    }
cards = { $count } कार्ड
rounds = { $count } दौर
few =
    { $count ->
        [1] एक
        [2] दो
        [3] तीन
        [4] चार
        [5] पाँच
        [6] छह
        [7] सात
        [8] आठ
        [9] नौ
       *[other] { $count }
    }
doubles = जोड़ी
on-any-die = किसी भी पासे पर { $face }
until-relieved = दूसरे खिलाड़ी के आने तक
until-relieved-or = दूसरे खिलाड़ी के आने तक, या { $count } बारी तक
until-roll = { $roll } आने तक
which-piece = कौन-सी गोटी?
which-player = कौन-सा खिलाड़ी?
which-piece-of = { $player } की कौन-सी गोटी?
colour-red = लाल
colour-orange = नारंगी
colour-yellow = पीला
colour-green = हरा
colour-blue = नीला
colour-purple = बैंगनी
colour-pink = गुलाबी
colour-brown = भूरा
colour-grey = स्लेटी

## The transcript

message-move = { $player } का { $roll } आया और गोटी { $from } से { $to } पर पहुँची
message-cancel = { $player } का { $roll } आया; बारी रद्द, वापस { $to } पर
message-ask = { $player } से पूछा गया “{ $question }”: { $answer }
message-displaced = { $player } की गोटी { $from } से { $to } पर भेजी गई
message-skip = { $player } की बारी छूटी
message-held = { $player } की गोटी { $to } पर फँसी है
message-out = { $player } खेल से बाहर
message-win = { $player } ने खेल जीता
message-rank = { $player } को स्थान { $rank } मिला
message-draw = कोई नहीं चल सकता; खेल बराबर रहा
message-rounds-over = सारे दौर पूरे हो गए; खेल बराबर रहा
message-extra-move = { $player } की गोटी { $roll } और चली, { $from } से { $to } पर
message-extra-lost = { $player } की गोटी { $roll } और नहीं चल सकी
message-choice = { $player } ने “{ $option }” चुना
message-card = { $player } ने “{ $card }” उठाया
message-card-move = { $player } ने “{ $card }” उठाया और गोटी { $from } से { $to } पर पहुँची
lines-left-out = (यह चाल { $count } पंक्ति तक और चलती है)

## The story

story-of = { $player }: { $what }
story-rolls = { $roll } आया
story-extra = { $roll } और चलना है
story-extra-lost = { $roll } और चलना संभव नहीं
story-draws = { $card } उठाया
story-cancelled = { $roll }, और बारी रद्द हुई
story-enters = गोटी { $to } पर खेल में आई
story-moves = गोटी { $from } से { $to } पर पहुँची
story-goes-back = गोटी { $from } से पीछे { $to } पर गई
story-goes-to-start = गोटी { $from } से वापस शुरुआत पर गई
story-goes-on = गोटी { $from } से आगे { $to } पर गई
story-bounces = गोटी { $from } से आख़िरी खाने के पार गई और लौटकर { $to } पर आई
story-overshoots = गोटी { $from } से आख़िरी खाने के पार गई और { $to } पर रुकी
story-refused = गोटी { $distance } नहीं चल सकती: वह आख़िरी खाने के पार है
story-not-entered = इस अंक से शुरुआत से नहीं निकल सकते
story-still-held = गोटी अब भी फँसी है
story-forbidden = कोई चाल संभव नहीं
story-home = एक गोटी घर पहुँची
story-snake = साँप!
story-ladder = सीढ़ी!
story-slides = गोटी { $from } से फिसलकर { $to } पर आई
story-climbs = गोटी { $from } से चढ़कर { $to } पर पहुँची
story-label = गोटी { $label } पर पहुँची
story-effect = { $name }!
story-stays = गोटी { $cell } पर ही रही
story-throws = पासे पर { $roll } आया
story-right = { $question } का जवाब सही दिया: { $right }
story-wrong = { $question } का जवाब ग़लत दिया; सही जवाब है { $right }
story-answers = { $question } पर { $answer } कहा
story-chooses = { $question } पर { $option } चुना
story-counter = { $name } अब { $value } है
story-no-skip = अब कोई बारी नहीं छूटेगी
story-skip =
    { turns } { $count ->
        [one] छोड़नी होगी
       *[other] छोड़नी होंगी
    }
story-held = { $until } रुकना होगा
story-freed = गोटी फिर आज़ाद है
story-meets = { $cell } पर { $other } से भेंट हुई
story-undo = चाल वापस लेनी पड़ी
story-again = एक बार और पासा फेंकने को मिला
story-last-round = दौर { $round } आख़िरी था
missed-for-roll = { $line }, { $roll } आने के कारण
missed-for-cell = { $line }, { $cell } पर आने के कारण
missed-for-snake = { $line }, { $cell } के साँप के कारण
missed-for-ladder = { $line }, { $cell } की सीढ़ी के कारण
missed-for-card = { $line }, कार्ड { $card } के कारण
missed-for-meeting = { $line }, { $other } से भेंट के कारण
missed-for-player = { $line }, { $other } की चाल के कारण
missed-for-rule = { $line }, पासे से पहले के एक नियम के कारण
missed-until = { $line }, { $until }

## Prompts at the table

prompt-spin = { $player }, चक्री { $low }..{ $high } घुमाओ
prompt-throw = { $player }, अब { $dice } फेंको
prompt-roll = { $player }, { $dice } फेंको
prompt-draw = { $player }, { $deck } गड्डी से कार्ड उठाओ
prompt-yes-or-no = हाँ या नहीं
prompt-type-answer = जवाब लिखो
prompt-type-option = अक्षर या जवाब लिखो
prompt-see-picture = कार्ड पर बना चित्र देखो
prompt-number = { $first } से { $last } तक की कोई संख्या
prompt-start-cell = शुरुआत के लिए 0
prompt-command-is = कमांड /{ $command } है
prompt-replace = { $file } में एक अधूरा खेल है। उसे बदलें?
how-to-roll = पासा फेंकने के लिए Enter दबाओ, या अपने पासे का अंक लिखो। `help` और बताता है।
how-to-draw = कार्ड उठाने के लिए Enter दबाओ, या अपने कार्ड की बात लिखो। `help` और बताता है।
help-roll = snl पासा फेंकता है
help-roll-or-draw = snl पासा फेंकता है या कार्ड उठाता है
help-faces = तुम्हारे पासों के अंक, हर पासे का एक
help-card-example = हवा
help-card = तुम्हारे कार्ड पर जो लिखा है, या उसकी शुरुआत
help-answer = ऐसे सवाल का जवाब दो जिसका जवाब नियमों में नहीं है
help-verdict = बताओ कि बोला गया जवाब सही था या नहीं
help-choice-example = 2, या पीछे
help-faces-example = 4, या 3 5
help-choice = विकल्प चुनो: उसकी संख्या, उसके शब्द या उनकी शुरुआत से
help-piece = गोटी चुनो, उसके खाने से
help-hint = विकल्पों को अच्छे से बुरे के क्रम में देखो
help-undo = किसी व्यक्ति की पिछली चाल वापस लो
help-save = खेल सहेजो, `{ $command }` के लिए
help-board = बोर्ड फिर देखो
help-cards = उठाने से पहले बचे हुए कार्ड देखो
help-rules = नियम देखो
help-quit = खेल बंद करो
advice-impossible = यह नहीं आ सकता; फिर कोशिश करो।
advice-not-an-option = { $typed } कोई विकल्प नहीं है; क्या मतलब { $meant } था?
advice-not-a-command = { $typed } कोई कमांड नहीं है; क्या मतलब `{ $meant }` था?
advice-card = कार्ड उठाने के लिए Enter दबाओ, या अपने कार्ड की बात लिखो; `cards` बचे हुए कार्ड दिखाता है।
advice-answer = जवाब लिखो; या किसी ने जाँच लिया हो तो `/{ $yes }` या `/{ $no }`; या `help`।
advice-number = { $number } लिखो, या `help`।
advice-numbers = इनमें से कोई संख्या लिखो, या `help`।
advice-option = किसी विकल्प की संख्या या उसके शब्द लिखो, या `help`।
advice-verdict = हाँ या नहीं लिखो, या `help`।
advice-roll =
    पासा फेंकने के लिए Enter दबाओ, या { $count ->
        [one] अपने पासे
       *[other] हर पासे
    } का अंक लिखो, जैसे `{ $example }`, या `help`।
no-card-now = अभी कोई कार्ड नहीं उठाना है।
no-choice-now = अभी कुछ नहीं चुनना है।
no-roll-to-undo = वापस लेने के लिए कोई चाल नहीं है।
roll-undone = पिछली चाल वापस ले ली गई।
answer-right = सही। जवाब है { $right }
answer-wrong = ग़लत। जवाब है { $right }
save-where = बताओ कहाँ, जैसे `save khel.json`।
not-saved = नहीं सहेजा गया।
saved = { $file } में सहेजा गया।
saved-before-roll = { $file } में सहेजा गया, जैसा इस चाल से पहले था।
last-round = यह आख़िरी दौर है।
round-of = { $last } में से दौर { $round }।
deck-of-questions = सवाल
deck-left = { $deck } गड्डी में { cards } बाक़ी।
standing-out = खेल से बाहर है
standing-won = की जीत हुई
standing-rank = स्थान { $rank } पर है
standing-start = शुरुआत पर है
standing-on = { $cell } पर है
standing-skip = { turns } छोड़ना बाक़ी
standing-held = { $until } रुकना है
standing-pieces = की { $pieces }
pieces-on =
    { $count ->
        [one] एक गोटी { $cells } पर
       *[other] गोटियाँ { $cells } पर
    }
some-pieces =
    { $place ->
        [first] { few } { $count ->
            [one] गोटी
           *[other] गोटियाँ
        }
       *[later] { few }
    }
pieces-at-start = { some-pieces } शुरुआत पर
pieces-home = { some-pieces } घर में
hint-piece-at-start = शुरुआत वाली गोटी (0)
hint-piece = { $cell } वाली गोटी
hint-win = जीत की संभावना { $percent }%
hint-edge = जीत और हार का अंतर { $percent }%
hint-turns = { $turns } बारियाँ बाक़ी
hint-best = उत्तम
hint-then = फिर
hint-more = और { $count } अन्य

## On the board

caption-start = शुरुआत
caption-finish = मंज़िल
caption-to-start = शुरुआत पर
caption-go-to = { $cell } पर जाओ
caption-ahead = { $count } आगे
caption-back = { $count } पीछे
caption-miss = { turns } छोड़ो
caption-choose = चुनो
caption-swap = अदला-बदली
caption-stuck = रुको
caption-out = बाहर
caption-again = फिर फेंको
heat-caption = अकेले खेलने पर औसत खेल में हर खाने पर कितनी बार आते हैं

## The key: its headings

key-title = कैसे खेलें
section-start = शुरू में
section-turn = तुम्हारी बारी
section-board = बोर्ड
section-players = दूसरे खिलाड़ियों से भेंट
section-cards = कार्ड
section-more = और नियम
section-end = खेल का अंत
section-notes = ध्यान दो
key-cut-short = … बाक़ी नियमों की फ़ाइल में है।

## The key: dice

dice =
    { few } { $count ->
        [one] पासा
       *[other] पासे
    }
dice-sided =
    { $sides } फलकों { $count ->
        [one] वाला
       *[other] वाले
    } { dice }
dice-marked =
    { $faces } अंकों { $count ->
        [one] वाला
       *[other] वाले
    } { dice }
spinners =
    { $low } से { $high } वाली { few } { $count ->
        [one] चक्री
       *[other] चक्रियाँ
    }
card-of = { $deck } गड्डी का एक कार्ड
throw =
    { $how ->
        [spin] { $dice } घुमाओ
        [draw] { $dice } उठाओ
       *[roll] { $dice } फेंको
    }
counted =
    { $counts ->
        [highest] सबसे बड़ी संख्या
        [lowest] सबसे छोटी संख्या
       *[total] कुल संख्या
    }
your-piece =
    { $pieces ->
        [several] {" "}अपनी किसी एक गोटी से
       *[one] {""}
    }
throw-and-move =
    { throw } और{ your-piece } { $counts ->
        [face] उतने
       *[several] { counted } जितने
    } खाने चलो
draw-and-move = { throw } और{ your-piece } वही करो जो उस पर लिखा है

## The key: the game as a whole

for-players =
    { $count ->
        [one] 1 खिलाड़ी
       *[other] { $count } खिलाड़ियों
    } के लिए
for-players-from = { $fewest } या अधिक खिलाड़ियों के लिए
for-players-between = { $fewest } से { $most } खिलाड़ियों के लिए
the-start = शुरुआत
begin-at-start = सब{ with-pieces } शुरुआत से चलते हैं
begin-on = सब{ with-pieces } { $cell } से चलते हैं
begin-some-on = पर उनमें से { $count } को शुरू में { $cells } पर रखो
own-routes = हर खिलाड़ी अपने रंग के रास्ते पर चलता है, और इन नियमों के अंक उसी रास्ते पर गिने जाते हैं
two-sit-opposite = दो खिलाड़ी हों तो आमने-सामने बैठें
with-pieces =
    { $count ->
        [one] {""}
       *[other] {" "}{ few }-{ few } गोटियाँ लेकर
    }
take-turns = अपनी बारी में { $throw }
unless-other-dice = { $throw }, जब तक नीचे का कोई नियम दूसरे पासे न बताए
enter =
    शुरुआत से { $pieces ->
        [several] गोटी निकालने
       *[one] निकलने
    } के लिए { $roll } लाना ज़रूरी है
enter-at = शुरुआत से निकली गोटी सीधे { $cell } पर आती है
counter-own = अपनी { $name } गिनती { $low } से { $high } तक रखो
counter-shared = सबकी एक साझी { $name } गिनती है, { $low } से { $high } तक
counter-begins = वह { $value } से शुरू होती है
dice-at =
    जब { $pieces ->
        [several] तुम्हारी घर से बाहर की सभी गोटियाँ { $cells } पर हों
       *[one] तुम { $cells } पर हो
    }, तब { $throw }
before-roll = हर बार पासा फेंकने से पहले
before-roll-at =
    { $pieces ->
        [several] जब तुम्हारी घर से बाहर की सभी गोटियाँ { $cells } पर हों, तब
       *[one] { $cells } से
    } पासा फेंकने से पहले
last-throw-counts = अगर इनमें से कई नियम बताएँ कि क्या फेंकना है, तो आख़िरी माना जाएगा
pick-a-piece = गोटी तुम चुनोगे, पर चाल संभव हो तो चलना ज़रूरी है। मंज़िल पर पहुँची गोटी घर में है और वहीं रहती है
pick-any-piece = गोटी तुम चुनोगे, पर चाल संभव हो तो चलना ज़रूरी है
forbidden =
    { $pieces ->
        [several] कोई गोटी
       *[one] तुम्हारी गोटी
    } नहीं चल सकती, अगर { $condition }
impassable =
    { $pieces ->
        [several] कोई गोटी
       *[one] तुम्हारी गोटी
    } किसी खाने को पार नहीं कर सकती, अगर { $condition }
compulsory = जो गोटी चल सकती है, उसे बाक़ियों से पहले चुनना ज़रूरी है, अगर { $condition }
earlier-comes-first = अगर ये नियम अलग-अलग गोटी चलने को कहें, तो पहले वाला नियम माना जाएगा
no-move =
    अगर { $pieces ->
        [several] कोई भी गोटी
       *[one] वह
    } न चल सके, तो तुम्हारी बारी ख़त्म
no-move-lost =
    अगर { $pieces ->
        [several] कोई भी गोटी
       *[one] वह
    } न चल सके, तो उस पासे पर कुछ नहीं चलता
on-any-roll = जब भी पासा फेंको
on-any-roll-at = जब भी { $cells } से पासा फेंको
on-roll = जब { $roll } आए
on-roll-at = जब { $cells } पर रहते हुए { $roll } आए
in-a-row = { $heading }, और वह भी एक बारी में लगातार { few } बार
even-without-a-move = { $heading }, चाहे चाल संभव न हो
ladders = सीढ़ी के निचले सिरे पर आओ, तो ऊपर तक चढ़ जाओ
snakes = साँप के मुँह पर आओ, तो उसकी पूँछ तक फिसल जाओ
on-ladder = सीढ़ी चढ़ने से पहले
on-snake = साँप से फिसलने से पहले
on-land = जिस भी खाने पर आओ
on-land-at = जब { $cells } पर आओ
on-cells = { $cells } पर
on-start = शुरुआत पर
chain-on = अगर एक खाना तुम्हें दूसरे पर भेजे, तो उसकी बात भी मानो
chain-off = अगर एक खाना तुम्हें दूसरे पर भेजे, तो वहाँ और कुछ नहीं होता
on-collision = जब दूसरे खिलाड़ी की गोटी पर आओ
still-sharing = अगर उसके बाद भी दूसरी गोटी तुम्हारे खाने पर हो
they-go = तो वह गोटी
collision-share = कई खिलाड़ी एक ही खाने पर रह सकते हैं
collision-send-home = { $when }, { they-go } वापस शुरुआत पर जाती है
collision-swap = { $when }, { they-go } उस खाने पर जाती है जहाँ से तुम आए; वहाँ कुछ नहीं होता
collision-block = { $when }, तो अपनी चाल वापस लो
safe-cells = { $cells } पर कई खिलाड़ी सुरक्षित रह सकते हैं
named-rule = नियम { $name }
skips-do-not-add = छूटने वाली बारियाँ जुड़ती नहीं: केवल आख़िरी संख्या मानी जाती है
moved-is-free = जिसकी गोटी हटा दी जाए, उसे और नहीं रुकना पड़ता
waiting-has-no-extra = जिसे रुकना या बारी छोड़नी हो, उसे अतिरिक्त चाल नहीं मिलती
deck-size = { $deck } गड्डी में { cards } { $count ->
        [one] है
       *[other] हैं
    }
deck-put-back = हर कार्ड वापस रखो, और हर बार उठाने से पहले फेंटो
deck-shuffle = उन्हें फेंटो, और सब उठ जाने पर फिर फेंटो
cards-alike = { $named }, { cards }
cards-unnamed = { $count } अन्य में से कोई
cards-likewise = यही करो, पर कार्ड के रंग के साथ
card-moves = { cells } चलो
card-is-roll = यह { $value } की चाल है, पर पहले
no-colour-ahead = अगर आगे उस रंग का कोई खाना न हो, तो मंज़िल पर जाओ
overshoot =
    अगर चाल { $pieces ->
        [several] किसी गोटी को
       *[one] तुम्हें
    } { $last } के पार ले जाए, तो { $then }
overshoot-stay =
    { $pieces ->
        [several] वह गोटी यह चाल नहीं चल सकती
       *[one] जहाँ हो वहीं रहो
    }
overshoot-win =
    { $pieces ->
        [several] वह फिर भी घर पहुँच गई
       *[one] तुम फिर भी मंज़िल पर पहुँच गए
    }
overshoot-bounce = बचे हुए क़दम पीछे की ओर गिनो
overshoot-start = वापस शुरुआत पर जाओ
goal-range = { $cells } पर गोटी सुरक्षित है, और आगे भी चल सकती है
win-alone =
    जीतने के लिए { $pieces ->
        [several] अपनी सभी गोटियाँ { $goal } पर लाओ
       *[one] { $goal } पर पहुँचो
    }
win-first =
    जो सबसे पहले { $pieces ->
        [several] अपनी सभी गोटियाँ { $goal } पर लाए
       *[one] { $goal } पर पहुँचे
    }, जीत उसकी है
win-round = { win-first }, पर दौर पूरा खेला जाता है, और उसमें पहुँचने वाले सभी जीत बाँटते हैं
win-all = { win-first }, और बाक़ी खिलाड़ी अगले स्थानों के लिए खेलते रहते हैं
furthest =
    { $pieces ->
        [several] जिसकी गोटियों के खानों का जोड़ सबसे अधिक हो
       *[one] जो सबसे आगे हो
    }
limit-alone = इसके लिए तुम्हारे पास { rounds } हैं
limit-places = खेल { rounds } के बाद रुक जाता है। बचे हुए स्थान क्रम से मिलते हैं, पहले उसे { furthest }
limit-winner = खेल { rounds } के बाद रुक जाता है। अगर कोई न पहुँचा हो, तो { furthest }, जीत उसकी है; बराबरी पर जीत बँटती है
tips = खाने पर लगी पर्ची अकेले खेलने वाले के लिए वहाँ का सबसे अच्छा विकल्प है। जहाँ पर्ची नहीं है, वहाँ कुछ चुनना नहीं है, या चुनाव खाने के अलावा और बातों पर भी निर्भर है
tip-is = सबसे अच्छा विकल्प { $option } है
numbers-in-corners = हर रंग अपनी शुरुआत से खाने गिनता है, और उसका अंक खाने के उस कोने में है जो उसकी शुरुआत की ओर है। अगर किसी खाने के कुछ अंक घेरे में हैं, तो उसके निशान केवल उन्हीं रंगों के लिए हैं
numbers-of-side = ये अंक और निशान एक रंग के हैं: { $colour }। बाकी हर रंग के अपने रास्ते पर भी यही हैं

## The key: actions

do-nothing = कुछ मत करो
carry-on = हमेशा की तरह खेलते रहो
go-to-start = शुरुआत पर जाओ
go-to = { $cell } पर जाओ
go-to-colour =
    { $count ->
        [2] आगे के दूसरे
        [3] आगे के तीसरे
       *[other] अगले
    } ऐसे खाने पर जाओ जिसका रंग { $colour } है
go-forward = { cells } आगे जाओ
go-back = { cells } पीछे जाओ
go-forward-by = { $number } जितना आगे जाओ
go-back-by = { $number } जितना पीछे जाओ
go-same-steps = उतने ही क़दम और चलो
swap = { $whom } से जगह बदलो
quietly = { $action }; वहाँ कुछ नहीं होता
quietly-among-others = { $action }; वहाँ कुछ नहीं होता, जब तक वहाँ दूसरा खिलाड़ी न हो
leads-nowhere = { $action }; वह जहाँ ले जाए, वहाँ कुछ नहीं होता
miss-none = अब कोई बारी मत छोड़ो
miss = { turns } छोड़ो
miss-as-many = { $number } जितनी बारियाँ छोड़ो
wait-for-relief = उसी खाने पर दूसरे खिलाड़ी के आने तक रुको
wait-turns = { $count } बारी तक या उसी खाने पर दूसरे खिलाड़ी के आने तक रुको
wait-as-many = { $number } जितनी बारियों तक, या उसी खाने पर दूसरे खिलाड़ी के आने तक रुको
wait-for-roll = { $roll } आने तक रुको
release = रुकना या बारी छोड़ना बंद करो
leave = खेल से बाहर हो जाओ
roll-again = फिर से पासा फेंको
extra-move =
    इसके बाद बिना पासा फेंके { $pieces ->
        [several] अपनी कोई गोटी
       *[one] अपनी गोटी
    } { $number } आगे चलो
extra-move-back =
    इसके बाद बिना पासा फेंके { $pieces ->
        [several] अपनी कोई गोटी
       *[one] अपनी गोटी
    } { $number } पीछे चलो
no-extra-roll = कोई अतिरिक्त चाल मत लो
stay =
    { $usual ->
        [cell] खाने की बात मत मानो
        [slide] मत फिसलो
        [climb] मत चढ़ो
       *[move] मत चलो
    }
usual =
    { $usual ->
        [cell] खाने की बात
        [slide] फिसलन
        [climb] चढ़ाई
       *[move] सामान्य चाल
    }
instead = { usual } के बजाय { $action }
move-instead = ऐसी चाल { usual } के बजाय होती है
instead-if-you = अगर वह खिलाड़ी तुम हो, तो यह { usual } के बजाय है
card-instead = { $action }; उस पर लिखी चाल { usual } के बजाय होती है
usual-still-follows = पर इसके बाद { usual } फिर भी होती है, और उससे रुकना ख़त्म हो जाता है
take-back = चाल वापस लो
undo-roll = इस चाल में जो कुछ हुआ, सब वापस लो
cancel-turn = अपनी बारी वहीं ख़त्म करो जहाँ वह शुरू हुई थी
throw-this-time =
    इस बार { throw }{ $counts ->
        [face] {""}
       *[several] , और { counted } गिनो
    }
draw = { $card } उठाओ
say = कहो { $text }
add = { $target } में { $number } जोड़ो
subtract = { $target } में से { $number } घटाओ
set = { $target } को { $number } कर दो
count-roll-as = चाल को { $number } मानो
name-throw =
    { throw } और { $counts ->
        [face] आए अंक
       *[several] { counted }
    } को { $name } कहो
name-number = { $number } लो और उसे { $name } कहो
follow-rule = नियम { $name } मानो
follow-rule-with = नियम { $name } मानो, जिसमें { $values }
value-is = { $name } का मान { $number } है
choose = { $question } का अपना जवाब चुनो
option-only-if = { $option }, केवल तब जब { $condition }
if = अगर { $condition }
else-if = नहीं तो, अगर { $condition }
else = ऐसा न हो
then = ऐसा हो
branch = { $heading }, तो { $actions }
others-must = { $whom } के लिए आदेश
others-must-do = { $whom } के लिए आदेश: { $actions }
occupants =
    { $pieces ->
        [several] तुम्हारे खाने पर खड़ी दूसरों की गोटियों
       *[one] तुम्हारे खाने पर खड़े दूसरे खिलाड़ियों
    }
others = बाक़ी सभी खिलाड़ियों
leader = सबसे आगे वाले खिलाड़ी
last = सबसे पीछे वाले खिलाड़ी
chosen =
    अपनी पसंद के किसी दूसरे खिलाड़ी{ $pieces ->
        [several] {" "}की गोटी
       *[one] {""}
    }
chosen-on = { $cells } पर मौजूद { chosen }

## The key: numbers

chosen-number = { $question } के लिए { $first } से { $last } तक में से चुनी संख्या
own-count = तुम्हारी { $name } गिनती
shared-count = साझी { $name } गिनती
which-die =
    { $count ->
        [1] पहले पासे
        [2] दूसरे पासे
        [3] तीसरे पासे
       *[other] पासा { $count }
    } की संख्या
whose-pieces =
    { $whose ->
        [own] तुम्हारी दूसरी गोटियों
       *[others] दूसरे खिलाड़ियों की गोटियों
    }
pieces-count = { $cell } पर { whose-pieces } की संख्या
cells-between = { $first } से { $last } तक के खानों
way =
    { $way ->
        [behind] पीछे
       *[ahead] आगे
    }
nearest-snake = { way } के सबसे पास वाले साँप की जगह
nearest-ladder = { way } की सबसे पास वाली सीढ़ी
nearest-colour = { way } की सबसे पास वाली उस जगह, जिसका रंग { $colour } है,
nearest-named = { way } की सबसे पास वाली { $name } जगह
where-roll-leads = चाल के बाद की जगह
new-throw =
    { $dice } { $how ->
        [spin] घुमाने
        [draw] उठाने
       *[roll] फेंकने
    } पर आई { $counts ->
        [face] संख्या
       *[several] { counted }
    }
negated = ऋण { $number }
plus = { $left } जमा { $right }
minus = { $left } घटा { $right }
times = { $left } गुणा { $right }
sum = { $left } और { $right } को जोड़कर बनी संख्या
difference = { $left } में से { $right } घटाकर बनी संख्या
product = { $left } और { $right } को गुणा करके बनी संख्या
quotient = { $left } को { $right } से भाग देकर बनी पूरी संख्या
remainder = { $left } को { $right } से भाग देने पर बची संख्या
smaller = { $left } और { $right } में से छोटी संख्या
larger = { $left } और { $right } में से बड़ी संख्या
value-round = दौर की संख्या
value-players = खिलाड़ियों की संख्या
value-picked = उसकी जगह
value-passed = उस खाने
value-position =
    { $pieces ->
        [several] तुम्हारी गोटी की जगह
       *[one] तुम्हारी जगह
    }
value-from = चाल से पहले की जगह
value-origin = बारी से पहले की जगह
value-seat = खेलने के क्रम में तुम्हारी संख्या
value-roll = पासे की संख्या
value-tail = साँप की पूँछ
value-top = सीढ़ी की चोटी
value-destination = तुम्हारे खाने के साँप या सीढ़ी की मंज़िल
value-steps = क़दमों की संख्या
value-start = शुरुआत
value-goal = मंज़िल
value-leader = सबसे आगे वाले की जगह
value-last = सबसे पीछे वाले की जगह
the-answer = सही जवाब
your-name = अपना नाम
with-gaps = ख़ाली जगह में { $values } भरकर { $text }
gaps-are = ख़ाली जगह में { $values } भरो

## The key: conditions

is = { $left } { $right } हो
is-not = { $left } { $right } न हो
is-less = { $left } { $right } से कम हो
is-at-most = { $left } अधिक से अधिक { $right } हो
is-more = { $left } { $right } से अधिक हो
is-at-least = { $left } कम से कम { $right } हो
from-to = { $first } से { $last } तक
from-to-by = { $first } से { $last } तक { $step }-{ $step } के अंतर पर
some-piece-on = { whose-pieces } में से कोई { $cell } पर हो
no-piece-on = { whose-pieces } में से कोई { $cell } पर न हो
answers-right = { $question } पूछे जाने पर तुम सही जवाब दो
answers-wrong = { $question } पूछे जाने पर तुम ग़लत जवाब दो
says-yes = { $question } पर तुम हाँ कहो
says-no = { $question } पर तुम नहीं कहो
all-of = ये सभी बातें सच हों
any-of = इनमें से कोई बात सच हो
listed-condition = { $condition }

## The kit

kit-title = गोटियाँ और पासे
kit-standing = हर गोटी काटो और टूटी रेखाओं पर मोड़ो, ताकि वह खड़ी रहे।
kit-counters = गोटियाँ काट लो।
kit-cube = पूरी रेखाओं पर काटो, टूटी रेखाओं पर मोड़ो, और किनारियाँ अंदर चिपकाओ।
kit-spinner = पेंसिल की नोक से एक पेपर क्लिप बीच में टिकाओ और उसे उँगली से घुमाओ।
kit-spinner-again = जितने पासे चाहिए, उतनी बार घुमाओ।
kit-rounds = हर दौर पूरा होने पर उसे काट दो।
kit-own-track = तुम्हारी { $name } गिनती: हर खिलाड़ी के लिए एक निशान काटो। उसे { $value } पर रखो, और गिनती बदलने पर खिसकाओ।
kit-shared-track = सबकी साझी { $name } गिनती: निशान काटो। उसे { $value } पर रखो, और गिनती बदलने पर खिसकाओ।
kit-both-sides = पन्ने { $first } से { $last } दोनों ओर छापें, लंबे किनारे से पलटकर। रेखाओं पर काटें।
kit-blank = यह पन्ना ख़ाली है, ताकि हर कार्ड के पीछे सही छपाई आए।
kit-card-elsewhere = यह कार्ड उत्तर-पत्र पर पूरा लिखा है।
kit-answers = उत्तर
kit-in-the-rules = नियमों में
poster-sheet = पंक्ति { $row }, स्तंभ { $column }
poster-join = टूटी रेखाओं पर काटें, और यह पन्ना पड़ोसी पन्नों पर ऐसे रखें कि निशान मिल जाएँ।

## The built-in games

classic-title = साँप-सीढ़ी
goose-title = हंस का खेल
goose-goose = हंस
goose-bridge = पुल
goose-inn = सराय
goose-well = कुआँ
goose-maze = भूलभुलैया
goose-prison = जेल
goose-death = मौत

## Play, in the studio

table-make = बनाओ
table-play = खेलो
table-roll = पासा फेंको
table-go-on = आगे चलो
table-undo = वापस
table-story = कहानी
table-new-game = नया खेल
table-sound = आवाज़
table-hint = सुझाव
table-best = सबसे अच्छा
table-wins-percent = जीत { $percent }
table-turns-to-go = { $turns } बारियाँ बाक़ी
table-yes = हाँ
table-no = नहीं
table-right = सही
table-wrong = ग़लत
table-for-a-referee = उसके लिए जिसने जवाब सुना है
table-answer = जवाब दो
table-your-answer = तुम्हारा जवाब
table-was-right = सही! जवाब: { $right }
table-was-wrong = नहीं। जवाब: { $right }
table-seen-before = इस सवाल का जवाब पहले ही दिया जा चुका है।
table-count-as-right = इसे सही मानो
table-count-as-wrong = इसे ग़लत मानो
table-picture = कार्ड का चित्र
table-to-begin = शुरू करने के लिए पासा फेंको
table-to-roll = { $player } की बारी
table-is-playing = { $player } की चाल…
table-is-asked = { $player } के लिए सवाल
table-moves-more = { $player } { $steps } और आगे…
table-wins = { $player } की जीत!
table-share-the-win = { $players } की साझा जीत!
table-draw = खेल बराबरी पर छूटा
table-play-again = फिर से खेलो
table-start = शुरुआत
table-at-start = शुरुआत पर
table-on = { $cell } पर
table-home = { $home }/{ $all } घर
table-out = बाहर
table-winner = विजेता
table-rank = स्थान { $rank }
table-skips = छोड़नी हैं बारियाँ: { $turns }
table-held = { $until } रुकना है
table-round = { $last } में से दौर { $round }
table-cards-left = { $deck }: { $left } बाक़ी
table-rules = खेल के नियम
table-earlier-rules = यह खेल उन्हीं नियमों से चलेगा जिनसे शुरू हुआ था।
table-set-up-again = फिर से जमाओ
table-who-plays = कौन खेलेगा?
table-add-player = खिलाड़ी जोड़ो
table-add-computer = कंप्यूटर जोड़ो
table-player = खिलाड़ी { $seat }
table-person = व्यक्ति
table-computer = कंप्यूटर
table-easy = आसान
table-fair = मध्यम
table-hard = कठिन
table-name-of = खिलाड़ी { $seat } का नाम
table-who-sits = जगह { $seat } पर कौन खेलेगा
table-remove-player = खिलाड़ी { $seat } को हटाओ
table-cancel = रद्द करो
table-kept-games = पुराने खेल
table-go-back = जारी रखो
table-delete = मिटाओ
table-delete-game = { $players } का खेल हमेशा के लिए मिटाएँ?
table-under-way = जारी है
table-over = ख़त्म
table-rolls = चालें: { $rolls }

## What the studio's house rules write

recipe-which-die = कौन-सा पासा?
recipe-move-how-far = कितना चलोगे?
recipe-which-way = किस ओर?
recipe-forward = आगे
recipe-back = पीछे
recipe-go-on = और चलोगे?
recipe-roll = फेंको
recipe-stop = रुको
recipe-how-far = कितनी दूर?
recipe-climb-to = { $destination } पर चढ़ोगे?
recipe-climb = चढ़ो
recipe-stay = यहीं रहो
recipe-bite-note = हर साँप तुम्हें { $bite } घर पीछे भेजता है।
recipe-was-right = क्या { $player } का जवाब सही था?
recipe-laps = चक्कर
recipe-passes = छूट
recipe-bites = डंक
