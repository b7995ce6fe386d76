//! Lists, turns, endings, draws and scores through the binary.

mod answers;
mod commands;
mod faults;

const EITHER_END: &str = "state l,r: (l+1,r) gain a[l] if l < r; (l,r-1) gain a[r-1] if l < r";
const CIRCLE: &str = "state p: (p+k)%7 for k in ([2,3] if turn == 0 else [1,5]); end p == 0: lose";
