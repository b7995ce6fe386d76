//! Guesses an automaton from its outputs on words of our choosing, and from words that an earlier
//! guess got wrong: Angluin's method, with Kearns and Vazirani's tree. Nothing here is trusted.

use std::rc::Rc;

use super::domain::FiniteGame;
use super::induction::Assignment;
use super::logic::{Attempt, Automaton, Letter, Obstacle, Space, outside};
use super::search::Search;
use crate::discover::Of;

/// The work that the first guess may take to be tried by induction.
const FIRST_PATIENCE: u64 = 1_000_000;

/// Mends a guess at each of its faults, until induction finds none.
pub fn learned(finite: &FiniteGame, of: Of, search: &mut Search) -> Attempt<Assignment> {
    let (game, space) = (&finite.game, &finite.game.domain.space);
    let (digits, width) = (space.digits, game.coordinates);
    // What is no position is given 0. So is a win, since that makes for few states.
    let zero = i128::from(of != Of::Values);
    let mut teacher = |word: &[Letter]| {
        space.spend(200 + 20 * word.len() * width)?;
        if !word.windows(2).all(|it| digits.allows(it[0], it[1])) {
            return Ok(0);
        }
        let position = digits.numbers(word, width)?;
        if game.domain.at(&position) == 0 {
            return Ok(0);
        }
        let position = position.iter().map(|&it| i64::try_from(it).ok());
        let position: Vec<i64> = position.collect::<Option<_>>().ok_or(Obstacle::Work)?;
        Ok(i128::from(search.entry(&position, space)?) - zero)
    };
    let (mut learner, mut patience) = (Learner::new(width, &mut teacher)?, FIRST_PATIENCE);
    loop {
        // A wrong guess can cost far more to try than the right one, so small positions come first.
        while let Some(word) = space.within(patience / 8, || learner.first_mistake(space))? {
            learner.mend(&word)?;
        }
        let guess = learner.guess(space)?.map(|it| it + zero)?;
        let table = match of {
            Of::Values => Assignment::FewValues(guess),
            _ => Assignment::Outcomes(guess),
        };
        let faults = space.within(patience, || table.faults(&table.followed(game)?, game))?;
        let Some(faults) = faults else {
            patience *= 4;
            continue;
        };
        let Some(shortest) = faults.position(width)? else {
            return Ok(table);
        };
        if !learner.mend(&digits.word(&shortest))? {
            let lowest = finite.lowest(&faults)?.unwrap_or(shortest);
            if !learner.mend(&digits.word(&lowest))? {
                return outside("its automata and its search disagree");
            }
        }
    }
}

type Word = Vec<Letter>;
type Teacher<'t> = dyn FnMut(&[Letter]) -> Attempt<i128> + 't;

/// The tree sorts words into states by their outputs with suffixes added.
enum Node {
    State(usize),
    /// A suffix, and the node that each output leads to.
    Test(Word, Vec<(i128, usize)>),
}

struct State {
    /// One word that reaches it.
    word: Word,
    output: i128,
    /// For each letter, the node as far as which the longer word has been sorted.
    next: Vec<usize>,
}

struct Learner<'t> {
    teacher: &'t mut Teacher<'t>,
    tracks: usize,
    nodes: Vec<Node>,
    states: Vec<State>,
}

impl<'t> Learner<'t> {
    fn new(tracks: usize, teacher: &'t mut Teacher<'t>) -> Attempt<Self> {
        let mut learner = Self {
            teacher,
            tracks,
            nodes: vec![Node::Test(Vec::new(), Vec::new())],
            states: Vec::new(),
        };
        learner.sort(&[], 0)?;
        learner.close()?;
        Ok(learner)
    }

    /// The leaf that a word comes to from `node`. It is new if no state behaves like the word.
    fn sort(&mut self, word: &[Letter], mut node: usize) -> Attempt<usize> {
        while let Node::Test(suffix, branches) = &self.nodes[node] {
            let output = (self.teacher)(&[word, suffix].concat())?;
            if let Some(branch) = branches.iter().find(|it| it.0 == output) {
                node = branch.1;
                continue;
            }
            let leaf = self.nodes.len();
            if let Node::Test(_, branches) = &mut self.nodes[node] {
                branches.push((output, leaf));
            }
            self.nodes.push(Node::State(self.states.len()));
            self.states.push(State {
                word: word.to_vec(),
                output: (self.teacher)(word)?,
                next: vec![0; 1 << self.tracks],
            });
            return Ok(leaf);
        }
        Ok(node)
    }

    /// Sorts every transition down to a leaf.
    fn close(&mut self) -> Attempt<()> {
        let mut state = 0;
        while state < self.states.len() {
            for letter in 0..1 << self.tracks {
                let State { word, next, .. } = &self.states[state];
                if let Node::Test(..) = self.nodes[next[letter]] {
                    let word = [word, &[letter as Letter][..]].concat();
                    self.states[state].next[letter] = self.sort(&word, next[letter])?;
                }
            }
            state += 1;
        }
        Ok(())
    }

    fn leaf_after(&self, state: usize, letter: Letter) -> usize {
        self.states[state].next[letter as usize]
    }

    fn after(&self, state: usize, letter: Letter) -> usize {
        match self.nodes[self.leaf_after(state, letter)] {
            Node::State(state) => state,
            Node::Test(..) => unreachable!("every transition has been sorted"),
        }
    }

    fn state_of(&self, word: &[Letter]) -> usize {
        word.iter().fold(0, |state, &it| self.after(state, it))
    }

    fn guess(&self, space: &Rc<Space>) -> Attempt<Automaton> {
        let tracks = Vec::from_iter(0..self.tracks);
        // Leading zeros must be ignored, whatever has been learned.
        let step = |&state: &usize, letter| match (state, letter) {
            (0, 0) => 0,
            _ => self.after(state, letter),
        };
        Automaton::build(space, &tracks, 0, step, |&it| self.states[it].output)
    }

    /// The first word, by length, that the guess is wrong on. Only a lack of work ends the search.
    fn first_mistake(&mut self, space: &Space) -> Attempt<Word> {
        let (mut word, last_letter) = (Word::new(), (1 << self.tracks) - 1);
        loop {
            let is_number = word.windows(2).all(|it| space.digits.allows(it[0], it[1]));
            if is_number && (self.teacher)(&word)? != self.states[self.state_of(&word)].output {
                return Ok(word);
            }
            space.spend(10)?;
            let carried = word.iter().rposition(|&letter| letter < last_letter);
            word[carried.map_or(0, |it| it + 1)..].fill(0);
            match carried {
                Some(place) => word[place] += 1,
                None => word.insert(0, 1),
            }
        }
    }

    /// Adds states until the guess is right on `word`. Says whether it was wrong.
    fn mend(&mut self, word: &[Letter]) -> Attempt<bool> {
        let (truth, before) = ((self.teacher)(word)?, self.states.len());
        while let guessed = self.states[self.state_of(word)].output
            && guessed != truth
        {
            // With a prefix replaced by its state's word, the output changes at some length.
            for cut in (0..word.len()).rev() {
                let from = self.state_of(&word[..cut]);
                if (self.teacher)(&[&self.states[from].word, &word[cut..]].concat())? != guessed {
                    let leaf = self.leaf_after(from, word[cut]);
                    let branches = vec![(guessed, self.nodes.len())];
                    let test = Node::Test(word[cut + 1..].to_vec(), branches);
                    let old = std::mem::replace(&mut self.nodes[leaf], test);
                    self.nodes.push(old);
                    break;
                }
            }
            self.close()?;
        }
        Ok(self.states.len() > before)
    }
}
