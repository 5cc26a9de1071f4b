use keyfall_config::{Context, Document, Groups, Rule};

const FILE: &str = "
groups:
  default:
    permissions: [chat.talk, -chat.shout]
  VIP:
    inherits: default
    for-sale: 'yes'
    permissions: [Emotes.Tier.*, -emotes.tier.legendary, chat.*]
  legend:
    inherits: [vip]
    permissions: ['emotes.*']
  muted:
    permissions: [-chat.*]
";

fn read(text: &str) -> (Groups, Vec<String>) {
    let context = Context::default();
    let file = Document::parse("permissions.yml", text.as_bytes(), &context);
    let groups = Groups::read(&file.root());
    file.warn_unknown_keys();
    (groups, context.report.diagnostics().iter().map(ToString::to_string).collect())
}

fn holds(node: &str, rules: &[&str], groups: &[&str]) -> Option<bool> {
    let (file, problems) = read(FILE);
    assert_eq!(problems, [""; 0]);
    file.decide(node, rules.iter().copied(), groups.iter().copied()).map(|verdict| verdict.allowed)
}

#[test]
fn everyone_is_in_default_and_it_counts_last() {
    assert_eq!(holds("chat.talk", &[], &[]), Some(true));
    assert_eq!(holds("chat.shout", &[], &["gone"]), Some(false));
    assert_eq!(holds("chat.shout", &[], &["legend"]), Some(true));
    assert_eq!(holds("emotes.tier.rare", &[], &[]), None);
}

#[test]
fn a_wildcard_covers_whole_words_below_it() {
    assert_eq!(holds("emotes.tier.RARE.gold", &[], &["vip"]), Some(true));
    assert_eq!(holds("emotes.tier", &[], &["vip"]), None);
    assert_eq!(holds("emotes.tiers.rare", &[], &["vip"]), None);
    assert_eq!(holds("anything", &["*"], &[]), Some(true));
}

#[test]
fn the_nearest_rule_wins_then_the_longest_then_a_negation() {
    assert_eq!(holds("emotes.tier.legendary", &[], &["vip"]), Some(false));
    assert_eq!(holds("emotes.tier.legendary", &[], &["legend"]), Some(true));
    assert_eq!(holds("emotes.tier.legendary", &["-*"], &["legend"]), Some(false));
    assert_eq!(holds("a.b", &["-a.*", "a.b"], &[]), Some(true));
    assert_eq!(holds("chat.talk", &[], &["vip", "muted"]), Some(false));
    assert_eq!(holds("chat.talk", &[], &["muted", "vip"]), Some(false));
}

#[test]
fn only_a_marked_group_is_for_sale() {
    let (groups, _) = read(FILE);
    assert_eq!(groups.names().filter(|name| groups.is_for_sale(name)).collect::<Vec<_>>(), ["vip"]);
}

#[test]
fn mistakes_name_their_line() {
    let (_, problems) = read(
        "groups:\n  a: {inherits: b}\n  b: {inherits: a}\n  c: {inherits: defualt}\n  d: {permissions: [a.*.b]}",
    );
    let expected = [":2:", "from itself", ":4:", "did you mean \"default\"", ":5:", "joined by dots"];
    assert!(expected.iter().all(|part| problems.join("\n").contains(part)), "{problems:#?}");
}

#[test]
fn a_rule_is_words_and_dots() {
    for bad in ["", "-", "a..b", "a b", "a*", "*.a", "--a", &"a".repeat(129)] {
        assert!(bad.parse::<Rule>().is_err(), "{bad}");
    }
}
