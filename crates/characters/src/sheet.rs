//! A character's numbers, and where each comes from.

use crate::rules::Ledger;
use crate::{Character, Framework, Modifier, RuleError, Value};

/// Every field and modifier of a character. Keep it until the character or the framework changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    /// The inputs in the schema's order, then the constructor's other fields, then the other derived ones.
    pub fields: Vec<Field>,
    /// In the schema's order.
    pub(crate) modifiers: Vec<Stacked>,
}

/// One field of a [`Sheet`].
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Its name in rules.
    pub id: String,
    /// Its value now.
    pub value: Value,
    /// Where that comes from.
    pub origin: Origin,
}

/// Where the value of a [`Field`] comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The input of the same id.
    Input,
    /// The constructor set it once.
    Start,
    /// A rule derived it.
    Rule {
        /// The ids of the fields and modifiers that the rule read, in that order.
        reads: Vec<String>,
    },
}

/// One modifier of a [`Sheet`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stacked {
    /// The modifier's id.
    pub(crate) id: String,
    /// The contributions stacked, and held within the modifier's `total`.
    pub value: i64,
    /// What feeds it.
    pub contributions: Vec<Contribution>,
}

/// One effect of one entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contribution {
    /// The entry's preset id.
    pub preset: String,
    /// How much it gives.
    pub amount: i64,
}

impl Sheet {
    /// The field of that id.
    pub fn field(&self, id: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.id == id)
    }

    /// The modifier of that id.
    pub fn modifier(&self, id: &str) -> Option<&Stacked> {
        self.modifiers.iter().find(|modifier| modifier.id == id)
    }

    /// The value of a field or a modifier, as a rule would read it.
    pub fn value(&self, id: &str) -> Option<Value> {
        self.field(id).map(|field| field.value.clone()).or_else(|| Some(self.modifier(id)?.value.into()))
    }

    /// That value, if it is a number.
    pub fn number(&self, id: &str) -> Option<f64> {
        self.value(id)?.number()
    }
}

impl Framework {
    /// Stacks the modifiers and runs the rules. An entry whose preset is gone gives nothing, and stays in its list.
    pub fn sheet(&self, character: &Character) -> Result<Sheet, RuleError> {
        let modifiers: Vec<_> = self.modifiers.iter().map(|it| self.stack(it, character)).collect();
        let fitted = |input: &crate::Input| (input.id.clone(), input.fit(character.inputs.get(&input.id)));
        let fields = self.rules.derive(Ledger {
            inputs: self.inputs().iter().map(fitted).collect(),
            set_once: character.fields.clone(),
            modifiers: modifiers.iter().map(|it| (it.id.clone(), it.value.into())).collect(),
        })?;
        Ok(Sheet { fields, modifiers })
    }

    fn stack(&self, modifier: &Modifier, character: &Character) -> Stacked {
        let mut contributions = Vec::new();
        for list in self.lists.iter().filter(|list| list.effects) {
            for preset in character.list(&list.id).iter().filter_map(|id| self.entry(list, id)) {
                let effects = preset.effects.iter().filter(|effect| effect.modifier == modifier.id);
                contributions
                    .extend(effects.map(|it| Contribution { preset: preset.id.clone(), amount: it.amount }));
            }
        }
        let value = modifier.value(contributions.iter().map(|it| it.amount));
        Stacked { id: modifier.id.clone(), value, contributions }
    }
}
