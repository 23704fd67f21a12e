# Indonesian. Made by a language model, and not yet read by a native speaker. The comments are in en.ftl.

## Everywhere

language-names = Indonesian, Indonesia, Bahasa
and = { $first } dan { $last }
or = { $first } atau { $last }
quote = “{ $text }”
sentence = { $text }.
range = { $first } sampai { $last }
yes = ya
no = tidak
yes-words = ya, y
no-words = tidak, t
numbered-player = Pemain { $seat }
cells = { $count } kotak
turns = { $count } giliran
cards = { $count } kartu
rounds = { $count } putaran
few =
    { $count ->
        [1] satu
        [2] dua
        [3] tiga
        [4] empat
        [5] lima
        [6] enam
        [7] tujuh
        [8] delapan
        [9] sembilan
       *[other] { $count }
    }
doubles = angka kembar
on-any-die = { $face } pada dadu mana pun
until-relieved = pemain lain datang
until-relieved-or = pemain lain datang, atau selama { turns }
until-roll = mendapat { $roll }
which-piece = Bidak yang mana?
which-player = Pemain yang mana?
which-piece-of = Bidak { $player } yang mana?
colour-red = merah
colour-orange = jingga
colour-yellow = kuning
colour-green = hijau
colour-blue = biru
colour-purple = ungu
colour-pink = merah muda
colour-brown = cokelat
colour-grey = abu-abu

## The transcript

message-move = { $player } mendapat { $roll } dan pindah dari { $from } ke { $to }
message-cancel = { $player } mendapat { $roll }; giliran batal, kembali ke { $to }
message-ask = { $player } ditanya “{ $question }”: { $answer }
message-displaced = { $player } dipindahkan dari { $from } ke { $to }
message-skip = { $player } kehilangan satu giliran
message-held = { $player } tertahan di { $to }
message-out = { $player } keluar dari permainan
message-win = { $player } memenangkan permainan
message-rank = { $player } selesai di peringkat { $rank }
message-draw = Tidak ada yang bisa melangkah; permainan berakhir seri
message-rounds-over = Putaran sudah habis; permainan berakhir seri
message-extra-move = { $player } melangkah { $roll } lagi, dari { $from } ke { $to }
message-extra-lost = { $player } tidak bisa melangkah { $roll } lagi
message-choice = { $player } memilih “{ $option }”
message-card = { $player } mengambil “{ $card }”
message-card-move = { $player } mengambil “{ $card }” dan pindah dari { $from } ke { $to }
lines-left-out = (lemparan ini berlanjut hingga { $count } baris lagi)

## The story

story-of = { $player } { $what }
story-rolls = mendapat { $roll }
story-extra = melangkah { $roll } lagi
story-extra-lost = tidak bisa melangkah { $roll } lagi
story-draws = mengambil { $card }
story-cancelled = { $roll }, dan gilirannya batal
story-enters = masuk ke papan di { $to }
story-moves = pindah dari { $from } ke { $to }
story-goes-back = mundur dari { $from } ke { $to }
story-goes-to-start = kembali dari { $from } ke awal
story-goes-on = maju dari { $from } ke { $to }
story-bounces = dari { $from } melewati kotak terakhir, lalu memantul ke { $to }
story-overshoots = dari { $from } melewati kotak terakhir, lalu berhenti di { $to }
story-refused = tidak bisa maju { $distance }: itu melewati kotak terakhir
story-not-entered = tidak bisa meninggalkan awal dengan angka ini
story-still-held = masih tertahan
story-forbidden = tidak punya langkah yang dibolehkan
story-home = berhasil membawa satu bidak ke tujuan
story-snake = ada ular!
story-ladder = ada tangga!
story-slides = meluncur turun dari { $from } ke { $to }
story-climbs = naik dari { $from } ke { $to }
story-label = mendarat di { $label }
story-effect = { $name }!
story-stays = tetap di { $cell }
story-throws = melempar dan mendapat { $roll }
story-right = ditanya { $question } dan benar: { $right }
story-wrong = ditanya { $question } dan salah; jawabannya { $right }
story-answers = ditanya { $question } dan menjawab { $answer }
story-chooses = ditanya { $question } dan memilih { $option }
story-counter = kini punya { $name } { $value }
story-no-skip = tidak lagi kehilangan giliran
story-skip = harus melewatkan { turns }
story-held = tertahan sampai { $until }
story-freed = bebas lagi
story-meets = bertemu { $other } di { $cell }
story-undo = harus membatalkan langkahnya
story-again = boleh melempar lagi
story-last-round = Putaran { $round } adalah yang terakhir
missed-for-roll = { $line }, karena mendapat { $roll }
missed-for-cell = { $line }, karena berhenti di { $cell }
missed-for-snake = { $line }, karena ular di { $cell }
missed-for-ladder = { $line }, karena tangga di { $cell }
missed-for-card = { $line }, karena kartu { $card }
missed-for-meeting = { $line }, karena bertemu { $other }
missed-for-player = { $line }, karena langkah { $other }
missed-for-rule = { $line }, karena aturan sebelum lemparan
missed-until = { $line } sampai { $until }

## Prompts at the table

prompt-spin = { $player }, putar roda { $low }..{ $high }
prompt-throw = { $player }, sekarang lempar { $dice }
prompt-roll = { $player }, lempar { $dice }
prompt-draw = { $player }, ambil dari tumpukan { $deck }
prompt-yes-or-no = ya atau tidak
prompt-type-answer = ketik jawabannya
prompt-type-option = ketik hurufnya atau jawabannya
prompt-see-picture = lihat gambar pada kartu
prompt-number = angka dari { $first } sampai { $last }
prompt-start-cell = 0 untuk awal
prompt-command-is = perintahnya /{ $command }
prompt-replace = { $file } berisi permainan yang belum selesai. Timpa?
how-to-roll = Tekan Enter untuk melempar, atau ketik angka dadumu sendiri. `help` menjelaskan lebih banyak.
how-to-draw = Tekan Enter untuk mengambil kartu, atau ketik isi kartumu sendiri. `help` menjelaskan lebih banyak.
help-roll = snl melempar dadu
help-roll-or-draw = snl melempar dadu atau mengambil kartu
help-faces = angka dadumu sendiri, satu angka untuk tiap dadu
help-card-example = Angin
help-card = isi kartumu sendiri, atau awalnya
help-answer = jawab pertanyaan yang jawabannya tidak ada dalam aturan
help-verdict = katakan apakah jawaban lisan itu benar
help-choice-example = 2, atau Ya
help-faces-example = 4, atau 3 5
help-choice = pilih dengan nomor pilihan, teksnya, atau awal teksnya
help-piece = pilih bidak menurut kotaknya
help-hint = urutkan pilihan dari yang terbaik
help-undo = batalkan lemparan terakhir seseorang
help-save = simpan permainan, untuk `{ $command }`
help-board = tampilkan papan lagi
help-cards = sebelum mengambil, tampilkan kartu yang tersisa
help-rules = tampilkan aturan
help-quit = berhenti bermain
advice-impossible = Itu tidak mungkin keluar; coba lagi.
advice-not-an-option = { $typed } bukan pilihan; maksudmu { $meant }?
advice-not-a-command = { $typed } bukan perintah; maksudmu `{ $meant }`?
advice-card = Tekan Enter untuk mengambil, atau ketik isi kartumu; `cards` menampilkan yang tersisa.
advice-answer = Ketik jawabannya; atau `/{ $yes }` atau `/{ $no }`, jika sudah ada yang menilainya; atau `help`.
advice-number = Ketik { $number }, atau `help`.
advice-numbers = Ketik salah satu angka itu, atau `help`.
advice-option = Ketik nomor atau teks sebuah pilihan, atau `help`.
advice-verdict = Ketik ya atau tidak, atau `help`.
advice-roll = Tekan Enter untuk melempar, atau ketik angka tiap dadu, misalnya `{ $example }`, atau `help`.
no-card-now = Sekarang tidak ada kartu yang perlu diambil.
no-choice-now = Sekarang tidak ada yang perlu dipilih.
no-roll-to-undo = Tidak ada lemparan yang bisa dibatalkan.
roll-undone = Lemparan terakhir dibatalkan.
answer-right = Benar. Jawabannya { $right }
answer-wrong = Salah. Jawabannya { $right }
save-where = Sebutkan tempatnya, misalnya `save main.json`.
not-saved = Tidak disimpan.
saved = Disimpan di { $file }.
saved-before-roll = Disimpan di { $file }, seperti sebelum lemparan ini.
last-round = Ini putaran terakhir.
round-of = Putaran { $round } dari { $last }.
deck-of-questions = Pertanyaan
deck-left = Tumpukan { $deck } tersisa { cards }.
standing-out = sudah keluar
standing-won = sudah menang
standing-rank = selesai di peringkat { $rank }
standing-start = ada di awal
standing-on = ada di { $cell }
standing-skip = melewatkan { turns }
standing-held = tertahan sampai { $until }
standing-pieces = punya { $pieces }
pieces-on = bidak di { $cells }
some-pieces =
    { $place ->
        [first] { few } bidak
       *[later] { few }
    }
pieces-at-start = { some-pieces } di awal
pieces-home = { some-pieces } di tujuan
hint-piece-at-start = bidak di awal (0)
hint-piece = bidak di { $cell }
hint-win = peluang menang { $percent }%
hint-edge = selisih menang dan kalah { $percent }%
hint-turns = { $turns } giliran lagi
hint-best = baik
hint-then = lalu
hint-more = dan { $count } lagi

## On the board

caption-start = Mulai
caption-finish = Selesai
caption-to-start = Ke awal
caption-go-to = Ke { $cell }
caption-ahead = Maju { $count }
caption-back = Mundur { $count }
caption-miss = Lewati { turns }
caption-choose = Pilih
caption-swap = Tukar
caption-stuck = Tunggu
caption-out = Keluar
caption-again = Lempar lagi
heat-caption = Berapa kali tiap kotak ditempati dalam permainan rata-rata, jika bermain sendiri

## The key: its headings

key-title = Cara bermain
section-start = Memulai
section-turn = Giliranmu
section-board = Papan
section-players = Bertemu pemain lain
section-cards = Kartu
section-more = Aturan lain
section-end = Akhir permainan
section-notes = Catatan
key-cut-short = … dan selebihnya di berkas aturan.

## The key: dice

dice = { few } dadu
dice-sided = { dice } bersisi { $sides }
dice-marked = { dice } berangka { $faces }
spinners = { few } roda berangka { $low } sampai { $high }
card-of = satu kartu dari tumpukan { $deck }
throw =
    { $how ->
        [spin] putar { $dice }
        [draw] ambil { $dice }
       *[roll] lempar { $dice }
    }
counted =
    { $counts ->
        [highest] angka tertinggi
        [lowest] angka terendah
       *[total] jumlahnya
    }
your-piece =
    { $pieces ->
        [several] {" "}dengan salah satu bidakmu
       *[one] {""}
    }
throw-and-move =
    { throw } lalu maju{ your-piece } sebanyak { $counts ->
        [face] angka itu
       *[several] { counted }
    }
draw-and-move = { throw } lalu ikuti isinya{ your-piece }

## The key: the game as a whole

for-players = untuk { $count } pemain
for-players-from = untuk { $fewest } pemain atau lebih
for-players-between = untuk { $fewest } sampai { $most } pemain
the-start = awal
begin-at-start = mulailah dari awal{ with-pieces }
begin-on = mulailah dari { $cell }{ with-pieces }
begin-some-on = tetapi { $count } di antaranya mulai dari { $cells }
own-routes = setiap pemain mengikuti jalur warnanya sendiri, dan nomor dalam aturan ini dihitung di jalur itu
two-sit-opposite = jika berdua, duduklah berhadapan
with-pieces =
    { $count ->
        [1] {""}
       *[other] , masing-masing dengan { few } bidak
    }
take-turns = secara bergiliran, { $throw }
unless-other-dice = { $throw }, kecuali aturan di bawah menyebut dadu lain
enter =
    kamu harus mendapat { $roll } { $pieces ->
        [several] agar sebuah bidak bisa
       *[one] untuk
    } meninggalkan awal
enter-at =
    dari awal, { $pieces ->
        [several] sebuah bidak
       *[one] kamu
    } langsung menuju { $cell }
counter-own = catat hitungan { $name } milikmu, dari { $low } sampai { $high }
counter-shared = semua pemain berbagi satu hitungan { $name }, dari { $low } sampai { $high }
counter-begins = hitungan itu dimulai dari { $value }
dice-at =
    selama { $pieces ->
        [several] semua bidakmu yang belum sampai
       *[one] kamu
    } ada di { $cells }, { $throw }
before-roll = sebelum tiap lemparan
before-roll-at =
    sebelum tiap lemparan { $pieces ->
        [several] selama semua bidakmu yang belum sampai ada di { $cells }
       *[one] dari { $cells }
    }
last-throw-counts = jika beberapa aturan ini menyebut apa yang dilempar, yang terakhir berlaku
pick-a-piece = kamu yang memilih bidak, tetapi harus melangkah jika bisa. Bidak yang sampai di tujuan tetap di sana
pick-any-piece = kamu yang memilih bidak, tetapi harus melangkah jika bisa
forbidden =
    { $pieces ->
        [several] sebuah bidak
       *[one] bidakmu
    } tidak boleh melangkah jika { $condition }
impassable =
    { $pieces ->
        [several] sebuah bidak
       *[one] bidakmu
    } tidak boleh melewati sebuah kotak jika { $condition }
compulsory = bidak yang bisa melangkah harus didahulukan jika { $condition }
earlier-comes-first = jika aturan-aturan ini mewajibkan bidak yang berbeda, yang lebih dulu berlaku
no-move =
    jika { $pieces ->
        [several] tidak ada bidak yang
       *[one] bidakmu tidak
    } boleh melangkah, giliranmu berakhir
no-move-lost =
    jika { $pieces ->
        [several] tidak ada bidak yang
       *[one] bidakmu tidak
    } boleh melangkah, lemparan itu tidak dijalankan
on-any-roll = setiap kali kamu melempar
on-any-roll-at = setiap kali kamu melempar dari { $cells }
on-roll = saat kamu mendapat { $roll }
on-roll-at = saat kamu mendapat { $roll } dari { $cells }
in-a-row = { $heading } { few } kali berturut-turut dalam satu giliran
even-without-a-move = { $heading }, meskipun kamu tidak bisa melangkah
ladders = jika berhenti di kaki tangga, naiklah ke puncaknya
snakes = jika berhenti di kepala ular, turunlah ke ekornya
on-ladder = sebelum naik tangga
on-snake = sebelum turun lewat ular
on-land = di mana pun kamu berhenti
on-land-at = saat kamu berhenti di { $cells }
on-cells = di { $cells }
on-start = di awal
chain-on = jika satu kotak mengirimmu ke kotak lain, ikuti juga kotak itu
chain-off = jika satu kotak mengirimmu ke kotak lain, di sana tidak terjadi apa-apa lagi
on-collision = saat kamu berhenti di bidak pemain lain
still-sharing = jika sesudah itu masih ada bidak lain di kotakmu
they-go = bidak itu
collision-share = beberapa pemain boleh berada di kotak yang sama
collision-send-home = { $when }, { they-go } kembali ke awal
collision-swap = { $when }, { they-go } pindah ke kotak asalmu; di sana tidak terjadi apa-apa
collision-block = { $when }, batalkan langkahmu
safe-cells = { $cells } aman untuk ditempati bersama
named-rule = aturan { $name }
skips-do-not-add = giliran yang dilewatkan tidak dijumlahkan: hanya angka terakhir yang berlaku
moved-is-free = pemain yang dipindahkan tidak perlu menunggu lagi
waiting-has-no-extra = pemain yang harus menunggu atau melewatkan giliran tidak mendapat lemparan tambahan
deck-size = tumpukan { $deck } berisi { cards }
deck-put-back = kembalikan tiap kartu, dan kocok sebelum mengambil
deck-shuffle = kocok dulu, dan kocok lagi jika semua sudah diambil
cards-alike = { $named }, { cards }
cards-unnamed = salah satu dari { $count } lainnya
cards-likewise = sama, dengan warna kartu itu
card-moves = maju { cells }
card-is-roll = ini sama dengan lemparan { $value }, tetapi sebelumnya
no-colour-ahead = jika di depan tidak ada kotak berwarna itu, pergilah ke tujuan
overshoot =
    jika langkah akan membawa { $pieces ->
        [several] bidak
       *[one] kamu
    } melewati { $last }, { $then }
overshoot-stay =
    { $pieces ->
        [several] bidak itu tidak bisa memakai lemparannya
       *[one] tetaplah di tempatmu
    }
overshoot-win =
    { $pieces ->
        [several] bidak itu tetap dianggap sampai
       *[one] kamu tetap dianggap sampai
    }
overshoot-bounce = hitung sisa langkahnya mundur
overshoot-start = kembali ke awal
goal-range = di { $cells } bidak aman, dan masih boleh maju
win-alone =
    { $pieces ->
        [several] bawa semua bidakmu ke { $goal }
       *[one] capai { $goal }
    } untuk menang
win-first =
    pemenangnya adalah yang pertama { $pieces ->
        [several] membawa semua bidaknya ke { $goal }
       *[one] sampai di { $goal }
    }
win-round = { win-first }, tetapi putaran diselesaikan dulu, dan semua yang sampai pada putaran itu menang bersama
win-all = { win-first }, dan yang lain terus bermain untuk peringkat berikutnya
furthest =
    pemain yang { $pieces ->
        [several] jumlah nomor kotak bidaknya paling besar
       *[one] paling depan
    }
limit-alone = kamu punya { rounds } untuk itu
limit-places = permainan berhenti setelah { rounds }. Peringkat yang tersisa dibagi berurutan, mulai dari { furthest }
limit-winner = permainan berhenti setelah { rounds }. Jika belum ada yang sampai, { furthest } menang; jika sama, mereka menang bersama
tips = label pada kotak adalah pilihan terbaik di sana bagi yang bermain sendiri. Jika tidak ada label, tidak ada pilihan, atau pilihannya bergantung pada hal lain
tip-is = pilihan terbaiknya { $option }
numbers-in-corners = tiap warna menghitung kotak dari tempat mulainya sendiri, dan nomornya ada di sudut yang mengarah ke tempat mulai itu. Jika ada nomor yang dibingkai, tanda di kotak itu hanya berlaku untuk warna tersebut
numbers-of-side = nomor dan tanda ini milik satu warna: { $colour }. Tiap warna lain punya yang sama di jalurnya sendiri

## The key: actions

do-nothing = tidak perlu melakukan apa-apa
carry-on = lanjutkan seperti biasa
go-to-start = pergi ke awal
go-to = pergi ke { $cell }
go-to-colour =
    pergi ke kotak { $colour } { $count ->
        [2] kedua di depan
        [3] ketiga di depan
       *[other] berikutnya
    }
go-forward = maju { cells }
go-back = mundur { cells }
go-forward-by = maju sebanyak { $number }
go-back-by = mundur sebanyak { $number }
go-same-steps = maju lagi sebanyak langkah tadi
swap = bertukar tempat dengan { $whom }
quietly = { $action }; di sana tidak terjadi apa-apa
quietly-among-others = { $action }; di sana tidak terjadi apa-apa, kecuali ada pemain lain
leads-nowhere = { $action }; di kotak tujuannya tidak terjadi apa-apa
miss-none = tidak perlu melewatkan giliran lagi
miss = lewatkan { turns }
miss-as-many = lewatkan giliran sebanyak { $number }
wait-for-relief = tunggu sampai pemain lain berhenti di kotak yang sama
wait-turns = tunggu { turns } atau sampai pemain lain berhenti di kotak yang sama
wait-as-many = tunggu giliran sebanyak { $number }, atau sampai pemain lain berhenti di kotak yang sama
wait-for-roll = tunggu sampai mendapat { $roll }
release = berhenti menunggu atau melewatkan giliran
leave = keluar dari permainan
roll-again = lempar lagi
extra-move =
    setelah itu, tanpa melempar, majukan { $pieces ->
        [several] salah satu bidakmu
       *[one] bidakmu
    } sebanyak { $number }
extra-move-back =
    setelah itu, tanpa melempar, mundurkan { $pieces ->
        [several] salah satu bidakmu
       *[one] bidakmu
    } sebanyak { $number }
no-extra-roll = jangan ambil lemparan tambahan
stay =
    { $usual ->
        [cell] abaikan perintah kotak itu
        [slide] jangan turun
        [climb] jangan naik
       *[move] jangan melangkah
    }
usual =
    { $usual ->
        [cell] perintah kotak itu
        [slide] turun lewat ular
        [climb] naik tangga
       *[move] langkah biasamu
    }
instead = { $action }, sebagai ganti { usual }
move-instead = langkah seperti itu menggantikan { usual }
instead-if-you = jika pemain itu kamu, ini menggantikan { usual }
card-instead = { $action }; langkah pada kartu itu menggantikan { usual }
usual-still-follows = tetapi { usual } tetap menyusul, dan itu mengakhiri masa tunggu
take-back = batalkan langkah itu
undo-roll = batalkan semua akibat lemparan ini
cancel-turn = akhiri giliranmu di tempat giliran itu dimulai
throw-this-time =
    kali ini { throw }{ $counts ->
        [face] {""}
       *[several] , dan pakai { counted }
    }
draw = ambil { $card }
say = ucapkan { $text }
add = tambahkan { $number } pada { $target }
subtract = kurangi { $target } dengan { $number }
set = jadikan { $target } { $number }
count-roll-as = hitung lemparan sebagai { $number }
name-throw =
    { throw } dan namai { $counts ->
        [face] hasilnya
       *[several] { counted }
    } { $name }
name-number = ambil { $number } dan namai { $name }
follow-rule = ikuti aturan { $name }
follow-rule-with = ikuti aturan { $name }, dengan { $values }
value-is = { $name } bernilai { $number }
choose = pilih jawabanmu untuk { $question }
option-only-if = { $option }, hanya jika { $condition }
if = jika { $condition }
else-if = selain itu, jika { $condition }
else = jika tidak
then = maka
branch = { $heading }, { $actions }
others-must = perintah untuk { $whom }
others-must-do = perintah untuk { $whom }: { $actions }
occupants =
    { $pieces ->
        [several] bidak pemain lain di kotakmu
       *[one] pemain lain di kotakmu
    }
others = semua pemain lain
leader = pemain terdepan
last = pemain paling belakang
chosen =
    { $pieces ->
        [several] bidak pemain lain
       *[one] pemain lain
    } pilihanmu
chosen-on = { chosen } di { $cells }

## The key: numbers

chosen-number = angka dari { $first } sampai { $last } yang kamu pilih untuk { $question }
own-count = hitungan { $name } milikmu
shared-count = hitungan { $name } bersama
which-die =
    { $count ->
        [1] dadu pertama
       *[other] dadu ke-{ $count }
    }
whose-pieces =
    { $whose ->
        [own] bidakmu yang lain
       *[others] bidak pemain lain
    }
pieces-count = banyaknya { whose-pieces } di { $cell }
cells-between = kotak-kotak dari { $first } sampai { $last }
way =
    { $way ->
        [behind] di belakang
       *[ahead] di depan
    }
nearest-snake = ular terdekat { way }
nearest-ladder = tangga terdekat { way }
nearest-colour = kotak { $colour } terdekat { way }
nearest-named = { $name } terdekat { way }
where-roll-leads = kotak tujuan lemparan
new-throw =
    { $counts ->
        [highest] angka tertinggi dari
        [lowest] angka terendah dari
       *[total] hasil
    } { $how ->
        [spin] memutar
        [draw] mengambil
       *[roll] melempar
    } { $dice } lagi
negated = minus { $number }
plus = { $left } ditambah { $right }
minus = { $left } dikurangi { $right }
times = { $left } dikali { $right }
sum = jumlah dari { $left } dan { $right }
difference = hasil dari { $left } dikurangi { $right }
product = hasil kali { $left } dan { $right }
quotient = hasil bagi bulat { $left } oleh { $right }
remainder = sisa bagi { $left } oleh { $right }
smaller = yang lebih kecil antara { $left } dan { $right }
larger = yang lebih besar antara { $left } dan { $right }
value-round = nomor putaran
value-players = banyaknya pemain
value-picked = kotaknya
value-passed = kotak itu
value-position =
    { $pieces ->
        [several] kotak bidakmu
       *[one] kotakmu
    }
value-from = kotak asal langkah ini
value-origin = kotak asal giliran ini
value-seat = urutan mainmu
value-roll = angka lemparan
value-tail = ekor ular
value-top = puncak tangga
value-destination = ujung ular atau tangga di kotakmu
value-steps = banyaknya langkah
value-start = awal
value-goal = tujuan
value-leader = kotak pemain terdepan
value-last = kotak pemain paling belakang
the-answer = jawaban yang benar
your-name = namamu
with-gaps = { $text }, dengan { $values } di bagian yang kosong
gaps-are = isi bagian yang kosong dengan { $values }

## The key: conditions

is = { $left } adalah { $right }
is-not = { $left } bukan { $right }
is-less = { $left } kurang dari { $right }
is-at-most = { $left } paling banyak { $right }
is-more = { $left } lebih dari { $right }
is-at-least = { $left } paling sedikit { $right }
from-to = dari { $first } sampai { $last }
from-to-by = dari { $first } sampai { $last } dengan selang { $step }
some-piece-on = ada { whose-pieces } di { $cell }
no-piece-on = tidak ada { whose-pieces } di { $cell }
answers-right = kamu benar menjawab { $question }
answers-wrong = kamu salah menjawab { $question }
says-yes = kamu menjawab ya untuk { $question }
says-no = kamu menjawab tidak untuk { $question }
all-of = semua ini benar
any-of = salah satu dari ini benar
listed-condition = { $condition }

## The kit

kit-title = Bidak dan dadu
kit-standing = Gunting tiap bidak, lalu lipat pada garis putus-putus supaya bisa berdiri.
kit-counters = Gunting bidak-bidak ini.
kit-cube = Gunting pada garis utuh, lipat pada garis putus-putus, lalu lem lidahnya di bagian dalam.
kit-spinner = Tahan penjepit kertas di titik tengah dengan ujung pensil, lalu sentil.
kit-spinner-again = Putar sekali untuk tiap dadu yang diperlukan.
kit-rounds = Coret tiap putaran setelah selesai.
kit-own-track = Hitungan { $name } milikmu: gunting satu penanda untuk tiap pemain. Taruh di { $value }, lalu geser saat hitungannya berubah.
kit-shared-track = Hitungan { $name } bersama: gunting penandanya. Taruh di { $value }, lalu geser saat hitungannya berubah.
kit-both-sides = Cetak halaman { $first } sampai { $last } bolak-balik, dibalik pada sisi panjang. Gunting pada garis.
kit-blank = Halaman ini kosong supaya tiap kartu mendapat sisi belakangnya.
kit-card-elsewhere = Isi lengkap kartu ini ada di lembar jawaban.
kit-answers = Jawaban
kit-in-the-rules = Dalam aturan
poster-sheet = Baris { $row }, kolom { $column }
poster-join = Gunting pada garis putus-putus, lalu tumpangkan lembar ini pada lembar sebelahnya hingga tandanya bertemu.

## The built-in games

classic-title = Ular Tangga
goose-title = Permainan Angsa
goose-goose = Angsa
goose-bridge = Jembatan
goose-inn = Penginapan
goose-well = Sumur
goose-maze = Labirin
goose-prison = Penjara
goose-death = Maut

## Play, in the studio

table-make = Buat
table-play = Main
table-roll = Lempar
table-go-on = Lanjut
table-undo = Batal
table-story = Cerita
table-new-game = Main baru
table-sound = Suara
table-hint = Petunjuk
table-best = terbaik
table-wins-percent = menang { $percent }
table-turns-to-go = { $turns } giliran lagi
table-yes = Ya
table-no = Tidak
table-right = Benar
table-wrong = Salah
table-for-a-referee = Untuk wasit yang mendengar jawabannya
table-answer = Jawab
table-your-answer = Jawabanmu
table-was-right = Benar! Jawabannya: { $right }
table-was-wrong = Belum tepat. Jawabannya: { $right }
table-seen-before = Pertanyaan ini sudah dijawab.
table-count-as-right = Anggap benar
table-count-as-wrong = Anggap salah
table-picture = Gambar kartu
table-to-begin = Lempar untuk mulai
table-to-roll = Giliran { $player }
table-is-playing = { $player } sedang main…
table-is-asked = Pertanyaan untuk { $player }
table-moves-more = { $player } maju { $steps } lagi…
table-wins = { $player } menang!
table-share-the-win = { $players } menang bersama!
table-draw = Permainan seri
table-play-again = Main lagi
table-start = awal
table-at-start = di awal
table-on = di { $cell }
table-home = { $home }/{ $all } sampai
table-out = keluar
table-winner = pemenang
table-rank = peringkat { $rank }
table-skips = lewat giliran: { $turns }
table-held = tertahan sampai { $until }
table-round = Putaran { $round } dari { $last }
table-cards-left = { $deck }: sisa { $left }
table-rules = Aturan permainan
table-earlier-rules = Permainan ini tetap memakai aturan awalnya.
table-set-up-again = Siapkan lagi
table-who-plays = Siapa yang main?
table-add-player = Tambah pemain
table-add-computer = Tambah komputer
table-player = Pemain { $seat }
table-person = Orang
table-computer = Komputer
table-easy = Mudah
table-fair = Sedang
table-hard = Sulit
table-name-of = Nama pemain { $seat }
table-who-sits = Siapa di kursi { $seat }
table-remove-player = Hapus pemain { $seat }
table-cancel = Tutup
table-kept-games = Permainan tersimpan
table-go-back = Lanjutkan
table-delete = Hapus
table-delete-game = Hapus permainan { $players } selamanya?
table-under-way = Berlangsung
table-over = Selesai
table-rolls = lemparan: { $rolls }

## What the studio's house rules write

recipe-which-die = Dadu yang mana?
recipe-move-how-far = Maju berapa?
recipe-which-way = Ke arah mana?
recipe-forward = Maju
recipe-back = Mundur
recipe-go-on = Lanjut?
recipe-roll = Lempar
recipe-stop = Berhenti
recipe-how-far = Seberapa jauh?
recipe-climb-to = Naik ke { $destination }?
recipe-climb = Naik
recipe-stay = Tetap
recipe-bite-note = Setiap ular membuatmu mundur { $bite } petak.
recipe-was-right = Apakah jawaban { $player } benar?
recipe-laps = keliling
recipe-passes = tiket
recipe-bites = gigitan
