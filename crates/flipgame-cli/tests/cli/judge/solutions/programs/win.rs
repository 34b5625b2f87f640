fn wins(board: &str) -> bool {
    let mut starts = (0..board.len()).filter(|&at| board[at..].starts_with("++"));
    starts.any(|at| !wins(&format!("{}--{}", &board[..at], &board[at + 2..])))
}

fn main() {
    println!("{}", wins(std::io::read_to_string(std::io::stdin()).unwrap().trim()));
}
