use keyfall_config::{Edit, Yaml, edit_yaml};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_yaml::Value;

fn edited(file: &str, edit: Edit) -> String {
    match edit_yaml(file.as_bytes(), &[edit]) {
        Ok(bytes) => String::from_utf8(bytes).unwrap(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn new_keys_go_last_and_are_indented_like_the_rest() {
    let npc = Yaml::map([("at", 1.5.into()), ("says", vec!["no", "✦ #1"].into())]);
    assert_eq!(
        edited("npcs:\n    a: 1\n\n# Next\nb: 2\n", Edit::set(&["NPCs", "bo"], npc)),
        "npcs:\n    a: 1\n    bo:\n        at: 1.5\n        says:\n            - \"no\"\n            - \"✦ #1\"\n\n# Next\nb: 2\n"
    );
}

#[test]
fn a_list_of_maps_is_edited_by_position() {
    let file = "r:\n- id: a\n  w: 1.10 # rare\n- {id: b, w: 2}\n";
    let set = |path: &[&str], value: Yaml| edited(file, Edit::set(path, value));
    assert_eq!(set(&["r", "0", "w"], 3.into()), file.replace("1.10", "3"));
    assert_eq!(set(&["r", "0", "w"], 1.1.into()), file);
    assert_eq!(set(&["r", "2", "id"], "c".into()), format!("{file}- id: \"c\"\n"));
    assert_eq!(set(&["r", "3"], 1.into()), "\"r.3\" cannot be changed: \"3\" is no position in a list of 2");
    assert_eq!(set(&["r"], f64::NAN.into()), "\"r\" cannot be changed: a number is not finite");
    assert_eq!(edited(file, Edit::remove(&["r", "0", "id"])), file.replace("id: a\n  ", ""));
    assert_eq!(edited(file, Edit::remove(&["r", "1", "w"])), file.replace(", w: 2", ""));
    assert_eq!(edited(file, Edit::remove(&["r", "0"])), "r:\n# rare\n- {id: b, w: 2}\n");
    assert_eq!(edited(file, Edit::remove(&["r", "7", "w"])), file);
}

#[test]
fn what_aliases_share_changes_only_where_it_is_asked_to() {
    let file = "a: &a {x: 1, y: 2}\nb:\n  <<: *a\nc: *a\n";
    assert_eq!(edited(file, Edit::set(&["b", "x"], 5)), file.replace("*a\nc", "*a\n  x: 5\nc"));
    assert_eq!(edited(file, Edit::set(&["c"], 5)), file.replace("c: *a", "c: 5"));
    for edit in [Edit::set(&["a", "x"], 5), Edit::remove(&["a"]), Edit::remove(&["b", "x"])] {
        assert!(edited(file, edit).contains("cannot be changed on its own"));
    }
}

const FILE: &str = "# c0
a: # c1
    b: 'it''s # no comment' # c2

    # c3
    c: [1, {a: x, b: [y]}, # c4
        \"z\", ]
    d: | # c5
        # text
        more
    e:
b:
- a: 1 # c6
  b:
    - - x
      - y # c7
    -
- {a: 1, b: {}} # c8
- é
c: {a: [], b: two
  lines} # c9
";

fn values() -> impl Strategy<Value = Yaml> {
    let tricky = select(
        &["", "~", "null", "010", "yes", "a: b", "- a", "*a", "&6'", "\"\\", " \n\t\u{85}\u{2028}😀"][..],
    );
    let scalars = prop_oneof![Just(Yaml::Null), tricky.prop_map(Yaml::from), (2..99).prop_map(Yaml::from)];
    scalars.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Yaml::List),
            btree_map("[a-c]|no|1 2", inner, 0..3).prop_map(Yaml::map)
        ]
    })
}

fn plain(value: &Yaml) -> Value {
    match value {
        Yaml::Text(text) => text.as_str().into(),
        Yaml::Integer(number) => (*number).into(),
        Yaml::List(items) => items.iter().map(plain).collect(),
        Yaml::Map(entries) => {
            Value::Mapping(entries.iter().map(|(k, v)| (k.as_str().into(), plain(v))).collect())
        }
        _ => Value::Null,
    }
}

/// Makes an edit somewhere below `model`, and gives its path.
fn change(model: &mut Value, steps: &[Index], value: Option<Value>) -> Vec<String> {
    let goes_on = |child: &Value| steps.len() > 1 && (child.is_mapping() || child.is_sequence());
    let (step, child) = match model {
        Value::Mapping(map) => {
            let key = *steps[0].get(&["a", "b", "c", "d", "e"]);
            if value.is_none() && !map.get(key).is_some_and(goes_on) {
                map.remove(key);
                return vec![key.to_owned()];
            }
            (key.to_owned(), map.entry(key.into()).or_insert(Value::Null))
        }
        Value::Sequence(items) => {
            let at = steps[0].index(items.len() + 1);
            items.resize(items.len().max(at + 1), Value::Null);
            if value.is_none() && !goes_on(&items[at]) {
                items.remove(at);
                return vec![at.to_string()];
            }
            (at.to_string(), &mut items[at])
        }
        _ => unreachable!(),
    };
    if goes_on(child) {
        return [vec![step], change(child, &steps[1..], value)].concat();
    }
    *child = value.unwrap();
    vec![step]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_edits_give_what_another_reader_expects_and_keep_every_comment(
        edits in vec((vec(any::<Index>(), 1..6), proptest::option::of(values())), 1..6),
        newline in select(&["\n", "\r\n"][..]),
    ) {
        let mut file = format!("\u{feff}{}", FILE.replace('\n', newline));
        let mut model: Value = serde_yaml::from_str(FILE).unwrap();
        for (steps, value) in edits {
            let path = change(&mut model, &steps, value.as_ref().map(plain));
            let path: Vec<_> = path.iter().map(String::as_str).collect();
            let edit = value.map_or(Edit::remove(&path), |value| Edit::set(&path, value));
            let before = format!("{edit:?} of\n{file}");
            file = edited(&file, edit);
            prop_assert!(file.starts_with('\u{feff}'), "{file}: {before}");
            let read: Option<serde_yaml::Mapping> = serde_yaml::from_str(&file[3..]).unwrap();
            prop_assert_eq!(&Value::Mapping(read.unwrap_or_default()), &model, "{}", before);
            prop_assert!((0..10).all(|n| file.matches(&format!("# c{n}")).count() == 1), "{file}: {before}");
            prop_assert!(!file.replace(newline, "").contains(['\r', '\n']));
        }
    }
}
