//! The calls of `g(..)` that are under way, and the values of those that are done. A call is known by
//! its key: the position's numbers, or its id where it has lists.

use std::rc::Rc;

use super::memo::Memo;
use super::position_table::Entry;
use super::recursion::Body;
use super::{Env, Flow, Id, Interner, Value};
use crate::base::Result;
use crate::lang::Layout;

/// The memo starts afresh once it hashes more than this, and so stays near the processor.
const MOST_HASHED: usize = 1 << 19;

pub type CallAnswerer = Rc<dyn Fn(&[i64]) -> Result<i64>>;

pub struct Calls {
    pub layout: Layout,
    ids: Option<Interner>,
    pub memo: Memo,
    /// What `g(..)` or `result(..)` is outside a formula.
    pub answerer: Option<CallAnswerer>,
    /// And inside one.
    pub body: Option<Rc<Body>>,
    /// How many have been made.
    pub count: u64,
    /// The arguments of the calls being made, innermost last. Each ends up as a key.
    pub arguments: Vec<i64>,
    /// For each open call, the key asked for and then the one that it has jumped to.
    pub frames: Vec<i64>,
    /// How many of those are on the machine's stack, and their callers' variables.
    pub nested: usize,
    pub saved_numbers: Vec<i64>,
    pub saved_lists: Vec<Value>,
}

impl Calls {
    /// `memory` is the budget's.
    pub fn new(layout: &Layout, memory: u64) -> Self {
        Self {
            layout: layout.clone(),
            ids: (!layout.is_fixed()).then(Interner::default),
            memo: Memo::new(Self::key_width(layout), memory),
            answerer: None,
            body: None,
            count: 0,
            arguments: Vec::new(),
            frames: Vec::new(),
            nested: 0,
            saved_numbers: Vec::new(),
            saved_lists: Vec::new(),
        }
    }

    pub fn key_width(layout: &Layout) -> usize {
        if layout.is_fixed() { layout.0.len() } else { 1 }
    }

    #[inline]
    pub fn has_lists(&self) -> bool {
        self.ids.is_some()
    }

    pub fn forget(&mut self) {
        self.memo.clear();
        self.ids = self.has_lists().then(Interner::default);
    }

    pub fn is_crowded(&self) -> bool {
        (self.ids.as_ref()).map_or(self.memo.hashed(), Interner::count) > MOST_HASHED
    }

    #[inline]
    pub fn bytes(&self) -> u64 {
        self.memo.bytes() + self.ids.as_ref().map_or(0, Interner::bytes)
    }

    /// Puts a key in place of the position that `arguments` has from `start` on.
    #[inline(always)]
    pub fn make_key(&mut self, start: usize) {
        if let Some(ids) = &mut self.ids {
            let id = ids.intern(&self.arguments[start..]);
            self.arguments.truncate(start);
            self.arguments.push(id.into());
        }
    }

    pub fn position(&self, key: &[i64]) -> Vec<i64> {
        let mut position = key.to_vec();
        if let Some(ids) = &self.ids {
            ids.read(key[0] as Id, &mut position);
        }
        position
    }

    /// Offers the memo to its filler, if that is due. If that settles `start`, it gives the value and
    /// drops the open calls. None of them may be on the machine's stack.
    pub fn offer_memo(start: &[i64], env: &mut Env) -> Flow<Option<i64>> {
        if !env.calls.memo.is_due_to_offer(env) {
            return Ok(None);
        }
        let mut memo = std::mem::replace(&mut env.calls.memo, Memo::new(0, 0));
        let offered = memo.offer(start, env);
        let calls = &mut env.calls;
        calls.memo = memo;
        let Entry::Known(value) = offered.map(|()| calls.memo.get(start))? else {
            return Ok(None);
        };
        for frame in calls.frames.chunks(2 * start.len()) {
            calls.memo.close(&frame[..start.len()]);
        }
        Ok(Some(value))
    }
}
