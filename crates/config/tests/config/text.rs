use keyfall_config::{Pattern, Rgb, Styled, Template, Theme, Values};
use serde_json::{Value as Json, json};

use crate::{assert_reported, read, read_clean};

fn template(source: &str) -> Template {
    Template::parse(source, &Theme::default())
}

fn styled(source: &str) -> Styled {
    template(source).render(&Values::new())
}

fn spans(text: &Styled) -> Json {
    serde_json::from_str::<Json>(&text.to_json()).unwrap_or_default()["extra"].take()
}

#[test]
fn every_way_to_write_a_colour_gives_the_same_text() {
    for source in ["&6Hi", "§6Hi", "&#FFAA00Hi", "&x&f&f&a&a&0&0Hi", "<gold>Hi</gold>", "<color:#ffaa00>Hi"]
    {
        assert_eq!(spans(&styled(source)), json!([{ "text": "Hi", "color": "#ffaa00" }]), "{source}");
    }
    assert_eq!(styled("{primary}Hi"), styled("<#8a51c4>Hi"));
}

#[test]
fn a_colour_keeps_bold_and_a_reset_ends_it() {
    assert_eq!(styled("&la&cb&rc"), styled("<b>a<red>b</bold>c"));
    assert_eq!(styled("&c&la<nl>b").to_json(), styled("<red><b>a<nl></b>b").to_json());
}

#[test]
fn unknown_markup_stays_text() {
    let source = "{nope} <name> R&Z 5% off, 10% back <3 %missing%";
    assert_eq!(styled(source).plain(), source);
}

#[test]
fn player_text_is_never_markup() {
    let typed = "&c<red>{error}%other%<nl>";
    let values = Values::new().with("name", format!("§{typed}")).with("other", 1);
    assert_eq!(template("%name%").render(&values), Styled::literal(typed));
}

#[test]
fn a_gradient_runs_across_values() {
    let text =
        template("<gradient:#000000:{highlight}>a%x%</gradient>d").render(&Values::new().with("x", "bc"));
    assert_eq!(text, styled("<#000000>a<#806c00>b<#ffd700>c<reset>d"));
    assert_eq!(styled("<rainbow>abc"), styled("<#ff0000>a<#00ff00>b<#0000ff>c"));
}

#[test]
fn a_colour_value_tints_what_follows_and_styled_values_inherit() {
    let values = Values::new().with("color", Rgb(255, 85, 85)).with("name", styled("b&9c"));
    assert_eq!(template("&7a%color%&l%name%d&7e").render(&values), styled("&7a&c&lb&9c&cd&7e"));
    assert_eq!(Pattern::parse("%color% %name%").expand(&values), "#ff5555 bc");
}

#[test]
fn placeholders_take_formats_fallbacks_and_plurals() {
    let values = Values::new().with("n", 1_234_567).with("one", 1).with("few", 22).with("blank", "");
    for (source, expected) in [
        ("%n:comma% %n:compact% %few:fixed2% %few:percent%", "1,234,567 1.2M 22.00 22%"),
        ("%n:time%, %one:yesno%, %one%%%", "14d 6h 56m 7s, yes, 1%"),
        ("%gone|no one% %blank|-% %gone:comma|0%", "no one - 0"),
        ("%one:key|keys% %few:key|keys% %few:ключ|ключа|ключей%", "key keys ключа"),
    ] {
        assert_eq!(template(source).render(&values).plain(), expected);
        assert_eq!(Pattern::parse(source).expand(&values), expected);
    }
}

#[test]
fn lore_repeats_a_line_for_each_line_of_a_value_and_drops_empty_ones() {
    let lore = read_clean(r"['&la\nb', '&7> %text%', '&7%blank%', '', c]", |root| root.template()).unwrap();
    let lines = lore.render_lines(&Values::new().with("text", styled("x<nl>y")).with("blank", ""));
    assert_eq!(lines, ["&la", "b", "&7> x", "&7> y", "", "c"].map(styled));
}

#[test]
fn the_prefix_keeps_its_style_to_itself() {
    let text = Template::parse_with_prefix("&7%prefix%won", "&c&lCrates %prefix% ", &Theme::default());
    assert_eq!(text.render(&Values::new()), styled("&c&lCrates %prefix% &r&7won"));
}

#[test]
fn clicks_and_hovers_take_values() {
    let text = template("<click:open_url:https://example.org/%id%><hover:show_text:'<red>%id%'>Go");
    assert!(text.uses("id") && !text.is_constant());
    let group = spans(&text.render(&Values::new().with("id", 7)))[0].take();
    assert_eq!(group["clickEvent"], json!({ "action": "open_url", "value": "https://example.org/7" }));
    assert_eq!(group["hoverEvent"]["contents"]["extra"], json!([{ "text": "7", "color": "#ff5555" }]));
}

#[test]
fn json_is_always_something_the_client_accepts() {
    let empty: Json = serde_json::from_str(&Styled::default().to_item_json()).unwrap();
    assert_eq!(empty, json!({ "text": "", "italic": false }));
    assert!(styled(&format!("<rainbow>{}", "x".repeat(8000))).to_json().len() < 40_000);
}

#[test]
fn a_theme_changes_colours_and_lettering_but_not_values() {
    let file = "small-caps: true\ncolors: {letters-black: '#ff5555', brand: 5555ff, error: nope}";
    let (theme, reported) = read(file, Theme::read);
    assert_reported(&reported, &["warning: \"nope\" is not a colour"]);
    let text = Template::parse("{letters_black}Hi {brand}%name%{error}!", &theme);
    assert_eq!(text.render(&Values::new().with("name", "Alex")), styled("&cʜɪ &9Alex{error}!"));
}

#[test]
fn a_colour_gets_the_nearest_of_the_games_sixteen() {
    let theme = keyfall_config::Theme::default();
    let code = |name: &str| keyfall_config::Rgb::parse(name, &theme).unwrap().nearest_code();
    let own = "black dark_blue dark_green dark_aqua dark_red dark_purple gold gray \
               dark_gray blue green aqua red light_purple yellow white";
    assert!(own.split(' ').map(code).eq(0..16));
    assert_eq!(["#8a51c4", "#aa76de", "#8fffc1", "#59a4ff", "#a89ab5"].map(code), [0x5, 0xd, 0xa, 0x9, 0x7]);
}
