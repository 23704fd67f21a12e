//! No command loses a file, or hides a failure behind a closed pipe.

use std::process::Stdio;

use crate::common::Folder;

fn save_in(folder: &Folder, name: &str, turns: &str) -> crate::common::Run {
    folder.snl(&["play", "classic", "--seed", "1", "--max-turns", turns, "--save", name])
}

#[test]
fn a_save_replaces_only_a_save_or_an_empty_file() {
    let folder = Folder::new();
    for text in ["40,7\n8,52\n", "milk\n", r#"{"version": 1}"#, r#"{"version": 9}"#, "\n", "\0\u{1}"] {
        assert!(save_in(folder.write("notes", text), "notes", "2").fails(2).contains("not a saved game"));
        assert_eq!(folder.read("notes"), text);
    }
    save_in(folder.write("notes", ""), "notes", "2").ok();
    save_in(&folder, "notes", "4").ok();
    assert!(folder.read("notes").contains(r#""rolls": 4"#));
}

#[test]
fn people_are_asked_before_their_unfinished_game_is_replaced() {
    let folder = Folder::new();
    save_in(&folder, "old.json", "4").ok();
    let old = folder.read("old.json");
    let play = |flags: &[&str], lines| folder.snl_with_input(&[&["play", "goose", "-i"], flags].concat(), lines);
    for lines in ["", "no\n", "\n\n", "4\n"] {
        assert!(play(&["--save", "old.json"], lines).fails(2).contains("snl resume old.json"));
    }
    assert!(play(&[], "save old.json\nno\n").ok().contains("Replace it?"));
    assert_eq!(folder.read("old.json"), old);
    let resumed = folder.snl_with_input(&["resume", "old.json", "-i", "--save", "./old.json"], "\nsave\n").ok();
    assert!(!resumed.contains("Replace it?") && folder.read("old.json").contains(r#""rolls": 5"#));
    play(&["--save", "old.json"], "yes\n").ok();
    assert!(folder.read("old.json").contains("Goose"));
    save_in(&folder, "over.json", "999").ok();
    assert!(!play(&["--save", "over.json"], "").ok().contains("Replace it?"));
}

#[test]
fn a_closed_pipe_changes_no_exit_status_and_loses_no_file() {
    let folder = Folder::with_game(r#"board 9; test "wrong" { rolls 1; expect draw }"#);
    folder.write("faulty.snl", "board 9; snake 2 -> 5");
    for (command, status) in [
        ("test game.snl", 1),
        ("check faulty.snl --format json", 1),
        ("check game.snl faulty.snl", 1),
        ("play game.snl --rolls 1,7", 1),
        ("analyze game.snl --plot plot.svg", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut run = folder.command(&command.split(' ').collect::<Vec<_>>());
        assert_eq!(run.stdout(writer).stderr(Stdio::null()).status().unwrap().code(), Some(status), "{command}");
    }
    assert!(folder.read("plot.svg").contains("</svg>"));
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, File, Permissions};
    use std::io::Write;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    use super::*;

    #[test]
    fn a_save_on_standard_output_comes_once_and_after_what_is_there() {
        let folder = Folder::new();
        for mode in ["--rolls=4", "--interactive"] {
            let log = File::options().append(true).open(folder.write("log", "Monday\n").path("log")).unwrap();
            let mut play = folder.command(&["play", "classic", "--seed", "1", mode, "--save", "/dev/stdout"]);
            assert!(play.stdin(Stdio::null()).stdout(log).stderr(Stdio::null()).status().unwrap().success());
            let log = folder.read("log");
            let (before, save) = log.split_once('{').unwrap();
            assert!(before.starts_with("Monday\n") && before.contains("Player 1"), "{log}");
            snl::Table::resume(&format!("{{{save}")).unwrap();
        }
    }

    #[test]
    fn a_file_keeps_its_links_its_owner_and_its_permissions() {
        let folder = Folder::new();
        let path = |name| folder.path(name);
        symlink("real.json", path("soft.json")).unwrap();
        save_in(&folder, "soft.json", "1").ok();
        fs::set_permissions(path("real.json"), Permissions::from_mode(0o640)).unwrap();
        // Only root can give a file away.
        _ = chown(path("real.json"), Some(4321), Some(4321));
        let traits = || path("real.json").metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
        let before = traits();
        save_in(&folder, "soft.json", "2").ok();
        assert!(path("soft.json").is_symlink() && traits() == before);
        fs::hard_link(path("real.json"), path("hard.json")).unwrap();
        save_in(&folder, "hard.json", "3").ok();
        assert!(folder.read("real.json").contains(r#""rolls": 3"#));
        assert_eq!(path("").read_dir().unwrap().count(), 3);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_that_is_replaced_keeps_its_access_list_and_attributes() {
        // Linux's form of `user::rw-, user:7:r--, group::r--, mask::r--, other::---`.
        let entries = [(1, 6, u32::MAX), (2, 4, 7), (4, 4, u32::MAX), (16, 4, u32::MAX), (32, 0, u32::MAX)];
        let entries = entries.into_iter().flat_map(|(tag, rights, id): (u32, u32, u32)| [tag | rights << 16, id]);
        let access: Vec<u8> = [2].into_iter().chain(entries).flat_map(u32::to_le_bytes).collect();
        let folder = Folder::with_game("board   9");
        let attributes = [("system.posix_acl_access", &access[..]), ("user.tags", b"maths")];
        for (name, value) in attributes {
            xattr::set(folder.path("game.snl"), name, value).expect("the tests' folder has attributes");
        }
        folder.snl(&["fmt", "game.snl"]).ok();
        assert_eq!(folder.read("game.snl"), "board 9\n");
        for (name, value) in attributes {
            assert_eq!(xattr::get(folder.path("game.snl"), name).unwrap().as_deref(), Some(value), "{name}");
        }
    }

    #[test]
    fn a_signal_leaves_a_whole_save_and_nothing_else() {
        for _ in 0..8 {
            let folder = Folder::with_game("board 9; allow unreachable_goal; on roll: stay");
            let mut play = folder.command(&["play", "game.snl", "-i", "--seed", "1", "--save", "s.json"]);
            let mut child = play.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
            child.stdin.as_ref().unwrap().write_all(&[b'\n'; 4000]).unwrap();
            // Stop it in the middle of a write if one is seen, and else once it has played a while.
            let has_played =
                || fs::read_to_string(folder.path("s.json")).is_ok_and(|save| !save.contains(r#""rolls": 0"#));
            while folder.path("").read_dir().unwrap().count() < 3
                && !has_played()
                && child.try_wait().unwrap().is_none()
            {}
            kill(Pid::from_raw(child.id() as i32), Signal::SIGTERM).unwrap();
            child.wait().unwrap();
            assert_eq!(folder.path("").read_dir().unwrap().count(), 2);
            snl::Table::resume(&folder.read("s.json")).unwrap();
        }
    }
}

#[test]
fn the_binary_has_the_notices_of_what_is_in_it() {
    let printed = Folder::new().snl(&["licenses"]).ok();
    let notices = [
        ("LICENSE-MIT", true),
        ("LICENSE-APACHE", true),
        ("LICENSE-CRATES", true),
        ("LICENSE-DEJAVU", cfg!(feature = "print")),
        ("studio/vendor/LICENSES.txt", cfg!(feature = "web")),
    ];
    for (file, is_built_in) in notices {
        assert_eq!(printed.contains(&std::fs::read_to_string(file).unwrap()), is_built_in, "{file}");
    }
}
