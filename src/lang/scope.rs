//! Types, variables, and the names that stand for them.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// A checked i64. Conditions are numbers too, and any but 0 is true.
    Int,
    /// `first`, `second` or `draw`, held as the number `Outcome::score`.
    Outcome,
    /// This many numbers, at least two.
    Tuple(usize),
    List(Box<Type>),
}

impl Type {
    pub fn list_of(item: Self) -> Self {
        Self::List(Box::new(item))
    }

    pub fn numbers() -> Self {
        Self::list_of(Self::Int)
    }

    /// A number, or a tuple of several.
    pub fn of_width(width: usize) -> Self {
        match width {
            1 => Self::Int,
            _ => Self::Tuple(width),
        }
    }

    /// How many numbers a number or a tuple holds.
    pub fn width(&self) -> Option<usize> {
        match self {
            Self::Int | Self::Outcome => Some(1),
            Self::Tuple(width) => Some(*width),
            Self::List(_) => None,
        }
    }

    /// Whether it is held as one number.
    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Int | Self::Outcome)
    }

    /// The type of a list's items.
    pub fn item(&self) -> Option<&Self> {
        match self {
            Self::List(item) => Some(item),
            _ => None,
        }
    }

    fn noun(&self, ending: &str) -> String {
        match self {
            Self::Int => format!("number{ending}"),
            Self::Outcome => format!("verdict{ending}"),
            Self::Tuple(2) => format!("pair{ending}"),
            Self::Tuple(width) => format!("tuple{ending} of {width}"),
            Self::List(item) => format!("list{ending} of {}", item.noun("s")),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {}", self.noun(""))
    }
}

/// A variable: an index into its scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub usize);

#[derive(Clone, Debug)]
struct Variable {
    name: String,
    ty: Type,
}

/// Every variable declared so far, and those of them that a name still reaches.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    variables: Vec<Variable>,
    visible: Vec<Slot>,
    open: bool,
    /// The names in lower case that an open scope takes for parameters too.
    invited: Vec<String>,
}

impl Scope {
    /// Surroundings in which any other name that starts with a capital is a parameter, whose use
    /// gives its type.
    pub fn open() -> Self {
        Self {
            open: true,
            ..Self::default()
        }
    }

    pub fn is_open(&self) -> bool {
        self.open
    }

    pub fn invite(&mut self, name: &str) {
        self.invited.push(name.into());
    }

    /// Whether a name that it does not know is a parameter.
    pub fn welcomes(&self, name: &str) -> bool {
        self.open
            && (name.starts_with(char::is_uppercase) || self.invited.iter().any(|it| it == name))
    }

    /// A new variable, which hides any older one of that name.
    pub fn declare(&mut self, name: &str, ty: Type) -> Slot {
        let slot = self.declare_hidden(name, ty);
        self.visible.push(slot);
        slot
    }

    /// A new variable that no name reaches.
    pub fn declare_hidden(&mut self, name: &str, ty: Type) -> Slot {
        let name = name.into();
        self.variables.push(Variable { name, ty });
        Slot(self.variables.len() - 1)
    }

    pub fn find(&self, name: &str) -> Option<Slot> {
        let mut newest_first = self.visible.iter().rev().copied();
        newest_first.find(|&slot| self.name(slot) == name)
    }

    pub fn name(&self, slot: Slot) -> &str {
        &self.variables[slot.0].name
    }

    pub fn ty(&self, slot: Slot) -> &Type {
        &self.variables[slot.0].ty
    }

    /// How many variables there are, hidden ones included.
    pub fn size(&self) -> usize {
        self.variables.len()
    }

    pub fn visible_names(&self) -> impl Iterator<Item = &str> {
        self.visible.iter().map(|&slot| self.name(slot))
    }

    /// Marks the start of a block, for `leave`.
    pub fn enter(&self) -> usize {
        self.visible.len()
    }

    /// Hides the names declared since `enter` gave `mark`. Their slots are not used again.
    pub fn leave(&mut self, mark: usize) {
        self.visible.truncate(mark);
    }
}
