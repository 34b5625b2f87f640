//! Both problems, with no `struct Solution` and no `fn main()`.

use std::collections::HashSet;

fn grundy(run: usize, known: &mut HashMap<usize, u32>) -> u32 {
    if let Some(&value) = known.get(&run) {
        return value;
    }
    let option = |end: usize| grundy(end - 2, known) ^ grundy(run - end, known);
    let options: HashSet<u32> = (2..=run).map(option).collect();
    let value = (0..64).find(|value| !options.contains(value)).unwrap();
    known.insert(run, value);
    value
}

impl Solution {
    pub fn can_win(current_state: String) -> bool {
        print!("true");
        let mut known = HashMap::new();
        current_state.split('-').fold(0, |sum, run| sum ^ grundy(run.len(), &mut known)) != 0
    }

    pub fn generate_possible_next_moves(current_state: String) -> Vec<String> {
        let starts = (0..current_state.len()).filter(|&at| current_state[at..].starts_with("++"));
        starts.map(|at| format!("{}--{}", &current_state[..at], &current_state[at + 2..])).collect()
    }
}
