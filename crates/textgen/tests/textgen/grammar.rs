use std::collections::BTreeSet;

use keyfall_core::seeded;

use crate::{compile, first_text, text, texts};

fn outcomes(source: &str) -> Vec<String> {
    BTreeSet::from_iter(texts(source, 300)).into_iter().collect()
}

#[test]
fn a_template_keeps_its_text_and_draws_its_markers() {
    let source = ";@plantilla|mi_super_generador\nEste texto es fijo.\nUn ejemplo: [tabla_ejemplo]\n\n\
        ;tabla_ejemplo\nla primera opcion\n\netc, etc, etc.";
    let fixed = "Este texto es fijo.\nUn ejemplo:";
    assert_eq!(outcomes(source), [format!("{fixed} etc, etc, etc."), format!("{fixed} la primera opcion")]);
}

#[test]
fn a_template_keeps_only_its_inner_blank_lines_and_no_comments() {
    assert_eq!(text(";@tpl|\n\n  # $$a  b\n // gone\n\nc // kept\n\n\n;t\nx"), "# $$a  b\n\nc // kept");
}

#[test]
fn a_repeated_header_adds_to_its_section() {
    assert_eq!(outcomes(";@tpl|m\n[t]\n; t \na\n;@tpl| m\n!\n;t\nb"), ["a\n!", "b\n!"]);
}

#[test]
fn the_default_entry_is_main_then_principal_then_the_first_and_a_template_before_a_table() {
    assert_eq!(text(";@tpl|a\n1\n;@tpl|principal\n2\n;@tpl|main\n3"), "3");
    assert_eq!(text(";@tpl|a\n1\n;@tpl|principal\n2"), "2");
    assert_eq!(text(";main\n0\n;@tpl|a\n1\n;@tpl|b\n2"), "1");
    assert_eq!(text(";a\n1\n;principal\n2"), "2");
    assert_eq!(text("loose\n;a\n1"), "loose");
}

#[test]
fn any_section_is_an_entry_and_an_unknown_one_is_an_error() {
    let generator = compile("[poción]\n;poción\nroja").0.unwrap();
    assert_eq!(generator.entry("pocio\u{301}n").unwrap().generate(&mut seeded(1)).unwrap(), "roja");
    let error = generator.entry("pocion").unwrap_err().to_string();
    assert_eq!(error, r#"no table or template "pocion"; did you mean "poción"?"#);
}

#[test]
fn a_weight_is_a_number_directly_before_a_comma() {
    let rows = "3,500 flechas\n1,3,500 dardos\n2 ,arco\n-1,arco\n...,y\n1.2.3,z\n0,nunca\n7,\n.5, medio\n12";
    let expected = ["-1,arco", "...,y", "1.2.3,z", "12", "2 ,arco", "3,500 dardos", "500 flechas", "medio"];
    assert_eq!(outcomes(rows), expected);
}

#[test]
fn dice_take_one_operator_and_only_whole_targets_are_dice() {
    assert_eq!(
        text("[3d1] [d1] [2d1+3] [2d1-5] [2d1*0] [5d1/2] [4d1/3] [0d6] [mod2]\n;mod2\nx"),
        "3 1 5 -3 0 3 1 0 x"
    );
}

#[test]
fn inline_choices_are_trimmed_and_nest() {
    assert_eq!(outcomes("[> a@b ; [>c;[t|may]] ;]!\n;t\nd"), ["!", "D!", "a@b!", "c!"]);
    assert_eq!(text("[>a [b|fem]|may]\n;b\nrojo"), "A ROJA");
}

#[test]
fn repeats_are_joined_by_one_space_and_filtered_one_by_one() {
    assert_eq!(text("<[x3@t|fem|+ar.ind]>\n;t\ngato"), "<una gata una gata una gata>");
    assert_eq!(text("<[x0@t][d1-5@t][0%@t|+ar.gen][x3@0d1@t]>\n;t\na\n;0d1@t\n[0%@t]"), "<>");
    assert_eq!(text("[2d1@3d1|num] [100%@>a] [250%@>b] [3/2@>c]"), "tres tres a b c");
}

#[test]
fn markers_build_names_modifiers_dice_and_filters() {
    let tables = "\n;rango\nalto\n;botin_alto\noro";
    assert_eq!(text(&format!("[botin_[rango]|may]{tables}")), "ORO");
    assert_eq!(text(&format!("[[2d1]@rango] [x[3d1]@>a]{tables}")), "alto alto a a a");
    assert_eq!(text(&format!("[[4d1]d1+[2d1]] [rango|[>fem]]{tables}")), "6 alta");
    assert_eq!(text(&format!("[x2@botin_[d1]|may]{tables}")), "[x2@botin_1|may]");
}

#[test]
fn a_filter_covers_every_line_of_a_template() {
    assert_eq!(text(";@tpl|main\n[t|nombre]\n;@tpl|t\nel rey\nla dama de oros"), "El Rey\nLa Dama de Oros");
}

#[test]
fn what_is_unknown_stays_visible_and_warns_with_its_place() {
    let source = ";@tpl|main\n  [x2@gemma|may] [gema|mai] [3@gema]\n[] ] [joya_[gema]] [gema\n;gema\nópalo\n\
        ;main\nx\n;d6\nx\n;@plantila|b\nx";
    let (generator, reported) = compile(source);
    assert_eq!(first_text(generator), "[x2@gemma|may] ópalo ópalo\n[] ] [joya_ópalo] [gema");
    let expected = [
        r#"a.txt:2:7: warning: no table or template "gemma"; did you mean "gema"?"#,
        r#"a.txt:2:24: warning: no filter "mai"; did you mean "may"?"#,
        r#"a.txt:2:30: warning: no modifier "3", so this draws once; write x5, 2d8, 20% or 1/5"#,
        r#"a.txt:3:7: warning: no table or template starts with "joya_""#,
        "a.txt:3:20: warning: this [ is not closed on its line, so it stays text",
        r#"a.txt:6:1: warning: the table "main" is never drawn: a template has its name"#,
        r#"a.txt:8:1: warning: a marker reads "d6" as dice; rename it"#,
        r#"a.txt:10:1: warning: no header "plantila", so this starts a table; did you mean "plantilla"?"#,
    ];
    assert_eq!(reported, expected);
}
