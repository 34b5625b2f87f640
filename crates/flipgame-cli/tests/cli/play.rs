//! `play` through a pipe, and on a pseudo-terminal.

use std::io::{BufRead, BufReader, Write};

use crate::run::{Finished, answer, assert_refused, run, spawn};

#[track_caller]
fn play(arguments: &str, input: impl Into<Vec<u8>>) -> Finished {
    let finished =
        run(&["play"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>(), input);
    assert_eq!(finished.status, 0, "{}", finished.err);
    finished
}

#[test]
fn each_board_and_the_result_are_printed() {
    let cases = [
        ("++++", "1\n", "++++\n+--+\nYou win: the engine has no move.\n"),
        ("++++", "0 2\r\nunread", "++++\n--++\n----\nThe engine wins: you have no move.\n"),
        ("++++ --second", "", "++++\n+--+\nThe engine wins: you have no move.\n"),
        ("--++", "\u{FEFF}2", "--++\n----\nYou win: the engine has no move.\n"),
        ("+", "", "+\nThe engine wins: you have no move.\n"),
        ("+ --misere", "", "+\nYou win: you have no move, and this is misère play.\n"),
        ("++ --misere", "0", "++\n--\nThe engine wins: it has no move, and this is misère play.\n"),
        ("+++ --rule grundy", "1", "+++\n+-++\nYou win: the engine has no move.\n"),
        ("--runs 2,2", "", "++-++\n"),
        ("++++", "quit\n1\n", "++++\n"),
    ];
    for (arguments, input, expected) in cases {
        assert_eq!(play(arguments, input).out, expected, "{arguments}");
    }
}

#[test]
fn a_bad_move_is_explained_and_asked_again() {
    let overlong = format!("3{}0", " ".repeat(5000));
    let cases: [(&[u8], &str); 9] = [
        (b"1", "cell 2 is '-'"),
        (b"4", "past the end"),
        (b"1e18", "past the end"),
        (b"0 3", "no move of this rule has length 3"),
        (b"-1", "a move is its first cell"),
        (b"0 2 2", "a move is its first cell"),
        (b"left", "a move is its first cell"),
        (b"\xFF\x00\x1B[2J", "a move is its first cell"),
        (overlong.as_bytes(), "a move is its first cell"),
    ];
    for (line, cause) in cases {
        let Finished { out, err, .. } = play("++-++", [b"\n", line, b"\n3\n"].concat());
        assert!(out.starts_with("++-++\n++---\n-----\n"), "{out}");
        assert!(err.starts_with("error: line 2: ") && err.contains(cause), "{err}");
        assert_eq!(err.matches("error").count(), 1, "{err}");
    }

    let Finished { out, err, .. } = play("++ --rule kayles", "0\n0 2\n");
    assert!(err.contains("as in '0 1' or '0 2'"), "{err}");
    assert!(out.starts_with("++\n--\nYou win"), "{out}");
}

#[test]
fn hints_and_undo() {
    assert!(play("++++", "hint").err.contains("flip cells 1-2, and you can force a win"));
    assert!(play("+++++", "h").err.contains("every move loses"));

    let Finished { out, err, .. } = play("--runs 9 --second", "undo\n5\nundo\nundo\n");
    let boards: Vec<&str> = out.lines().collect();
    assert_eq!((boards.len(), boards[4]), (5, boards[1]), "{out}");
    assert_eq!(err.matches("no move to undo").count(), 2, "{err}");
}

/// Each move is sent only once the board before it has arrived.
#[test]
fn the_best_moves_win_a_dealt_game() {
    for flags in ["--rule flip", "--rule kayles --misere", "--rule grundy", "--rule 4.07 --misere"]
    {
        for second in [None, Some("--second")] {
            let arguments = ["play"].into_iter().chain(flags.split(' ')).chain(second);
            let mut child = spawn(&arguments.collect::<Vec<_>>());
            let mut moves = child.stdin.take().unwrap();
            let mut story = Vec::new();
            for line in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
                let is_my_turn = (story.len() % 2 == 1) == second.is_some();
                if is_my_turn && line.starts_with(['+', '-']) {
                    let best = answer(&format!("best {line} --spans --limit 1 {flags}"));
                    let has_move =
                        !answer(&format!("moves {line} {}", flags.replace(" --misere", "")))
                            .is_empty();
                    assert_eq!(!best.is_empty(), has_move, "{flags} {story:?} {line}");
                    moves.write_all(best.as_bytes()).unwrap();
                }
                story.push(line);
            }
            assert!(story.last().unwrap().starts_with("You win"), "{flags} {story:?}");
            assert!(child.wait().unwrap().success());
        }
    }
}

#[test]
fn a_game_that_cannot_be_played_is_refused() {
    assert_eq!(play("--runs 1000", "0\n").out.lines().count(), 3);
    assert_refused("play --runs 1001", 3, "the limit for a game is 1000");
    assert_refused("play --runs 1e18", 3, "the limit for a game is 1000");
    assert_refused("play --runs 500 --rule flip:1-30", 3, "the limit for a game is 10000");
    assert_refused("play --runs 50 --rule officers --max-heap 9", 3, "--max-heap");
    assert_refused("play ++x", 2, "column 3");
    assert_refused("play [\"++\",\"+\"]", 2, "one board");
    assert_refused("play --rule 0.0", 2, "allows no move");
}

#[cfg(unix)]
mod terminal {
    use std::fs::File;
    use std::io::{Read, Write};
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, ExitStatus};

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::fs::{Mode, OFlags};
    use rustix::process::{Pid, Signal, kill_process};
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

    use crate::run::FLIPGAME;

    /// Shows the cursor, and leaves the alternate screen.
    const GIVEN_BACK: &str = "\x1B[?25h\x1B[?1049l";

    struct Game {
        child: Child,
        keyboard: File,
        terminal: File,
        unseen: Vec<u8>,
    }

    impl Game {
        fn start() -> Self {
            let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
            grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
            let name = ptsname(&keyboard, Vec::new()).unwrap();
            let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
            let terminal = File::from(rustix::fs::open(name, flags, Mode::empty()).unwrap());
            let size = Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
            tcsetwinsize(&terminal, size).unwrap();

            let end = || terminal.try_clone().unwrap();
            let mut command = Command::new(FLIPGAME);
            command.args(["play", "++++"]).env("TERM", "xterm").env("NO_COLOR", "1");
            // A group of its own, since Ctrl-C goes to the whole group.
            command.stdin(end()).stdout(end()).stderr(end()).process_group(0);
            let child = command.spawn().unwrap();
            let mut game = Self { child, keyboard: keyboard.into(), terminal, unseen: Vec::new() };
            game.expect("+ + + +");
            assert!(game.is_raw());
            game
        }

        fn press(&mut self, keys: &str) {
            self.keyboard.write_all(keys.as_bytes()).unwrap();
        }

        fn signal(&self, signal: Signal) {
            kill_process(Pid::from_child(&self.child), signal).unwrap();
        }

        /// Reads on to the end of `text`.
        #[track_caller]
        fn expect(&mut self, text: &str) {
            // Only so that a hang fails the test rather than the whole run.
            let patience = Timespec { tv_sec: 120, tv_nsec: 0 };
            while !self.unseen.ends_with(text.as_bytes()) {
                let ready =
                    poll(&mut [PollFd::new(&self.keyboard, PollFlags::IN)], Some(&patience));
                assert_eq!(ready, Ok(1), "{:?}", String::from_utf8_lossy(&self.unseen));
                let mut byte = [0];
                self.keyboard.read_exact(&mut byte).unwrap();
                self.unseen.extend(byte);
            }
            self.unseen.clear();
        }

        fn is_raw(&self) -> bool {
            !tcgetattr(&self.terminal).unwrap().local_modes.contains(LocalModes::ICANON)
        }

        #[track_caller]
        fn end(&mut self) -> ExitStatus {
            self.expect(GIVEN_BACK);
            let status = self.child.wait().unwrap();
            assert!(!self.is_raw());
            status
        }
    }

    impl Drop for Game {
        fn drop(&mut self) {
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }

    #[test]
    fn the_arrow_keys_win_a_game() {
        let mut game = Game::start();
        game.press("\x1B[C");
        game.expect("flip cells 1-2");
        game.press("\r");
        game.expect("You win");
        game.press("q");
        assert!(game.end().success());
        game.expect("+--+\r\nYou win");
    }

    #[test]
    fn a_signal_finds_the_terminal_given_back() {
        for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
            let mut game = Game::start();
            game.signal(signal);
            assert_eq!(game.end().signal(), Some(signal.as_raw()));
        }
        let mut game = Game::start();
        game.press("\x03");
        assert_eq!(game.end().signal(), Some(Signal::INT.as_raw()));
    }
}
