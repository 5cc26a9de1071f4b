//! TypeScript in its sandbox.

use super::*;

fn with_rules(rules: &[(&'static str, &str)]) -> Result<Framework, Problems> {
    let mut schema = json!({ "inputs": { "level": { "label": "Level", "min": 0, "max": 9 } } });
    if rules.iter().any(|rule| rule.0 == "rules/miner.ts") {
        schema["constructor"] = "rules/miner.ts".into();
    }
    let rules = rules.iter().map(|&(path, text)| (path, text.to_owned()));
    try_load(&rules.chain([miner(schema)]).collect::<Vec<_>>())
}

fn at_level(framework: &Framework, level: i64) -> Result<Sheet, RuleError> {
    framework.sheet(&Character { inputs: inputs(json!({ "level": level })), ..Character::default() })
}

/// What a rule that runs `body` at level 1 fails with. It must still work at level 0 afterwards.
fn fault(body: &str) -> String {
    let rule = format!(
        "export function power(_: number, self: any) {{ if (element.var(self, 'level')) {{ {body} }} return 7; }}"
    );
    let framework = with_rules(&[("rules/power.ts", &rule)]).unwrap();
    let error = at_level(&framework, 1).unwrap_err();
    assert_eq!(error.file, "rules/power.ts");
    assert_eq!(at_level(&framework, 0).unwrap().number("power"), Some(7.0));
    error.to_string()
}

#[test]
fn a_failing_rule_is_named_and_later_calls_work() {
    for (body, fragment) in [
        ("while (true) {}", "steps"),
        ("for (;;) try { for (;;) {} } catch {}", "steps"),
        ("/(a+)+$/.test('a'.repeat(64) + '!')", "steps"),
        ("throw new Error('no luck')", "threw Error: no luck"),
        ("const all = []; for (;;) all.push(new Array(50000).fill(0))", "memory"),
        ("let all = null; for (;;) all = { all, a: [1], b: {}, c: {} }", "memory"),
        ("const f = (): number => f() + 1; f()", "stack"),
        ("return 'seven'", "returned \"seven\", but must return a number"),
        ("return 0 / 0", "returned NaN"),
        ("return", "returned undefined"),
        ("try { element.var(self, 'levle') } catch {}", "reads \"levle\""),
        ("element.var(self, 'pow' + 'er')", "cycle: power -> power"),
        ("Math.random()", "not a function"),
        ("Date.now()", "Date is not defined"),
        ("performance.now()", "performance is not defined"),
        ("require('fs')", "require is not defined"),
    ] {
        let fault = fault(body);
        assert!(fault.contains(fragment), "{body}: {fault}");
    }
}

#[test]
fn the_clock_stops_slow_built_ins() {
    assert!(fault("const text = 'a'.repeat(1e6); for (;;) text.indexOf('ab')").contains("took too long"));
}

#[test]
fn a_run_leaves_nothing_for_the_next() {
    let rule = "let runs = 0; export function power() { const m = Math as any; m.n = (m.n ?? 0) + 1; return ++runs + m.n; }";
    let framework = with_rules(&[("rules/power.ts", rule)]).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(at_level(&framework, 0).unwrap().number("power"), Some(2.0)));
    });
    assert_eq!(at_level(&framework, 0).unwrap().number("power"), Some(2.0));
}

#[test]
fn set_once_fields_stay_and_derived_ones_follow_an_edit() {
    let framework = with_rules(&[
        ("rules/miner.ts", "export default (it: { level: number }) => ({ ...it, born: it.level, a: 100 });"),
        (
            "rules/a.ts",
            "export function a(now: number, self: ElementRef) { return now + element.var(self, 'b'); }",
        ),
        (
            "rules/b.ts",
            "enum By { Two = 2 } export const b = (_: 0, self: any) => By.Two * element.var(self, 'level');",
        ),
    ])
    .unwrap();
    let first = framework.create(&inputs(json!({ "level": 1 })), &Rolls::new()).unwrap();
    let edited = framework.edit(&first, &inputs(json!({ "level": 4 }))).unwrap();
    assert_eq!(edited.fields, inputs(json!({ "born": 1 })));
    let sheet = framework.sheet(&edited).unwrap();
    assert_eq!(["level", "born", "a"].map(|id| sheet.number(id).unwrap()), [4.0, 1.0, 108.0]);
    let error = |values| framework.edit(&first, &inputs(values)).unwrap_err().to_string();
    assert_eq!(error(json!({ "level": 10 })), "Input \"level\" must be a number from 0 to 9");
    assert_eq!(error(json!({ "born": 2 })), "Input \"born\" is not declared");
}

#[test]
fn mistaken_rules_do_not_load() {
    let reads =
        |own, other| format!("export const {own} = (_: 0, self: any) => element.var(self, '{other}');");
    let cycle = with_rules(&[("rules/a.ts", &reads("a", "b")), ("rules/b.ts", &reads("b", "a"))]);
    assert_refused(cycle, "cycle: a -> b -> a");
    for (rule, fragment) in [
        ("export function a() {\r\n  return 1 +;\r\n}", "rules/a.ts:2:13: "),
        ("export function b() {}", "export function a("),
        ("import fs from 'fs'; export const a = fs;", "cannot import"),
        (&"(".repeat(16 << 10), "rules/a.ts:1:"),
        (&" ".repeat(17 << 10), "at most 16 KiB"),
    ] {
        assert_refused(with_rules(&[("rules/a.ts", rule)]), fragment);
    }
}
