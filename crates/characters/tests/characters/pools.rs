//! The five methods, their limits and their errors.

use keyfall_core::seeded;

use super::*;

/// Two scores from -200 to 2000 in one pool; `how` picks among several methods.
fn schema(methods: Json) -> Json {
    let score = json!({ "label": "Score", "min": -200, "max": 2000 });
    let names: Vec<_> = methods.as_object().unwrap().keys().collect();
    let mut schema = json!({
        "inputs": { "dig": score, "smelt": score },
        "pools": { "craft": { "label": "Craft", "inputs": ["dig", "smelt"], "methods": methods } },
    });
    if names.len() > 1 {
        schema["inputs"]["how"] = json!({ "label": "How", "options": names });
        schema["pools"]["craft"]["methodInput"] = "how".into();
    }
    schema
}

fn pool(methods: Json) -> Result<Framework, Problems> {
    try_load(&[miner(schema(methods))])
}

fn point_buy() -> Json {
    json!({ "budget": 5, "min": 1, "max": 3, "costs": { "1": 0, "2": 2, "3": 5, "9": 1 } })
}

fn record(totals: &[i64]) -> Rolls {
    let rolled = totals.iter().map(|&total| Rolled { total, dice: vec![], dropped: vec![] });
    Rolls::from([("craft".into(), rolled.collect())])
}

fn code(result: Result<Character, CharacterError>) -> String {
    result.map_or_else(|it| it.to_string().replace("Pool \"craft\" is not satisfied: ", ""), |_| "ok".into())
}

#[test]
fn each_method_is_checked_on_creation_and_on_every_edit() {
    let cases = [
        (json!({ "standardArray": [8, 15] }), json!([[15, 8, "ok"], [8, 8, "standardArray.values"]])),
        (
            json!({ "standardArray": { "values": [8, 8] } }),
            json!([[8, 8, "ok"], [8, 9, "standardArray.values"]]),
        ),
        (
            json!({ "pointBuy": point_buy() }),
            json!([[3, 1, "ok"], [1, 1, "ok"], [3, 2, "pointBuy.budget"], [9, 1, "pointBuy.range"]]),
        ),
        (
            json!({ "manual": { "min": 15, "max": 90 } }),
            json!([[15, "90", "ok"], [14, 20, "manual.range"], [20, 91, "manual.range"]]),
        ),
        (
            json!({ "budget": { "total": 50, "min": 4, "max": 40 } }),
            json!([
                [40, 10, "ok"],
                [40, 11, "budget.total"],
                [3, 4, "budget.range"],
                [4.5, 4, "budget.range"]
            ]),
        ),
        (
            json!({ "roll": { "dice": "3d6", "count": 2 } }),
            json!([[12, 7, "ok"], [7, 12, "ok"], [12, 12, "roll.mismatch"]]),
        ),
    ];
    for (methods, rows) in cases {
        let (framework, rolls) = (pool(methods).unwrap(), record(&[7, 12]));
        let scores = |row: &Json| inputs(json!({ "dig": row[0], "smelt": row[1] }));
        let first = framework.create(&scores(&rows[0]), &rolls).unwrap();
        for row in rows.as_array().unwrap() {
            assert_eq!(code(framework.create(&scores(row), &rolls)), row[2], "{row}");
            assert_eq!(code(framework.edit(&first, &scores(row))), row[2], "{row}");
        }
    }
}

#[test]
fn the_method_input_picks_what_is_checked() {
    let methods = json!({ "pointBuy": point_buy(), "roll": { "dice": "3d6", "count": 2, "multiplier": 5 } });
    let framework = pool(methods.clone()).unwrap();
    let create = |values, totals: &[i64]| framework.create(&inputs(values), &record(totals));
    assert_eq!(code(create(json!({ "dig": 1, "smelt": 1 }), &[])), "method.missing");
    assert_eq!(code(create(json!({ "how": "manual" }), &[])), "method.unknown");
    assert_eq!(code(create(json!({ "how": "pointBuy", "dig": 1 }), &[])), "score.missing");
    let rolled = json!({ "how": "roll", "dig": 45, "smelt": 60 });
    assert_eq!(code(create(rolled.clone(), &[60, 45])), "ok");
    assert_eq!(code(create(rolled.clone(), &[45])), "roll.count");
    for impossible in [46, 10, 95] {
        assert_eq!(code(create(rolled.clone(), &[45, impossible])), "roll.total");
    }
    let missing = framework.create(&inputs(rolled.clone()), &Rolls::new()).unwrap_err();
    assert_eq!(missing.to_string(), "Pool \"craft\" is not satisfied: roll.missing");

    let bought = create(json!({ "how": "pointBuy", "dig": 2, "smelt": 2 }), &[45, 60]).unwrap();
    assert_eq!(framework.pools()[0].spending(&bought.inputs), Some(Spending { spent: 4, remaining: 1 }));
    assert_eq!(code(framework.edit(&bought, &inputs(rolled))), "roll.missing");

    let mut defaulted = schema(methods);
    defaulted["inputs"]["how"]["defaultValue"] = "pointBuy".into();
    let framework = try_load(&[miner(defaulted)]).unwrap();
    assert_eq!(
        code(framework.create(&inputs(json!({ "dig": 3, "smelt": 3 })), &Rolls::new())),
        "pointBuy.budget"
    );
}

#[test]
fn the_server_rolls_every_possible_total_and_no_other() {
    let framework =
        pool(json!({ "roll": { "dice": "3d8kh2", "count": 2, "bonus": 1, "multiplier": 2 } })).unwrap();
    let Method::Roll(roll) = &framework.pools()[0].methods[0] else { panic!("not a roll") };
    let (mut rng, mut seen) = (seeded(1), std::collections::BTreeSet::new());
    for rolled in (0..4000).flat_map(|_| roll.roll(&mut rng)) {
        assert_eq!(rolled.total, (i64::from(rolled.dice[0] + rolled.dice[1]) + 1) * 2);
        assert!(rolled.dice.iter().all(|die| *die >= rolled.dropped[0]));
        seen.insert(rolled.total);
    }
    assert!(seen.into_iter().eq((6..=34).step_by(2)));
}

#[test]
fn dice_are_one_small_group() {
    let dice = |text: &str| pool(json!({ "roll": { "dice": text, "count": 2 } }));
    for text in ["1d2", "10d100", "4d6dl1", "4d6dh3", "10d6kl9", "3d6kh3"] {
        assert!(dice(text).is_ok(), "{text}");
    }
    for text in "3d6x5 d6 0d6 11d6 3d1 3d101 3D6 3d6+1 4d6dl 4d6dl0 4d6dl4 3d6kh4 10d6kh10 3d6d6".split(' ') {
        assert_refused(dice(text), "The roll dice must be one group such as");
    }
}

#[test]
fn limits_hold_at_their_edges() {
    let edge = |make: &dyn Fn(i64) -> Json, last: i64, beyond: i64, fragment| {
        try_load(&[miner(make(last))]).unwrap();
        assert_refused(try_load(&[miner(make(beyond))]), fragment);
    };
    let roll =
        |key: &'static str| move |n: i64| schema(json!({ "roll": { "dice": "1d6", "count": 2, key: n } }));
    edge(&roll("bonus"), -20, -21, "from -20 to 100");
    edge(&roll("bonus"), 100, 101, "from -20 to 100");
    edge(&roll("multiplier"), 1, 0, "from 1 to 10");
    edge(&roll("multiplier"), 10, 11, "from 1 to 10");
    edge(&roll("count"), 2, 3, "give exactly one roll per input.");
    let costs: Json = (1..=65).map(|score| (score.to_string(), 1)).collect();
    let buy = |budget, max| {
        schema(json!({ "pointBuy": { "budget": budget, "min": 1, "max": max, "costs": costs } }))
    };
    edge(&|n| buy(n, 5), 1000, 1001, "from 0 to 1000");
    edge(&|n| buy(9, n), 64, 65, "at most 64 values");
    edge(&|n| schema(json!({ "budget": { "total": n, "min": 0, "max": 99 } })), 1000, 1001, "from 0 to 1000");
    let grid = |pools: i64, each: i64| {
        let ids = |pool| (0..each).map(move |at| format!("s{pool}_{at}"));
        let inputs: Json = (0..pools).flat_map(ids).map(|id| (id, json!({ "label": "S" }))).collect();
        let methods = json!({ "manual": { "min": 0, "max": 1 } });
        let pool = |at| json!({ "label": "P", "inputs": ids(at).collect::<Json>(), "methods": methods });
        json!({ "inputs": inputs, "pools": (0..pools).map(|at| (format!("p{at}"), pool(at))).collect::<Json>() })
    };
    edge(&|n| grid(n, 1), 4, 5, "at most 4 pools");
    edge(&|n| grid(1, n), 64, 65, "at most 64 inputs");
}

#[test]
fn a_mistaken_pool_is_named() {
    assert_refused(pool(json!({})), "A pool declares at least one method.");
    assert_refused(pool(json!({ "standardArray": [1] })), "one value per input");
    assert_refused(pool(json!({ "pointbuy": {} })), "did you mean \"pointBuy\"?");
    for (pointer, value, fragment) in [
        ("/pools/craft/methods/pointBuy/max", json!(4), "pointBuy costs has no entry for 4"),
        ("/pools/craft/methods/pointBuy/min", json!(4), "min 4 is above max 3"),
        ("/pools/craft/methods/pointBuy/costs/2", json!(-1), "costs.2: must be a whole number from 0"),
        ("/inputs/dig/max", json!(17), "outside the min/max of input \"dig\""),
        ("/inputs/smelt/min", json!(4), "outside the min/max of input \"smelt\""),
        ("/pools/craft/inputs/1", json!("dig"), "is in a pool already"),
        ("/pools/craft/inputs/1", json!("smelly"), "no input \"smelly\""),
        ("/pools/craft/methodInput", Json::Null, "methodInput: Required"),
        ("/inputs/how/options", json!(["pointBuy", "roll", "manual"]), "exactly the pool's methods"),
    ] {
        let mut schema = schema(json!({ "pointBuy": point_buy(), "roll": { "dice": "3d6", "count": 2 } }));
        *schema.pointer_mut(pointer).unwrap() = value;
        assert_refused(try_load(&[miner(schema)]), fragment);
    }
}

#[test]
fn every_missing_key_is_listed_with_its_path() {
    let problems = serde_json::to_value(pool(json!({ "roll": {} })).unwrap_err()).unwrap();
    let required = |key| json!({ "path": ["pools", "craft", "methods", "roll", key], "message": "Required", "file": "schemas/miner.json" });
    assert_eq!(problems, json!([required("dice"), required("count")]));
}

#[test]
fn a_preset_meets_its_pool_and_cannot_roll() {
    let tool = |methods| {
        let mut keys = schema(methods);
        (keys["id"], keys["elementType"]) = ("tool".into(), "item".into());
        keys["content"] = json!([{ "id": "pick", "name": "Pick", "parameters": { "dig": 3, "smelt": 3 } }]);
        try_load(&[miner(json!({})), ("schemas/tool.json", miner(keys).1)])
    };
    assert_refused(tool(json!({ "pointBuy": point_buy() })), "is not satisfied: pointBuy.budget");
    assert_refused(tool(json!({ "roll": { "dice": "3d6", "count": 2 } })), "is not satisfied: roll.preset");
}
