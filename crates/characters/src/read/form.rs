//! `inputs` and `pools`.

use std::collections::{BTreeMap, BTreeSet};

use keyfall_config::quoted;
use keyfall_core::Dice;

use super::node::{ANY_NUMBER, Node};
use crate::input::Form;
use crate::value::NUMBER_MAX;
use crate::{Input, InputKind, Method, Pool, Roll, Value};

const INPUTS_MAX: usize = 320;
const OPTIONS_MAX: usize = 64;
const POOLS_MAX: usize = 4;
const POOL_INPUTS_MAX: usize = 64;
/// How many scores `pointBuy` can price.
const PRICED_MAX: i64 = 64;
const BUDGET_MAX: i64 = 1000;
const DICE_MAX: u32 = 10;
const SIDES_MAX: u32 = 100;

pub(super) fn form(schema: &Node) -> Form {
    let mut form = Form { inputs: schema.map("inputs", INPUTS_MAX, input), pools: Vec::new() };
    let mut pooled = BTreeSet::new();
    form.pools = schema.map("pools", POOLS_MAX, |id, node| pool(id, node, schema, &form, &mut pooled));
    // A score is a number, even if its input has no range of its own.
    for input in form.inputs.iter_mut().filter(|it| it.kind == InputKind::Text && pooled.contains(&it.id)) {
        input.kind = InputKind::Number(ANY_NUMBER);
    }
    form
}

fn input(id: &str, node: &Node) -> Option<Input> {
    node.object(&["label", "options", "defaultValue", "min", "max"])?;
    let label = node.get("label").text();
    let default = node.optional("defaultValue").and_then(|it| it.value());
    let [min, max] = ["min", "max"].map(|key| node.optional(key).and_then(|it| it.whole(ANY_NUMBER)));
    let kind = match (node.optional("options"), min.or(max)) {
        (Some(options), Some(_)) => return options.refuse("an input has options or a min and max, not both"),
        (Some(options), None) => match node.list("options", OPTIONS_MAX, Node::text) {
            texts if texts.is_empty() => return options.refuse("list at least one option"),
            texts => InputKind::Choice(texts),
        },
        (None, None) if !matches!(default, Some(Value::Number(_))) => InputKind::Text,
        (None, _) => InputKind::Number(node.ordered(min.unwrap_or(-NUMBER_MAX), max.unwrap_or(NUMBER_MAX))?),
    };
    let mut input = Input { id: id.to_owned(), label: label?, kind, default: None };
    let refuse = |fault: crate::InputFault| node.get("defaultValue").error(fault.to_string());
    input.default = default.and_then(|value| input.accept(&value).map_err(refuse).ok());
    Some(input)
}

fn pool(id: &str, node: &Node, schema: &Node, form: &Form, pooled: &mut BTreeSet<String>) -> Option<Pool> {
    node.object(&["label", "inputs", "methodInput", "methods"])?;
    let label = node.get("label").text();
    let listed = node.get("inputs").items(POOL_INPUTS_MAX, "inputs");
    if listed.as_ref().is_some_and(Vec::is_empty) {
        node.get("inputs").error("A pool has at least one input.");
    }
    let mut scores = Vec::new();
    for item in listed.iter().flatten() {
        let Some(input) = item.reference("input", schema.keys("inputs")).and_then(|id| form.input(&id))
        else {
            continue;
        };
        if !pooled.insert(input.id.clone()) {
            item.error(format!("input \"{}\" is in a pool already", input.id));
        } else if matches!(input.kind, InputKind::Choice(_)) {
            item.error(format!("input \"{}\" has options, but a pool takes numbers", input.id));
        }
        scores.push(input);
    }
    let written = node.get("methods").entries(METHODS.len() * 2, "methods")?;
    if written.is_empty() {
        return node.get("methods").refuse("A pool declares at least one method.");
    }
    let count = listed?.len();
    let methods = written.iter().filter_map(|(name, node)| method(name, node, count, &scores)).collect();
    let method_input = method_input(node, schema, form, written.iter().map(|it| it.0).collect());
    let inputs = scores.iter().map(|input| input.id.clone()).collect();
    Some(Pool { id: id.to_owned(), label: label?, inputs, method_input, methods })
}

fn method_input(pool: &Node, schema: &Node, form: &Form, names: BTreeSet<&str>) -> Option<String> {
    let node = match pool.optional("methodInput") {
        Some(node) => node,
        None if names.len() == 1 => return None,
        None => return pool.get("methodInput").refuse("Required, since the pool has more than one method"),
    };
    let input = form.input(&node.reference("input", schema.keys("inputs"))?)?;
    let is_exact = |options: &[String]| {
        options.len() == names.len() && names.iter().all(|name| options.iter().any(|it| it == name))
    };
    if !matches!(&input.kind, InputKind::Choice(options) if is_exact(options)) {
        let names = names.iter().copied().collect::<Vec<_>>().join(", ");
        node.error(format!(
            "the options of input \"{}\" must be exactly the pool's methods: {names}",
            input.id
        ));
    }
    Some(input.id.clone())
}

const METHODS: [&str; 5] = ["standardArray", "pointBuy", "manual", "budget", "roll"];

/// `count` is how many inputs the pool lists, and `scores` are those of them that exist.
fn method(name: &str, node: &Node, count: usize, scores: &[&Input]) -> Option<Method> {
    match node.declared(name, "method", METHODS.into_iter())?.as_str() {
        "standardArray" => {
            let list = if node.is_list() {
                node.clone()
            } else {
                node.object(&["values"]).map(|()| node.get("values"))?
            };
            let items = list.items(POOL_INPUTS_MAX, "values")?;
            if items.len() != count {
                list.error(format!(
                    "{} values for {count} inputs; give exactly one value per input.",
                    items.len()
                ));
            }
            Some(Method::StandardArray(items.iter().filter_map(|it| it.whole(ANY_NUMBER)).collect()))
        }
        "pointBuy" => point_buy(node),
        "manual" => node.object(&["min", "max"]).and_then(|()| node.range()).map(Method::Manual),
        "budget" => {
            node.object(&["total", "min", "max"])?;
            let (total, range) = (node.get("total").whole(0..=BUDGET_MAX), node.range());
            Some(Method::Budget { total: total?, range: range? })
        }
        _ => roll(node, count, scores).map(Method::Roll),
    }
}

fn point_buy(node: &Node) -> Option<Method> {
    node.object(&["budget", "min", "max", "costs"])?;
    let (budget, range) = (node.get("budget").whole(0..=BUDGET_MAX), node.range());
    let mut costs = BTreeMap::new();
    for (key, cost) in node.get("costs").entries(BUDGET_MAX as usize, "costs")? {
        let score = Value::from(key).whole().or_else(|| cost.refuse("a key of costs is a whole number"));
        costs.extend(score.map(|score| (score, cost.whole(0..=NUMBER_MAX).unwrap_or(0))));
    }
    let range = range?;
    let values = range.end() - range.start() + 1;
    if values > PRICED_MAX {
        return node
            .get("max")
            .refuse(format!("at most {PRICED_MAX} values may lie from min to max, not {values}"));
    }
    for score in range.clone().filter(|score| !costs.contains_key(score)) {
        node.get("costs").error(format!("pointBuy costs has no entry for {score}"));
    }
    costs.retain(|score, _| range.contains(score));
    Some(Method::PointBuy { budget: budget?, range, costs })
}

fn roll(node: &Node, count: usize, scores: &[&Input]) -> Option<Roll> {
    node.object(&["dice", "count", "bonus", "multiplier"])?;
    let dice = dice(&node.get("dice"));
    if let Some(rolls) = node.get("count").whole(ANY_NUMBER).filter(|&rolls| rolls != count as i64) {
        node.get("count")
            .error(format!("{rolls} rolls for {count} inputs; give exactly one roll per input."));
    }
    let bonus = node.optional("bonus").map_or(Some(0), |it| it.whole(-20..=100));
    let multiplier = node.optional("multiplier").map_or(Some(1), |it| it.whole(1..=10));
    let (notation, dice) = dice?;
    let roll = Roll { notation, bonus: bonus?, multiplier: multiplier?, dice, count };
    let (low, high) = roll.totals().into_inner();
    for input in scores {
        if matches!(&input.kind, InputKind::Number(range) if !range.contains(&low) || !range.contains(&high))
        {
            node.error(format!(
                "the roll gives {low} to {high}, outside the min/max of input \"{}\"",
                input.id
            ));
        }
    }
    Some(roll)
}

/// Narrower than what [`Dice`] takes: the count is written out, and a suffix names 1 to 9 dice.
fn dice(node: &Node) -> Option<(String, Dice)> {
    let text = node.text()?;
    let is_plain = !text.starts_with(['d', '0'])
        && text.split_once(['l', 'h']).is_none_or(|(_, number)| number.len() == 1 && number != "0");
    match text.parse::<Dice>() {
        Ok(dice) if is_plain && dice.count() <= DICE_MAX && (2..=SIDES_MAX).contains(&dice.sides()) => {
            Some((text, dice))
        }
        _ => node.refuse(format!(
            "The roll dice must be one group such as \"3d6\" or \"4d6dl1\", not {}: 1 to {DICE_MAX} dice of 2 to \
             {SIDES_MAX} sides, then perhaps dl, dh, kl or kh with 1 to 9, keeping at least one die. A bonus or a \
             multiplier has its own key.",
            quoted(&text)
        )),
    }
}
