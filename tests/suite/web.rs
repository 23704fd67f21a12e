//! `snl serve`, over real sockets. The studio's browser tests are in studio/test.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::common::{Folder, repository};
use serde_json::{Value, json};

const QUIZ: &str = include_str!("../../examples/quiz.snl");
const TWO_QUESTIONS: &str =
    r#"board 100; players 1; on roll { if ask "Go?" { if ask "Far?" { steps = 50 } } else { stay } }"#;
const CHOICES: &str = r#"board 40; overshoot win
before roll: choose "Which die?" { "Small": throw d4; "Large": throw d8 }
on roll: if ask "More?" { steps = roll + choose "How many?" (-1)..1 }"#;
const LONG: &str = "board 100000; overshoot win";
const HEAVY: &str = r#"{"rules": "board 200000; dice d10000; collision swap", "players": 2}"#;
/// Only so that a server that hangs fails its test.
const PATIENCE: Duration = Duration::from_secs(180);

/// Dropping it kills the process without warning.
struct Server {
    process: Child,
    host: String,
}

struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Server {
    fn start(folder: &Folder, flags: &[&str]) -> Server {
        let notes = std::fs::File::create(folder.path("notes.txt")).unwrap();
        let mut command = folder.command(&["serve", "--port", "0"]);
        let mut process = command.args(flags).stdout(Stdio::piped()).stderr(notes).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let server = Server { process, host: address.trim().replace("http://", "") };
        assert!(server.host.starts_with("127.0.0.1:"), "{}", folder.read("notes.txt"));
        server
    }

    fn plain() -> Server {
        Server::start(&Folder::new(), &[])
    }

    fn connect(&self, first_bytes: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).and(stream.set_write_timeout(Some(PATIENCE))).unwrap();
        stream.write_all(first_bytes.as_bytes()).unwrap();
        stream
    }

    fn begin(&self, route: &str, headers: &str, body: &str) -> TcpStream {
        let length = body.len();
        self.connect(&format!(
            "{route} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        ))
    }

    fn send_with(&self, route: &str, headers: &str, body: &str) -> Reply {
        Reply::from(self.begin(route, headers, body))
    }

    /// As curl does: no `Origin`, and no JSON content type.
    fn send(&self, route: &str, body: &str) -> Reply {
        self.send_with(route, &format!("Host: {}", self.host), body)
    }

    fn post(&self, path: &str, body: Value) -> Reply {
        self.send(&format!("POST {path}"), &body.to_string())
    }

    #[track_caller]
    fn get(&self, path: &str) -> Value {
        self.send(&format!("GET {path}"), "").ok()
    }

    /// The new game's path.
    #[track_caller]
    fn game(&self, body: Value) -> String {
        format!("/api/games/{}", self.post("/api/games", body).ok()["id"].as_str().unwrap())
    }

    fn roll(&self, game: &str, body: Value) -> Reply {
        self.post(&format!("{game}/roll"), body)
    }

    /// Rolls to the end, and returns the events.
    fn finish(&self, game: &str, body: &Value) -> Vec<Value> {
        let mut events = vec![];
        while self.get(game)["outcome"] == "unfinished" {
            events.extend(list(&self.roll(game, body.clone()).ok()["events"]));
        }
        events
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// All that the server sends before it closes the connection.
#[track_caller]
fn rest_of(mut stream: TcpStream) -> String {
    let mut bytes = vec![];
    stream.read_to_end(&mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into()
}

impl Reply {
    #[track_caller]
    fn from(stream: TcpStream) -> Reply {
        let text = rest_of(stream);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        let status = head.strip_prefix("HTTP/1.1 ").expect(head)[..3].parse().unwrap();
        Reply { status, head: head.into(), body: body.into() }
    }

    #[track_caller]
    fn ok(self) -> Value {
        assert!(matches!(self.status, 200 | 201), "{} {}", self.status, self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    fn refused(self, status: u16, code: &str, words: &str) -> Value {
        assert!(self.head.contains("content-type: application/json"), "{}", self.head);
        let body: Value = serde_json::from_str(&self.body).unwrap();
        assert_eq!((self.status, &body["code"]), (status, &json!(code)), "{body}");
        assert!(body["error"].as_str().unwrap().contains(words), "{body}");
        body
    }
}

fn list(value: &Value) -> Vec<Value> {
    value.as_array().unwrap().clone()
}

fn codes(answer: &Value) -> Vec<Value> {
    list(&answer["diagnostics"]).iter().map(|diagnostic| diagnostic["code"].clone()).collect()
}

/// What `snl play --seed 7` makes of the rules, without its last line.
fn played(rules: &str, flags: &[&str]) -> Vec<Value> {
    let arguments = [&["play", "game.snl", "--seed", "7", "--players", "A,B", "--format", "json"], flags].concat();
    let lines = Folder::with_game(rules).snl(&arguments).ok();
    let mut events: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(events.pop().unwrap()["outcome"], "win");
    events
}

fn seeded(rules: &str) -> Value {
    json!({"rules": rules, "players": ["A", "B"], "seed": "7"})
}

/// The key in the address that the server has printed for people.
fn key_header(server: &Server, folder: &Folder) -> String {
    let notes = folder.read("notes.txt");
    format!("Host: {}\r\nAuthorization: Bearer {}", server.host, &notes.split("#key=").nth(1).expect(&notes)[..32])
}

fn journal(game: &str) -> String {
    game.replace("/api/", "") + ".jsonl"
}

#[test]
fn a_seeded_game_is_the_one_that_play_gives() {
    let server = Server::plain();
    let yeses = ["yes"; 50].join(",");
    for (rules, body, flags) in [
        ("extends classic", json!({}), &[][..]),
        (QUIZ, json!({"auto": true}), &[]),
        (CHOICES, json!({"auto": true}), &[]),
        (QUIZ, json!({"answers": ["yes"]}), &["--answers", &yeses]),
    ] {
        let (game, expected) = (server.game(seeded(rules)), played(rules, flags));
        assert_eq!(server.finish(&game, &body), expected);
        let transcript = list(&server.get(&format!("{game}/transcript"))["rolls"]);
        assert_eq!(transcript.iter().flat_map(|roll| list(&roll["events"])).collect::<Vec<_>>(), expected);
        server.roll(&game, json!({})).refused(409, "game_over", "over");
    }
}

#[test]
fn a_question_holds_the_roll_until_it_is_repeated_with_every_answer() {
    let server = Server::plain();
    let game = server.game(json!({"rules": TWO_QUESTIONS}));
    let first = server.send(&format!("POST {game}/roll"), "").ok();
    assert_eq!((&first["question"]["text"], &first["rolls"]), (&json!("Go?"), &json!(0)));
    let second = server.roll(&game, json!({"answers": ["yes"]})).ok();
    assert_eq!((&second["question"]["text"], &second["rolls"]), (&json!("Far?"), &json!(0)));
    let rolled = server.roll(&game, json!({"answers": ["yes", false]})).ok();
    assert_eq!((rolled.get("question"), &rolled["rolls"]), (None, &json!(1)));
    assert_eq!(rolled["players"][0]["position"], first["question"]["dice"][0]);
}

#[test]
fn a_choice_holds_the_roll_and_tells_what_has_happened_so_far() {
    let server = Server::plain();
    let game = server.game(seeded(CHOICES));
    let options = json!([{"choice": 1, "text": "Small"}, {"choice": 2, "text": "Large"}]);
    let first = json!({"player": "A", "position": 0, "question": "Which die?", "options": options,
        "dice": [], "events": [], "story": []});
    assert_eq!(server.roll(&game, json!({})).ok()["choice"], first);
    let dice = server.roll(&game, json!({"choices": ["large"]})).ok()["question"]["dice"].clone();
    let third = server.roll(&game, json!({"choices": [2], "answers": [true]})).ok();
    let kinds: Vec<Value> = list(&third["choice"]["events"]).iter().map(|event| event["event"].clone()).collect();
    assert_eq!(kinds, ["move", "choice", "ask"]);
    assert_eq!((&third["choice"]["dice"], &third["events"], &third["rolls"]), (&dice, &json!([]), &json!(0)));

    server.roll(&game, json!({"choices": [3]})).refused(422, "faulty_script", r#"takes 1 "Small" or 2 "Large""#);
    server.roll(&game, json!({"choices": [1.5]})).refused(400, "bad_request", "a choice must be");
    let rolled = server.roll(&game, json!({"choices": [2, 1, 77], "answers": [true]})).ok();
    assert_eq!(
        (rolled.get("choice"), &rolled["players"][0]["position"]),
        (None, &json!(dice[0].as_u64().unwrap() + 1))
    );
    assert_eq!(server.roll(&game, json!({})).ok()["choice"]["player"], "B");
}

#[test]
fn a_strategy_makes_the_choices_that_a_roll_lacks() {
    let server = Server::plain();
    for name in ["random", "greedy", "best", "Strong"] {
        let game = server.game(seeded(CHOICES));
        assert_eq!(
            server.finish(&game, &json!({"strategy": name, "auto": true})),
            played(CHOICES, &["--strategy", name])
        );
    }
    let game = server.game(seeded(CHOICES));
    assert_eq!(server.roll(&game, json!({"strategy": "greedy"})).ok()["question"]["text"], "More?");
    let events =
        list(&server.roll(&game, json!({"strategy": "greedy", "choices": [1], "answers": [true]})).ok()["events"]);
    assert_eq!(events.iter().filter_map(|event| event["option"].as_str()).collect::<Vec<_>>(), ["Small", "1"]);
    server.roll(&game, json!({"strategy": "clever"})).refused(400, "bad_request", "there are random, greedy");
    server.roll(&server.game(seeded(LONG)), json!({"strategy": "best", "hint": true})).ok();

    let crowded = server.game(json!({"rules": CHOICES, "players": 3}));
    server.roll(&crowded, json!({"strategy": "best"})).refused(400, "bad_request", "one player or two");
    let large = server.game(seeded(&CHOICES.replace("board 40", "board 1000")));
    server.roll(&large, json!({"strategy": "best"})).refused(422, "too_much_work", "states");
}

#[test]
fn a_hint_ranks_the_options_of_the_choice_that_waits() {
    let server = Server::plain();
    let rules = r#"board 2; players 1; dice d2; on roll: choose "How far?" { "One": forward 1; "Two": goto 2 }"#;
    let game = server.game(json!({"rules": rules}));
    let hint = list(&server.roll(&game, json!({"hint": true})).ok()["hint"]);
    let brief = |advice: &Value| json!([advice["choice"], advice["best"], advice["turns"].as_f64().unwrap().round()]);
    assert_eq!(hint.iter().map(brief).collect::<Vec<_>>(), [json!([2, true, 1.0]), json!([1, false, 2.0])]);
    assert_eq!(server.roll(&game, json!({"hint": "greedy"})).ok()["hint"][0]["text"], "Two");
    server.roll(&game, json!({"hint": 1})).refused(400, "bad_request", "`hint` must be");
    assert_eq!(server.roll(&game, json!({"hint": true, "choices": [1]})).ok().get("hint"), None);
}

#[test]
fn choices_outlive_the_server_however_they_were_made() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["--data", "games"]);
    let script = json!({"rolls": [8], "answers": ["yes"], "choices": ["large", -1, 1]});
    let game = server.game(json!({"rules": CHOICES, "players": ["A", "B"], "seed": "7", "script": script}));
    assert_eq!(server.get(&game)["scripted_choices"], 3);
    let bodies = [
        json!({}),
        json!({"answers": [true], "choices": [0]}),
        json!({"answers": [true], "choices": ["Small"], "auto": true}),
        json!({"auto": true}),
        json!({"strategy": "greedy", "answers": [true]}),
        json!({"strategy": "random", "choices": [1], "answers": [true]}),
    ];
    let rolls: Vec<Value> = bodies.map(|body| server.roll(&game, body).ok()["events"].clone()).into();
    assert_eq!((&rolls[0][0]["to"], &rolls[1][1]["option"]), (&json!(7), &json!("Small")));
    let standing = server.get(&game);
    drop(server);

    let server = Server::start(&folder, &["--data", "games"]);
    let transcript = list(&server.get(&format!("{game}/transcript"))["rolls"]);
    assert_eq!(transcript.iter().map(|roll| roll["events"].clone()).collect::<Vec<_>>(), rolls);
    assert_eq!(server.get(&game), standing);
}

#[test]
fn games_are_apart_and_can_be_deleted() {
    let server = Server::plain();
    let (one, other) = (server.game(seeded(LONG)), server.game(seeded(LONG)));
    assert_eq!(one.len(), "/api/games/".len() + 32);
    server.roll(&one, json!({"after": 0})).ok();
    server.roll(&one, json!({"after": 0})).refused(409, "out_of_step", "has had 1 roll, not 0");
    assert_eq!([&one, &other].map(|game| server.get(game)["rolls"].clone()), [1, 0]);
    server.send(&format!("DELETE {one}"), "").ok();
    for route in
        [format!("GET {one}"), format!("DELETE {one}"), format!("POST {one}/roll"), "GET /api/games/%FF".into()]
    {
        server.send(&route, "").refused(404, "no_such_game", "no game");
    }
    server.roll(&other, json!({})).ok();
}

#[test]
fn many_clients_on_one_game_neither_lose_nor_double_a_roll() {
    for flags in [&[][..], &["--data", "games"]] {
        let folder = Folder::new();
        let server = Server::start(&folder, flags);
        let game = server.game(seeded(LONG));
        let client =
            || (0..10).map(|_| server.roll(&game, json!({})).ok()["rolls"].as_u64().unwrap()).collect::<Vec<_>>();
        let mut numbers: Vec<u64> = std::thread::scope(|scope| {
            let clients: Vec<_> = (0..16).map(|_| scope.spawn(client)).collect();
            clients.into_iter().flat_map(|client| client.join().unwrap()).collect()
        });
        numbers.sort_unstable();
        assert_eq!(numbers, (1..=160).collect::<Vec<_>>());
    }
}

#[test]
fn an_answer_holds_a_limited_number_of_events() {
    let server = Server::plain();
    let chatter = "board 1000; dice d[1, 1]; counter n 0..7000; on roll: n = 0
        on land { if n < 7000 { n += 1; say \"{n}\"; goto 2 + n mod 2 } }";
    let game = server.game(json!({"rules": chatter, "script": {}}));
    for _ in 0..2 {
        let rolled = server.roll(&game, json!({})).ok();
        let events = list(&rolled["events"]);
        assert_eq!((events.len(), &events[0]["event"]), (10_000, &json!("move")));
        assert!(rolled["omitted_events"].as_u64() > Some(0));
        assert_eq!(events.last().unwrap()["text"], "7000");
    }
    let transcript = server.get(&format!("{game}/transcript"));
    assert_eq!((&transcript["omitted"], list(&transcript["rolls"]).len()), (&json!(1), 1));
}

#[test]
fn events_are_limited_in_bytes_too() {
    let (server, line) = (Server::plain(), "x".repeat(1000));
    let game = |lines| {
        let rules =
            format!("board 1000; effect talk: say \"{line}\"; on roll {{ {}say \"end\" }}", "talk; ".repeat(lines));
        server.game(json!({"rules": rules, "script": {}}))
    };
    let rolled = server.roll(&game(4000), json!({}));
    assert!(rolled.body.len() < 5 << 20, "{}", rolled.body.len());
    let rolled = rolled.ok();
    let events = list(&rolled["events"]);
    assert_eq!(events[0]["event"], "move");
    assert!(events.iter().any(|event| event["text"] == "end") && rolled["omitted_events"].as_u64() > Some(0));

    let game = game(300);
    (0..10).for_each(|_| assert_eq!(server.roll(&game, json!({})).ok().get("omitted_events"), None));
    let transcript = server.get(&format!("{game}/transcript"));
    assert_eq!((&transcript["omitted"], list(&transcript["rolls"]).len()), (&json!(4), 6));
}

#[test]
fn what_every_place_or_player_repeats_is_limited() {
    let server = Server::plain();
    let faulty = format!("board 10\n{}", "snake 2 -> 5; snake 2 -> 1\n".repeat(300));
    for route in ["games", "check", "format", "render", "print", "analyze"] {
        let asked = json!({"rules": faulty, "name": "n".repeat(4097)});
        server.post(&format!("/api/{route}"), asked).refused(400, "bad_request", "`name` may have 4,096 bytes");
    }
    let counts = ["n".into(), "\u{1}".repeat(4096)].map(|name: String| {
        let reply = server.post("/api/check", json!({"rules": faulty, "name": name}));
        assert!(reply.body.len() < 3 << 20, "{}", reply.body.len());
        let answer = reply.ok();
        codes(&answer).len() as u64 + answer["omitted"].as_u64().unwrap()
    });
    assert_eq!(counts[0], counts[1]);

    let faces: Vec<String> = (1..5000).map(|face| format!("any {face}")).collect();
    for rules in
        [format!("counter {} 0..1", "c".repeat(20_000)), format!("cell 3: hold until roll {}", faces.join(", "))]
    {
        let seating = |players| json!({"rules": format!("board 10; {rules}"), "players": players, "script": {}});
        server.post("/api/games", seating(1000)).refused(422, "too_much_work", "1,000 players");
        server.game(seating(2));
    }

    let calls = format!("board 10; effect e({}): stay\n{}", "n".repeat(100_000), "on land: e\n".repeat(100));
    let reply = server.post("/api/check", json!({"rules": calls}));
    assert!(reply.body.len() < calls.len(), "{}", reply.body.len());
}

#[test]
fn no_route_multiplies_a_long_label_or_name() {
    let (server, long) = (Server::plain(), "x".repeat(100_000));
    #[track_caller]
    fn check(reply: Reply) {
        assert!(reply.status < 300 && reply.body.len() < 5 << 20, "{}: {} bytes", reply.status, reply.body.len());
    }
    let said = "{player}".repeat(60_000);
    let snakes: String = (1000..2500).map(|head| format!("snake {head} -> 1\n")).collect();
    for rules in [
        format!("board 2000; cell 1..1999: say \"x\"; label 1..1999 \"{long}\""),
        format!("board 10; names \"{long}\"; on roll: say \"{said}\""),
        format!("board 10; names \"{long}\"; on roll: if ask \"{said}\" {{ stay }}"),
        format!("board 10; names \"{long}\"; message move \"{said}\""),
        format!("board 10; players 50; message skip \"{long}\"; on roll {{ skip 99; with others {{ skip 99 }} }}"),
    ] {
        let game = server.game(json!({"rules": rules, "script": {}}));
        check(server.roll(&game, json!({})));
        check(server.send(&format!("GET {game}/transcript"), ""));
        let lengthy = if rules.contains("players 50") { &[][..] } else { &["check", "analyze"] };
        for route in ["format", "render", "print"].iter().chain(lengthy) {
            check(server.post(&format!("/api/{route}"), json!({"rules": rules})));
        }
    }
    let crowded = server.post("/api/render", json!({"rules": format!("board 2500\n{snakes}")}));
    assert!(crowded.status == 200 && crowded.body.len() < 10 << 20, "{} bytes", crowded.body.len());
}

#[test]
fn a_witness_plays_into_its_fault() {
    let (server, rules) = (Server::plain(), "board 20; cell 9: back 2; cell 7: forward 2");
    let refusal = server.post("/api/games", json!({"rules": rules, "players": 1})).refused(422, "faulty_rules", "loop");
    let witness = &refusal["diagnostics"][0]["witness"];
    let script = json!({"rolls": witness["rolls"], "answers": witness["answers"]});
    let game = server.game(json!({"rules": rules, "players": witness["players"], "script": script}));
    assert_eq!(server.roll(&game, json!({})).ok()["scripted_faces"], 1);
    assert_eq!(codes(&server.roll(&game, json!({})).refused(422, "faulty_rules", "loop")), ["snl::effect_cycle"]);
    // Sharing the scripted game's rules does not get another game past the check.
    server.post("/api/games", json!({"rules": rules})).refused(422, "faulty_rules", "loop");
}

#[test]
fn bad_requests_get_json_that_names_the_cause() {
    let server = Server::plain();
    for (body, words) in [
        ("", "missing field `rules`"),
        ("{\"rules\": ", "not JSON"),
        ("[\"board 10\"]", "JSON object"),
        (r#"{"rules": "board 10", "sead": "7"}"#, "unknown field `sead`"),
        (r#"{"rules": "board 10", "seed": "-1"}"#, "`seed` must be"),
        (r#"{"rules": "board 10", "players": "A"}"#, "`players` must be"),
        (r#"{"rules": "board 10", "players": ["A", "a"]}"#, "two players are called"),
        (r#"{"rules": "board 10", "players": []}"#, "1 to 1,000 players, not 0"),
        (r#"{"rules": "board 10", "players": 99999999999}"#, "not 99999999999"),
    ] {
        server.send("POST /api/games", body).refused(400, "bad_request", words);
    }
    server.roll(&server.game(seeded(LONG)), json!({"answers": ["maybe"]})).refused(400, "bad_request", "an answer");
    server.post("/api/games", json!({"rules": "bord 10"})).refused(422, "faulty_rules", "bord");
    server.post("/api/check", json!({"rules": "#".repeat(33 << 20)})).refused(413, "body_too_large", "32 MiB");
    server.send("GET /api/nothing", "").refused(404, "no_such_route", "/api/nothing");
    let wrong_method = server.send("PUT /api/games", "");
    assert!(wrong_method.head.contains("allow: GET,HEAD,POST"), "{}", wrong_method.head);
    wrong_method.refused(405, "wrong_method", "PUT");
}

#[test]
fn idle_and_slow_clients_are_dropped() {
    let server = Server::start(&Folder::new(), &["--timeout", "2"]);
    let (silent, mut trickling) =
        (server.connect(""), server.connect("GET /api/health HTTP/1.1\r\nHost: localhost\r\nX: "));
    let kept_alive = server.connect("GET /api/health HTTP/1.1\r\nHost: localhost\r\n\r\n");
    let half_a_body =
        |route| server.connect(&format!("{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{{"));
    let (wanted_body, unwanted_body) = (half_a_body("POST /api/check"), half_a_body("GET /api/health"));
    let trickle = std::thread::spawn(move || {
        (0..10 * PATIENCE.as_secs()).any(|_| {
            std::thread::sleep(Duration::from_millis(100));
            trickling.write_all(b"x").is_err()
        })
    });
    let mut deaf = server.connect("");
    let ask = || deaf.write_all(b"GET /vendor/codemirror.js HTTP/1.1\r\nHost: localhost\r\n\r\n").err();
    let end = std::iter::repeat_with(ask).flatten().next().unwrap().kind();
    assert!(!matches!(end, std::io::ErrorKind::WouldBlock | std::io::ErrorKind::TimedOut), "it was kept");

    assert!(trickle.join().unwrap());
    assert_eq!(rest_of(silent), "");
    Reply::from(kept_alive).ok();
    Reply::from(unwanted_body).ok();
    let late = Reply::from(wanted_body);
    assert!(late.head.contains("connection: close"), "{}", late.head);
    late.refused(408, "too_slow", "in time");
}

#[test]
fn a_client_that_has_finished_sending_gets_its_answers() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["--data", "games"]);
    let game = server.game(seeded(LONG));
    let finished = |stream: TcpStream| stream.shutdown(Shutdown::Write).map(|()| stream).unwrap();
    for rolls in 1..=20 {
        let roll = server.begin(&format!("POST {game}/roll"), "Host: localhost", "{}");
        assert_eq!(Reply::from(finished(roll)).ok()["rolls"], rolls);
    }
    // Long enough for the server to wonder whether the client has left.
    let rules = json!({"rules": "extends classic; collision swap", "players": 2}).to_string();
    let analysis =
        format!("POST /api/analyze HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{rules}", rules.len());
    assert_eq!(Reply::from(finished(server.connect(&analysis))).ok()["players"], 2);
    let both = rest_of(finished(server.connect(&analysis.repeat(2))));
    assert_eq!((both.matches("HTTP/1.1 200 OK").count(), both.contains("HHTTP")), (2, false));
    let cut = finished(
        server.connect(&format!("POST {game}/roll HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{{}}")),
    );
    Reply::from(cut).refused(400, "bad_request", "cannot read the body");
    assert_eq!(server.get(&game)["rolls"], 20);
}

#[test]
fn work_for_clients_that_have_left_is_dropped() {
    let server = Server::plain();
    // Were these worked through, they would take far longer than any patience.
    (0..200).for_each(|_| drop(server.begin("POST /api/analyze", "Host: localhost", HEAVY)));
    server.post("/api/analyze", json!({"rules": "board 10"})).ok();
}

#[test]
fn a_refusal_reaches_a_client_that_is_still_sending() {
    let (server, body) = (Server::plain(), " ".repeat(16 << 20));
    server.send("POST /api/nothing", &body).refused(404, "no_such_route", "");
    server.send_with("POST /api/check", "Host: example.com", &body).refused(403, "foreign", "");
}

#[test]
fn a_request_names_one_host() {
    let server = Server::plain();
    for headers in ["Accept: */*", "Host: localhost\r\nHost: localhost"] {
        server.send_with("GET /api/health", headers, "").refused(400, "bad_request", "one `Host`");
    }
    server.send("GET http://example.com/api/health", "").refused(403, "foreign", "");
    server.send_with("GET http://localhost/api/health", "Host: example.com", "").ok();
}

#[test]
fn other_sites_are_refused() {
    let server = Server::plain();
    let host = &server.host;
    for headers in [
        "Host: example.com".into(),
        "Host: localhost.example.com:80".into(),
        format!("Host: {host}\r\nOrigin: http://example.com"),
        format!("Host: {host}\r\nOrigin: http://127.0.0.1:1"),
        format!("Host: {host}\r\nOrigin: null"),
        format!("Host: {host}\r\nSec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: script"),
    ] {
        for route in ["GET /", "GET /api/studio", "POST /api/games"] {
            server.send_with(route, &headers, "").refused(403, "foreign", "");
        }
    }
    server.send_with("GET /api/health", &format!("Host: {host}\r\nOrigin: http://{host}"), "").ok();
    server.send_with("GET /api/health", "Host: localhost:8000", "").ok();
    let page = server.send("GET /", "");
    assert!(
        page.head.contains("default-src 'none'; script-src 'self';") && !page.head.contains("unsafe"),
        "{}",
        page.head
    );
}

#[test]
fn rules_can_extend_only_the_bases_that_the_served_file_names() {
    let folder = Folder::new();
    folder.write("in/game.snl", "extends \"../base.snl\"\noops").write("base.snl", "extends \"in/deep.snl\"");
    folder.write("in/deep.snl", "board 10; game \"Deep\"").write("in/other.snl", "board 10");
    let server = Server::start(&folder, &["in/game.snl"]);
    assert_eq!(server.get("/api/studio")["served"]["rules"], folder.read("in/game.snl"));
    let check = |path: &str| server.post("/api/check", json!({"rules": format!("extends {path:?}")})).ok();
    for path in ["../base.snl", "./deep.snl"] {
        assert_eq!(check(path)["ok"], true, "{path}");
    }
    for path in ["other.snl", "../in/other.snl", folder.path("in/other.snl").to_str().unwrap()] {
        assert_eq!(codes(&check(path)), ["snl::extends_not_found"], "{path}");
    }
}

#[test]
fn the_files_that_the_served_one_names_are_read_as_they_are_now() {
    let folder = Folder::new();
    folder.write("game.snl", "extends \"base.snl\"").write("base.snl", "board 10; game \"Old\"");
    let server = Server::start(&folder, &["game.snl"]);
    let begun = || server.post("/api/games", json!({"rules": "extends \"base.snl\""})).ok();
    let (old, others) = (begun(), || server.get("/api/file")["others"].clone());
    let first = others();
    folder.write("game.snl", "extends \"base.snl\" # Only this file has changed.");
    assert_eq!(others(), first);

    folder.write("base.snl", "board 10; game \"Newer\"; deck quiz from \"quiz.csv\"; cell 2: if ask quiz {}");
    let second = others();
    folder.write("quiz.csv", "Peru?,Lima\nItaly?,Rome");
    assert!(first != second && second != others());
    let new = begun();
    assert_eq!((&new["title"], &new["cards_left"]), (&json!("Newer"), &json!({"quiz": 2})));
    assert_eq!(server.get(&format!("/api/games/{}", old["id"].as_str().unwrap()))["title"], "Old");
}

#[test]
fn the_games_under_way_are_listed_for_whoever_has_the_key() {
    let folder = Folder::new();
    let id = "0123456789abcdef0123456789abcdef";
    folder.write(&format!("games/{id}.jsonl"), include_str!("../promises/served-3-computers.jsonl"));
    let server = Server::start(&folder, &["--data", "games"]);
    server.game(seeded(LONG));
    server.finish(&server.game(seeded("board 2; overshoot win")), &json!({}));
    server.send("GET /api/games", "").refused(403, "wrong_key", "list the games");
    let mut listed = server.send_with("GET /api/games", &key_header(&server, &folder), "").ok()["games"].take();
    assert!(listed[0].as_object_mut().unwrap().remove("time").unwrap().is_u64());
    let expected =
        json!({"id": id, "title": "Pond", "players": ["Asha", "Robot"], "computers": [null, "strong"], "rolls": 1});
    assert_eq!(listed, json!([expected]));
    assert_eq!(server.get(&format!("/api/games/{id}/rules"))["rules"], "game \"Pond\"; board 30");
    let too_few = json!({"rules": LONG, "players": 2, "computers": ["strong"]});
    server.post("/api/games", too_few).refused(400, "bad_request", "for each player");
}

#[test]
fn each_option_says_where_it_leads_and_tells_no_throw_that_is_to_come() {
    let rules = r#"board 30; players 2; dice d[3, 3]; ladder 3 -> 12
        on roll: choose "How?" {
          "Walk" {}; "Stay": stay; "Dare" { steps = 4 }; "Throw": steps = d6; "Leap" { steps = 5 }
        }
        cell 4: forward d6
        cell 5: cancel move"#;
    let server = Server::plain();
    let game = server.game(seeded(rules));
    assert!(server.roll(&game, json!({})).ok().get("landings").is_none());
    let landing = |choice: u32, to: u32, path: &[u32], waits: bool| json!({"choice": choice, "player": "A", "from": 0, "to": to, "path": path, "waits": waits});
    let expected = [
        landing(1, 12, &[1, 2, 3, 12], false),
        landing(3, 4, &[1, 2, 3, 4], true),
        landing(5, 0, &[1, 2, 3, 4, 5, 0], false),
    ];
    assert_eq!(server.roll(&game, json!({"landings": true})).ok()["landings"], json!(expected));
    assert_eq!(server.get(&game)["rolls"], 0);
}

#[test]
fn a_text_with_no_board_is_not_imported() {
    let server = Server::plain();
    for text in ["", "Dear Sam,\nsee you on Friday.", "# only a comment", "game \"Only a title\""] {
        server.post("/api/import", json!({"text": text})).refused(400, "bad_request", "no board here");
    }
    for text in ["board 9\noops", "extends classic", "board nine; game \"Faulty\""] {
        assert_eq!(server.post("/api/import", json!({"text": text})).ok()["rules"], text);
    }
}

#[test]
fn files_that_come_with_a_text_are_written_into_it() {
    let server = Server::plain();
    let gather = |files: Value| {
        let asked = json!({"name": "class/ours.snl", "rules": "extends \"../base.snl\"\n", "files": files});
        server.post("/api/gather", asked)
    };
    assert_eq!(gather(json!({})).ok(), json!({"rules": null, "lacking": ["base.snl"]}));
    let base = "data:,board 9; deck quiz from \"q.csv\"; cell 2: if ask quiz { forward 1 }; picture 3 \"a.png\"";
    assert_eq!(gather(json!({"base.snl": base})).ok(), json!({"rules": null, "lacking": ["a.png", "q.csv"]}));
    let gathered = gather(json!({"base.snl": base, "q.csv": "data:,Peru%3F,Lima"})).ok();
    assert_eq!(gathered["lacking"], json!(["a.png"]));
    assert!(gathered["rules"].as_str().unwrap().contains(r#"card "Peru?" answer "Lima""#), "{gathered}");
    let pinned = json!({"rules": "board 9; test \"t\" { seed 1; expect snapshot }"});
    assert_eq!(server.post("/api/gather", pinned).ok()["lacking"], json!([]));
    gather(json!({"base.snl": "board 9"})).refused(422, "cannot_edit", "base.snl");
}

#[test]
fn a_simulation_is_that_of_the_library() {
    let (server, rules) = (Server::plain(), "extends classic");
    let simulated = server.post("/api/simulate", json!({"rules": rules, "players": 3, "games": 200, "seed": "7"})).ok();
    let options = snl::SimulationOptions::default().players(3).games(200).seed(7);
    let expected = snl::Figures::Simulation(snl::Game::parse(rules).unwrap().simulate(&options).unwrap());
    assert_eq!(simulated, serde_json::from_str::<Value>(&json!(expected).to_string()).unwrap());
    server.post("/api/simulate", json!({"rules": rules, "strategy": ["best"]})).refused(400, "bad_request", "`best`");
}

#[test]
fn every_example_and_every_module_is_in_the_binary() {
    let server = Server::plain();
    let names = |folder: &str| -> Vec<String> {
        let files =
            repository(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
        files.map(|path| format!("{folder}/{}", path.file_name().unwrap().display())).collect()
    };
    let examples = list(&server.get("/api/studio")["examples"]);
    for name in
        [names("examples"), names("examples/invalid")].concat().into_iter().filter(|name| name.ends_with(".snl"))
    {
        let mut example = examples.iter().find(|example| example["name"] == name).expect(&name).clone();
        example["quick"] = true.into();
        assert_eq!(server.post("/api/check", example).ok()["ok"], !name.contains("invalid"), "{name}");
    }
    for name in
        ["css", "src", "src/keep", "src/make", "src/play"].iter().flat_map(|part| names(&format!("studio/{part}")))
    {
        assert_eq!(server.send(&format!("GET {}", name.replace("studio/", "/")), "").status, 200, "{name}");
    }
}

#[test]
fn texts_get_the_answers_of_the_command_line() {
    let rules = "extends  classic\ndice 2d6 at 99\nlabel 5 \"<b>\"";
    let (folder, text) = (Folder::with_game(rules), json!({"rules": rules}));
    let server = Server::start(&folder, &["game.snl"]);
    let checked = folder.snl(&["check", "game.snl", "--format", "json"]).json();
    assert_eq!(codes(&checked), ["snl::dead_end"]);
    assert_eq!(server.post("/api/check", text.clone()).ok()["diagnostics"], checked["diagnostics"]);
    assert_eq!(
        server.post("/api/format", text.clone()).ok()["rules"],
        folder.snl_with_input(&["fmt", "-"], rules).ok()
    );
    assert_eq!(server.post("/api/print", text.clone()).body, folder.snl(&["render", "game.snl", "-o", "-"]).ok());
    let board = server.post("/api/render", text).ok();
    assert!(board["svg"].as_str().unwrap().contains("&lt;b&gt;"));
    assert_eq!(list(&board["centres"]).len(), 101);
    for (base, name) in [(false, "game.snl"), (true, "classic")] {
        let expected = folder.snl(&["analyze", name, "--format", "json"]).json();
        assert_eq!(server.post("/api/analyze", json!({"rules": rules, "base": base})).ok(), expected);
    }
    let summary = server.post("/api/analyze", json!({"rules": "extends classic", "summary": true})).ok();
    assert!(summary["turns"]["mean"].is_number() && list(&summary["distribution"]).is_empty(), "{summary}");
    server.post("/api/render", json!({"rules": LONG})).refused(422, "too_much_work", "too large to draw");
}

#[test]
fn a_board_says_where_each_side_has_its_cells() {
    let server = Server::plain();
    let board = server.post("/api/render", json!({"rules": "extends ludo"})).ok();
    let (red, green) = (&board["sides"][0], &board["sides"][1]);
    assert_eq!(board["seating"], json!([[0], [0, 2], [0, 1, 2], [0, 1, 2, 3]]));
    assert_eq!((&board["centres"], &green["colour"]), (&red["centres"], &json!("green")));
    assert_eq!(green["centres"][1], red["centres"][14]);
    assert_eq!((&green["own"], &green["corner"]), (&json!([0, 1, 52, 53, 54, 55, 56, 57]), &json!([1.0, -1.0])));
    assert_eq!((&green["yard"]["width"], list(&green["yard"]["places"]).len()), (&json!(600.0), 4));
    let shared = server.post("/api/render", json!({"rules": "board 3; map { 1 . 2 }"})).ok();
    assert_eq!((shared.get("sides"), list(&shared["centres"]).len()), (None, 4));
}

#[test]
fn a_game_too_large_to_solve_is_simulated() {
    let asked = json!({"rules": "board 30; overshoot win; collision swap", "players": 8});
    let figures = Server::plain().post("/api/analyze", asked).ok();
    assert_eq!((&figures["method"], list(&figures["win"]).len()), (&json!("simulation"), 8));
    assert!(figures["notes"][0].as_str().unwrap().contains("estimates from"), "{figures}");
}

#[test]
fn figures_are_for_the_table_of_play_at_the_pace_that_is_given() {
    // Five rolls, four of which put a question.
    let (server, rules) = (Server::plain(), r#"board 3; dice d[1, 1]; on land: if ask "Right?" { say "Yes" }"#);
    for route in ["/api/analyze", "/api/impact"] {
        let minutes = |asked: Value| server.post(route, asked).ok()["minutes"]["mean"].as_f64().unwrap();
        assert!((minutes(json!({"rules": rules})) - 130.0 / 60.0).abs() < 1e-9);
        assert!((minutes(json!({"rules": rules, "pace": 12, "question_time": 30})) - 3.0).abs() < 1e-9);
        server.post(route, json!({"rules": rules, "question_time": -1})).refused(
            400,
            "bad_request",
            "a question takes",
        );
    }
}

#[test]
fn a_variant_is_set_beside_its_base_or_another_text() {
    let server = Server::plain();
    let found = server.post("/api/diff", json!({"rules": "extends classic; clear 16", "players": 1})).ok();
    assert_eq!(json!([found["changes"][0]["before"], found["witness"]["rolls"]]), json!(["snake 16 -> 6", [4, 2]]));
    assert!(found["minutes"][0].as_f64() > found["minutes"][1].as_f64());
    let found = server.post("/api/diff", json!({"rules": "board 3 x 3", "base": "board 9", "quick": true})).ok();
    assert_eq!(json!([found["plays_alike"], found["proved"], found["minutes"]]), json!([true, true, [null, null]]));
    server.post("/api/diff", json!({"rules": "board 9"})).refused(400, "bad_request", "no base");
}

#[test]
fn games_go_on_during_heavy_analyses() {
    let server = Server::plain();
    let analyses: Vec<_> = (0..8).map(|_| server.begin("POST /api/analyze", "Host: localhost", HEAVY)).collect();
    assert_eq!(server.roll(&server.game(seeded("extends classic")), json!({})).ok()["rolls"], 1);
    for analysis in analyses {
        analysis.set_nonblocking(true).unwrap();
        assert!(analysis.peek(&mut [0]).is_err(), "the roll had to wait for an analysis");
    }
}

#[test]
fn live_games_may_not_hold_more_than_their_share_of_memory() {
    let server = Server::plain();
    let huge = |number| json!({"rules": format!("board 1000000 # {number}"), "script": {}});
    let mut replies: Vec<Reply> = (0..40).map(|number| server.post("/api/games", huge(number))).collect();
    replies.pop().unwrap().refused(503, "full", "512 MiB");
    // Another game with rules that are live already costs next to nothing.
    server.game(huge(1));
    server.send(&format!("DELETE /api/games/{}", replies.remove(0).ok()["id"].as_str().unwrap()), "").ok();
    server.game(huge(40));
}

#[test]
fn acknowledged_rolls_survive_a_kill() {
    let folder = Folder::with_game("extends \"base.snl\"");
    folder.write("base.snl", QUIZ);
    let server = Server::start(&folder, &["game.snl", "--data", "games"]);
    let (game, deleted) = (server.game(seeded("extends \"base.snl\"")), server.game(seeded(LONG)));
    server.send(&format!("DELETE {deleted}"), "").ok();
    assert!(folder.snl(&["serve", "--port", "0", "--data", "games"]).fails(2).contains("another server"));
    drop(server);
    let expected = played(QUIZ, &[]);
    let mut events = vec![];
    while events.len() < expected.len() {
        let server = Server::start(&folder, &["--data", "games"]);
        server.send(&format!("GET {deleted}"), "").refused(404, "no_such_game", "");
        events.extend(list(&server.roll(&game, json!({"auto": true})).ok()["events"]));
    }
    assert_eq!(events, expected);
}

#[test]
fn damaged_files_are_reported_and_left_alone() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["--data", "games"]);
    let game = server.game(seeded(LONG));
    (0..3).for_each(|_| drop(server.roll(&game, json!({})).ok()));
    drop(server);
    let good = folder.read(&journal(&game));
    let damaged = [
        ("empty", String::new(), "no whole line"),
        ("noise", "\0\0\n".into(), "line 1 is damaged"),
        ("garbled", good.replace("{\"roll\":2", "{\"ro"), "line 3 is damaged"),
        ("reordered", good.replace("\"roll\":2", "\"roll\":3"), "line 3 does not follow"),
        ("newer", good.replace("\"version\":3", "\"version\":4"), "a newer snl"),
    ];
    for (id, text, _) in &damaged {
        folder.write(&format!("games/{id}.jsonl"), text);
    }
    let cut = format!("{good}{{\"roll\":4,\"di");
    folder.write(&journal(&game), &cut);

    let server = Server::start(&folder, &["--data", "games"]);
    for (id, text, words) in &damaged {
        for route in [format!("POST /api/games/{id}/roll"), format!("GET /api/games/{id}")] {
            server.send(&route, "").refused(410, "unreadable_game", words);
        }
        assert!(folder.read("notes.txt").contains(&format!("{id}.jsonl is left alone")));
        assert_eq!(&folder.read(&format!("games/{id}.jsonl")), text);
    }
    assert_eq!(server.roll(&game, json!({})).ok()["rolls"], 4);
    assert_eq!(folder.read(&journal(&game).replace("jsonl", &format!("cut-at-{}", good.len()))), cut);
    drop(server);
    assert_eq!(Server::start(&folder, &["--data", "games"]).get(&game)["rolls"], 4);
}

#[test]
fn deleting_a_game_takes_all_its_files_and_no_others() {
    let folder = Folder::new();
    let start = || Server::start(&folder, &["--data", "games"]);
    let server = start();
    let [cut_before, cut_now, damaged, kept] = [(); 4].map(|()| server.game(seeded(LONG)));
    let cut_and_roll = |server: &Server, game: &str| {
        folder.write(&journal(game), folder.read(&journal(game)) + "{\"roll");
        server.roll(game, json!({})).ok();
    };
    [&cut_before, &cut_before, &damaged, &kept].iter().for_each(|game| cut_and_roll(&server, game));
    drop(server);
    folder.write("games/renamed.jsonl", folder.read(&journal(&damaged)) + "?\n").write(&journal(&damaged), "\0");
    let others = ["diary.jsonl", "essay.draft", "gone.cut-at-7"];
    others.iter().for_each(|name| _ = folder.write(&format!("games/{name}"), "{\"version\":1}\n"));
    folder.write(&format!("games/{}.draft", "a".repeat(32)), "{\"vers");

    let server = start();
    assert!(folder.read("notes.txt").contains("gone.cut-at-7 is left alone"));
    cut_and_roll(&server, &cut_now);
    for game in [&cut_before, &cut_now, &damaged, "/api/games/renamed"] {
        assert_eq!(server.send(&format!("DELETE {game}"), "").ok()["deleted"], true);
        server.send(&format!("GET {game}"), "").refused(404, "no_such_game", "");
        server.send(&format!("DELETE {game}"), "").refused(404, "no_such_game", "");
    }
    server.send("DELETE /api/games/diary", "").refused(410, "unreadable_game", "not deleted");
    let names = folder.path("games").read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let (of_kept, mut rest): (Vec<_>, Vec<_>) = names.partition(|name| name.starts_with(&kept["/api/games/".len()..]));
    rest.sort();
    assert_eq!((of_kept.len(), rest.remove(0)), (2, ".lock".into()));
    assert_eq!(rest, others);
}

#[test]
fn a_roll_that_cannot_be_written_down_is_not_played() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["--data", "games"]);
    let game = server.game(seeded("extends classic"));
    std::fs::rename(folder.path("games"), folder.path("away")).unwrap();
    server.roll(&game, json!({})).refused(500, "internal", "was not played");
    std::fs::rename(folder.path("away"), folder.path("games")).unwrap();
    assert_eq!(server.finish(&game, &json!({})), played("extends classic", &[]));
}

#[test]
fn a_save_needs_the_key_and_the_version_that_is_on_the_disk() {
    let folder = Folder::with_game("board 10\r\n");
    let server = Server::start(&folder, &["./game.snl"]);
    let (key, old) = (key_header(&server, &folder), server.get("/api/file"));
    let save = |headers: &str, version: &Value| {
        server.send_with("PUT /api/file", headers, &json!({"rules": "board 11\n", "version": version}).to_string())
    };
    for headers in [format!("Host: {}", server.host), format!("{key}0"), format!("{}g", &key[..key.len() - 1])] {
        save(&headers, &old["version"]).refused(403, "wrong_key", "its key");
    }
    save(&format!("{key}\r\nOrigin: http://127.0.0.1:1"), &old["version"]).refused(403, "foreign", "origin");
    save(&key, &Value::Null).refused(409, "changed_on_disk", "game.snl");
    let elsewhere = json!({"rules": "", "name": "other.snl", "version": old["version"]}).to_string();
    server.send_with("PUT /api/file", &key, &elsewhere).refused(400, "bad_request", "unknown field");
    assert_eq!(folder.read("game.snl"), "board 10\r\n");
    let new = save(&key, &old["version"]).ok();
    assert_eq!((folder.read("game.snl"), server.get("/api/file")), ("board 11\r\n".into(), new.clone()));
    assert_eq!(server.get("/api/studio")["served"]["rules"], "board 11\n");
    folder.write("game.snl", "board 12");
    save(&key, &new["version"]).refused(409, "changed_on_disk", "has changed");
    assert_eq!(folder.read("game.snl"), "board 12");
}

#[test]
fn a_save_for_another_file_is_refused_and_each_start_can_be_told_from_the_last() {
    let folder = Folder::new();
    let first = Server::start(&folder, &["--new", "a.snl"]);
    let (meant, second) = (first.get("/api/file"), Server::start(&folder, &["--new", "b.snl"]));
    let save = |file: &Value| {
        let body = json!({"path": file["path"], "rules": "board 9", "version": file["version"]});
        second.send_with("PUT /api/file", &key_header(&second, &folder), &body.to_string())
    };
    save(&meant).refused(409, "other_file", "b.snl open, not");
    assert!(!folder.path("b.snl").exists());
    assert_eq!(save(&second.get("/api/file")).ok()["path"], second.get("/api/studio")["served"]["path"]);
    assert_eq!(folder.read("b.snl"), "board 9");

    let run = |server: &Server, route| {
        server.send(route, "").head.lines().find_map(|line| line.strip_prefix("snl-run: ")).unwrap().to_string()
    };
    assert_eq!(run(&first, "GET /api/health"), run(&first, "GET /api/nothing"));
    assert_ne!(run(&first, "GET /api/health"), run(&second, "GET /api/health"));
}

#[test]
fn a_save_makes_a_new_file_and_loses_no_letter_to_a_code_page() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["--new", "game.snl"]);
    let save = |rules: &str| {
        let body = json!({"rules": rules, "version": server.get("/api/file")["version"]});
        server.send_with("PUT /api/file", &key_header(&server, &folder), &body.to_string()).ok();
        std::fs::read(folder.path("game.snl")).unwrap()
    };
    assert!(!folder.path("game.snl").exists());
    assert_eq!(save("board 9"), b"board 9");
    std::fs::write(folder.path("game.snl"), b"game \"Zo\xEB\"").unwrap();
    assert_eq!(save("game \"Zoë\"; board 9"), b"game \"Zo\xEB\"; board 9");
    assert_eq!(save("game \"Zoë 🐍\""), "game \"Zoë 🐍\"".as_bytes());
}

#[test]
fn only_a_rule_file_is_saved_to() {
    let folder = Folder::new();
    folder.write("board.csv", "from,to\n8,52\n");
    for flags in [&[][..], &["classic"], &["board.csv"]] {
        let server = Server::start(&folder, flags);
        server.send("PUT /api/file", r#"{"rules": ""}"#).refused(404, "no_file", "rule file");
    }
}

#[test]
fn undo_takes_rolls_back_for_good_and_the_dice_fall_as_before() {
    let (folder, auto) = (Folder::new(), json!({"auto": true}));
    let server = Server::start(&folder, &["--data", "games"]);
    let game = server.game(seeded(CHOICES));
    let rolls: Vec<Value> = (0..5).map(|_| server.roll(&game, auto.clone()).ok()).collect();
    let undo = |body| server.post(&format!("{game}/undo"), body);
    undo(json!({"after": 4})).refused(409, "out_of_step", "5 rolls");
    undo(json!({"rolls": 6})).refused(400, "bad_request", "cannot be undone");
    assert_eq!(undo(json!({"rolls": 3, "after": 5})).ok()["players"], rolls[1]["players"]);
    assert_eq!(server.roll(&game, auto.clone()).ok(), rolls[2]);
    drop(server);
    let server = Server::start(&folder, &["--data", "games"]);
    assert_eq!(server.roll(&game, auto).ok(), rolls[3]);
    assert_eq!(server.get(&format!("{game}/board")), server.post("/api/render", json!({"rules": CHOICES})).ok());
}

#[test]
fn a_served_file_s_snapshots_are_compared() {
    let rules = "board 9; overshoot win\ntest \"all\" { seed 1; expect snapshot }";
    let folder = Folder::with_game(rules);
    folder.snl(&["test", "game.snl", "--update"]).ok();
    let server = Server::start(&folder, &["game.snl"]);
    let counts = |rules: &str| {
        let answer = server.post("/api/test", json!({"rules": rules})).ok();
        json!([answer["passed"], answer["failed"], answer["unread_snapshots"]])
    };
    assert_eq!(counts(rules), json!([1, 0, 0]));
    assert_eq!(counts(&rules.replace('9', "30")), json!([0, 1, 0]));
    assert_eq!(counts(&rules.replace("all", "other")), json!([1, 0, 1]));
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let (folder, server) = (Folder::with_game("board 10"), Server::plain());
    let port = server.host.rsplit(':').next().unwrap();
    assert!(folder.snl(&["serve", "--port", port]).fails(2).contains("it is in use"));
    assert!(folder.snl(&["serve", "--port", "0", "lost.snl"]).fails(2).contains("no such file; `--new` begins it"));
    assert!(folder.snl(&["serve", "--port", "0", "--data", "game.snl"]).fails(2).contains("not a folder"));
}

#[test]
fn a_version_1_game_on_disk_is_taken_up() {
    const ID: &str = "0123456789abcdef0123456789abcdef";
    let folder = Folder::new();
    folder.write(&format!("games/{ID}.jsonl"), include_str!("../promises/served-1.jsonl"));
    let server = Server::start(&folder, &["--data", "games"]);
    let reply = server.post(&format!("/api/games/{ID}/roll"), json!({})).ok();
    let lines: Vec<&str> =
        reply["events"].as_array().unwrap().iter().filter_map(|event| event["text"].as_str()).collect();
    let unbroken = include_str!("../promises/house-1.txt");
    let eleventh_roll = unbroken.lines().filter(|line| line.contains(" rolled a ")).nth(10).unwrap();
    assert_eq!((lines[0], server.get(&format!("/api/games/{ID}"))["rolls"].as_u64()), (eleventh_roll, Some(11)));
}

/// Takes up a stored game and plays it to its end. `expected` is its whole transcript.
#[track_caller]
fn finishes_as(journal: &str, expected: &str) {
    const ID: &str = "0123456789abcdef0123456789abcdef";
    let folder = Folder::new();
    folder.write(&format!("games/{ID}.jsonl"), journal);
    let (server, game) = (Server::start(&folder, &["--data", "games"]), format!("/api/games/{ID}"));
    server.finish(&game, &json!({"auto": true}));
    let rolls = list(&server.get(&format!("{game}/transcript"))["rolls"]);
    let events: Vec<Value> = rolls.iter().flat_map(|roll| list(&roll["events"])).collect();
    assert!(events.iter().filter_map(|event| event["text"].as_str()).eq(expected.lines()));
}

#[test]
fn a_version_2_game_on_disk_is_taken_up() {
    finishes_as(include_str!("../promises/served-2.jsonl"), include_str!("../promises/served-2.txt"));
}

#[test]
fn a_game_on_disk_keeps_its_pieces_cards_and_spreadsheet() {
    finishes_as(include_str!("../promises/served-2-table.jsonl"), include_str!("../promises/table-6.txt"));
}

#[test]
fn a_version_3_game_on_disk_keeps_its_workbook_and_typed_answers() {
    finishes_as(include_str!("../promises/served-3-sheets.jsonl"), include_str!("../promises/served-3-sheets.txt"));
}

#[test]
fn a_game_on_disk_is_taken_up_between_two_extra_moves() {
    finishes_as(include_str!("../promises/served-3-routes.jsonl"), include_str!("../promises/routes-1.txt"));
}

#[test]
fn an_extra_move_has_a_request_of_its_own_and_is_undone_with_its_roll() {
    let rules = "board 40; overshoot win; players 1; pieces 2; dice d[2, 2]; cell 2 { extra move 5; extra move 9 }";
    let folder = Folder::new();
    let server = Server::start(&folder, &["--data", "games"]);
    let game = server.game(json!({"rules": rules}));
    let standing = |reply: &Value| {
        json!([reply["rolls"], reply["extra_moves"], reply["extra_move"], reply["players"][0]["pieces"]])
    };
    assert_eq!(standing(&server.roll(&game, json!({})).ok()), json!([1, null, 5, [2, 0]]));
    assert_eq!(server.roll(&game, json!({})).ok()["choice"]["events"][0]["event"], "extra_move");
    let once = json!({"choices": [0], "after": 1, "after_extra_moves": 0});
    assert_eq!(standing(&server.roll(&game, once.clone()).ok()), json!([1, 1, 9, [5, 2]]));
    assert_eq!(server.roll(&game, once).status, 409);
    server.roll(&game, json!({"choices": [2]})).ok();
    assert_eq!(standing(&server.roll(&game, json!({"choices": [5]})).ok()), json!([2, 2, null, [11, 7]]));
    assert_eq!(standing(&server.post(&format!("{game}/undo"), json!({})).ok()), json!([1, 2, null, [11, 5]]));
    drop(server);
    let server = Server::start(&folder, &["--data", "games"]);
    assert_eq!(list(&server.get(&format!("{game}/transcript"))["rolls"]).len(), 3);
    assert_eq!(standing(&server.post(&format!("{game}/undo"), json!({})).ok()), json!([0, null, null, [0, 0]]));
}

#[test]
fn a_request_can_name_no_picture_but_those_of_the_served_file() {
    let folder = Folder::with_game("board 20; picture 3 \"shown.svg\"");
    for name in ["shown.svg", "private.svg"] {
        folder.write(name, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><circle r="1"/></svg>"#);
    }
    let server = Server::start(&folder, &["game.snl"]);
    let is_found = |path: &str| {
        let checked = server.post("/api/check", json!({"rules": format!("board 20; picture 3 {path:?}")})).ok();
        !checked.to_string().contains("picture_not_found")
    };
    assert!(
        is_found("shown.svg") && !is_found("private.svg") && !is_found(&folder.path("private.svg").to_string_lossy())
    );
}

#[test]
fn a_typed_answer_is_judged_and_a_piece_is_picked() {
    let rules = r#"board 20; players 1; pieces 2; rounds 9; dice d[3, 3]
        deck quiz { card "Capital of Peru?" x 3 answer "Lima" }; on roll: if not ask quiz { stay }"#;
    let server = Server::plain();
    let game = server.game(json!({"rules": rules}));
    let waiting = server.roll(&game, json!({})).ok();
    assert!(waiting["question"]["has_answer"] == true && !waiting.to_string().contains("Lima"), "{waiting}");
    let rolled = server.roll(&game, json!({"answers": [{"typed": " lima"}]})).ok();
    assert_eq!((&rolled["players"][0]["pieces"], &rolled["round"]), (&json!([3, 0]), &json!(2)));
    assert_eq!(rolled["cards_left"], json!({"quiz": 2}));
    assert_eq!(server.roll(&game, json!({})).ok()["choice"]["picks_piece"], true);
    let rolled = server.roll(&game, json!({"choices": [0], "answers": [{"typed": "Quito"}]})).ok();
    assert_eq!(rolled["players"][0]["pieces"], json!([3, 0]));
}

#[test]
fn a_script_s_typed_answers_outlive_the_server() {
    let rules = r#"board 20; players 1; on roll: if not ask "Ten hundreds?" answer 1000 { stay }"#;
    let script =
        json!({"rolls": [1, 2, 3, 4, 5], "answers": [{"typed": "1,000"}, {"typed": "yes"}, "yes", {"typed": "01000"}]});
    let folder = Folder::new();
    let first = Server::start(&folder, &["--data", "games"]);
    let game = first.game(json!({"rules": rules, "script": script}));
    let roll = |server: &Server, body| server.roll(&game, body).ok()["players"][0]["position"].clone();
    assert_eq!([roll(&first, json!({})), roll(&first, json!({}))], [1, 1]);
    drop(first);
    let second = Server::start(&folder, &["--data", "games"]);
    assert_eq!([roll(&second, json!({})), roll(&second, json!({}))], [4, 8]);
    assert_eq!(second.roll(&game, json!({"answers": [{"typed": " "}]})).status, 422);
    assert_eq!(roll(&second, json!({"answers": [{"typed": "/yes"}]})), 13);
}

#[test]
fn a_question_has_its_options_and_the_number_of_its_picture() {
    let uri = "data:image/svg+xml;base64,PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHdpZHRoPSI5IiBoZWlnaHQ9IjkiLz4=";
    let card = format!(r#"card "Which?" options "cat", "dog" picture "{uri}" colour red"#);
    let server = Server::plain();
    let game = server
        .game(json!({"rules": format!(r#"board 20; on roll: if ask quiz {{ stay }}; deck quiz "Pets" {{ {card} }}"#)}));
    let waiting = server.roll(&game, json!({})).ok();
    let question = &waiting["question"];
    assert_eq!((&question["options"], &question["colour"]), (&json!(["cat", "dog"]), &json!("red")));
    assert!(waiting["deck_titles"] == json!({"quiz": "Pets"}) && !waiting.to_string().contains("base64"), "{waiting}");
    assert_eq!(server.get(&format!("{game}/pictures/{}", question["picture"])), json!({"uri": uri}));
    for number in ["1", "-1", "cat.png"] {
        let reply = server.send(&format!("GET {game}/pictures/{number}"), "");
        assert!(reply.status == 404 && reply.body.contains("no_such_picture"), "{}", reply.body);
    }
    let refused = server.roll(&game, json!({"answers": [{"typed": "cat"}]}));
    assert!(refused.status == 422 && refused.body.contains("has no answer in the rules"), "{}", refused.body);
}

#[test]
fn a_request_cannot_read_a_spreadsheet_that_was_not_served() {
    let folder = Folder::with_game("board 9; deck quiz from \"known.csv\"; cell 2: if ask quiz { back 1 }");
    folder.write("known.csv", "text\nWhy?").write("secret.csv", "text\nHush");
    let server = Server::start(&folder, &["game.snl"]);
    let is_read = |name: &str| {
        server.post("/api/check", json!({"rules": folder.read("game.snl").replace("known", name)})).ok()["ok"] == true
    };
    assert!(is_read("known") && !is_read("secret"));
}

#[test]
fn a_game_on_disk_is_written_in_the_newest_version() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["--data", "games"]);
    for body in [
        json!({"rules": LONG, "script": {"rolls": [1], "choices": []}}),
        json!({"rules": LONG, "script": {"choices": [1]}}),
        json!({"rules": "board 9; spinner 1..3"}),
        json!({"rules": CHOICES}),
    ] {
        let game = server.game(body);
        server.roll(&game, json!({"choices": [1], "auto": true})).ok();
        let text = folder.read(&journal(&game));
        assert!(text.starts_with(r#"{"version":3,"#), "{text}");
    }
}

/// A shape is a value with the name of its type for each string, number and boolean. Keys and kinds of item may be
/// added, and what was `null` may get a value.
fn has_shape(value: &Value, shape: &Value) -> bool {
    match (value, shape) {
        (Value::Object(value), Value::Object(shape)) => {
            shape.iter().all(|(key, shape)| value.get(key).is_some_and(|value| has_shape(value, shape)))
        }
        (Value::Array(items), Value::Array(shapes)) => {
            shapes.iter().all(|shape| items.iter().any(|item| has_shape(item, shape)))
        }
        (Value::String(_), _) if shape == "string" => true,
        (Value::Number(_), _) if shape == "number" => true,
        (Value::Bool(_), _) if shape == "boolean" => true,
        _ => shape == "null",
    }
}

#[test]
fn each_route_keeps_the_shape_of_its_answer() {
    let folder = Folder::with_game(include_str!("../promises/house.snl"));
    let (server, mut id) = (Server::start(&folder, &["game.snl"]), String::new());
    let calls = [include_str!("../promises/http.jsonl"), include_str!("../promises/http-studio.jsonl")];
    for call in calls.into_iter().flat_map(str::lines).map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let body = if call["body"].is_null() { String::new() } else { call["body"].to_string() };
        let reply = server.send(&call["route"].as_str().unwrap().replace("ID", &id), &body);
        let answer: Value = serde_json::from_str(&reply.body).unwrap_or_default();
        assert_eq!((json!(reply.status), &answer["code"]), (call["status"].clone(), &call["code"]), "{call}");
        assert!(reply.head.contains(call["type"].as_str().unwrap()), "{call}");
        assert!(has_shape(&answer, &call["answer"]), "{answer} is not {call}");
        if reply.status == 201 {
            id = answer["id"].as_str().unwrap().into();
        }
    }
}
