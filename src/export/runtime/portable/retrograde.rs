/// Notes a move backwards. `reached` lists the positions that have been moved to.
fn add_move(before: &mut Vec<Vec<u32>>, reached: &mut Vec<i64>, from: i64, to: i64) {
    while before.len() as i64 <= to {
        before.push(vec![0u32; 0]);
    }
    if before[to as usize].len() == 0 {
        reached.push(to);
    }
    before[to as usize].push(from as u32);
}

/// Decides the newest positions: each when it has a move that wins, or no undecided move is left.
/// `sides` has the outcome that each one's mover wants, and a move multiplies an outcome by `view`.
/// Draws are spread second, as the next best thing for whoever loses `endless` play.
fn retrograde(values: &mut Vec<i64>, before: &mut Vec<Vec<u32>>, moves_left: &mut Vec<i64>, reached: &[i64], sides: &[i64], view: i64, endless: i64) {
    let first = (values.len() - sides.len()) as i64;
    for pass in 0..2i64 {
        let mut decided: Vec<i64> = Vec::new();
        for &at in reached.iter() {
            let is_open = at >= first && moves_left[(at - first) as usize] > 0;
            if !is_open && (values[at as usize] == 0) == (pass == 1) {
                decided.push(at);
            }
        }
        while decided.len() > 0 {
            let at = decided.pop().unwrap();
            let outcome = values[at as usize] * view;
            let wanted_by = if outcome != 0 { outcome } else { -endless };
            let count = if at < before.len() as i64 { before[at as usize].len() } else { 0 };
            for i in 0..count {
                let from = before[at as usize][i] as i64;
                let own = (from - first) as usize;
                moves_left[own] -= 1;
                if moves_left[own] == 0 || moves_left[own] > 0 && sides[own] == wanted_by {
                    moves_left[own] = 0;
                    values[from as usize] = outcome;
                    decided.push(from);
                }
            }
        }
    }
    for &at in reached.iter() {
        before[at as usize] = vec![0u32; 0];
    }
}

offers!(add_move, retrograde);
