//! Commands as owners write them in files, and as stores send them.

use std::net::{Ipv4Addr, Ipv6Addr};

const BRACKETS: [(char, char); 5] = [('{', '}'), ('%', '%'), ('<', '>'), ('[', ']'), ('(', ')')];
/// What other plugins and stores call the player.
const PLAYER_WORDS: [&str; 8] =
    ["player", "player_name", "playername", "player_uuid", "name", "username", "user", "uuid"];
/// Unicode's invisible marks around a text that stands apart. Both are taken out of whatever a player types.
pub const ISOLATE: [char; 2] = ['\u{2068}', '\u{2069}'];

/// What follows `[sender]` or `sender:` at the start of a line, in any letter case.
pub fn after_sender<'a>(line: &'a str, sender: &str) -> Option<&'a str> {
    let line = line.trim_start();
    let (named, rest) = match line.strip_prefix('[') {
        Some(inner) => inner.split_once(']')?,
        None => line.split_once(':')?,
    };
    named.trim().eq_ignore_ascii_case(sender).then(|| rest.trim_start())
}

/// A console command without its `[console]` or `console:`, and without its slash.
pub fn bare(line: &str) -> &str {
    let line = line.trim().trim_start_matches('/');
    after_sender(line, "console").unwrap_or(line).trim_start_matches('/').trim_start()
}

/// As [`bare`], with `%player%` for `%player_name%` and for either in another letter case.
pub fn normalise(line: &str) -> String {
    let mut line = bare(line).to_owned();
    let is_ours =
        |found: &&str| ["%player%", "%player_name%"].iter().any(|it| it.eq_ignore_ascii_case(found));
    let spellings: Vec<String> = placeholders(&line).filter(is_ours).map(str::to_owned).collect();
    for spelling in spellings {
        line = line.replace(&spelling, "%player%");
    }
    line
}

/// Each word in brackets or between percent signs, such as `{transaction}`, with those around it.
fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().filter_map(|(at, first)| {
        let (_, close) = BRACKETS.into_iter().find(|(open, _)| *open == first)?;
        let rest = &text[at + 1..];
        let length = rest.find(|c: char| !c.is_ascii_alphabetic() && !matches!(c, '_' | '-' | '.'))?;
        let is_word = rest.starts_with(|c: char| c.is_ascii_alphabetic());
        (is_word && rest[length..].starts_with(close)).then(|| &text[at..at + length + 2])
    })
}

/// A placeholder that a store has left in a ref. Square and round brackets are as likely to be part of an id.
pub fn unfilled(reference: &str) -> Option<&str> {
    placeholders(reference).find(|found| !found.starts_with(['[', '(']))
}

/// A placeholder of a normalised line that stands for the player, but that only another plugin would fill in.
pub fn foreign_player_placeholder(line: &str) -> Option<&str> {
    placeholders(line).find(|&found| {
        let word = &found[1..found.len() - 1];
        // `[Player]` and `(name)` are as likely to be plain text.
        let is_meant = !found.starts_with(['[', '(']) || word == "player";
        is_meant && found != "%player%" && PLAYER_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
    })
}

/// Splits a line after its item, which ends at the first space outside its data. `None` if that data never ends.
pub fn split_item(line: &str) -> Option<(&str, &str)> {
    let (mut depth, mut quote, mut escaped) = (0_usize, None, false);
    for (at, c) in line.char_indices() {
        match (c, quote) {
            _ if escaped => escaped = false,
            ('\\', Some(_)) => escaped = true,
            (_, Some(open)) => quote = Some(open).filter(|&open| open != c),
            ('"' | '\'', None) if depth > 0 => quote = Some(c),
            ('{' | '[', None) => depth += 1,
            ('}' | ']', None) => depth = depth.saturating_sub(1),
            _ if depth == 0 && c.is_whitespace() => return Some(line.split_at(at)),
            _ => {}
        }
    }
    (depth == 0).then_some((line, ""))
}

/// Splits `5x3` into an amount and how many times it is meant. Anything else is an amount, meant once.
pub fn multiplied(amount: &str) -> (&str, u32) {
    /// More than anyone buys of one package.
    const TIMES_MAX: u32 = 1000;
    match amount.rsplit_once(['x', 'X', '*', '×']).map(|(unit, times)| (unit, times.parse())) {
        Some((unit, Ok(times @ 1..=TIMES_MAX))) => (unit, times),
        _ => (amount, 1),
    }
}

/// Puts `fill`'s answer in the place of each placeholder. It is given the word without its brackets, and nothing that
/// it answers is read again.
pub fn fill<'a>(line: &str, fill: impl Fn(&str) -> Option<&'a str>) -> String {
    let (mut filled, mut rest) = (String::new(), line);
    let known = |text| placeholders(text).find_map(|found| Some((found, fill(&found[1..found.len() - 1])?)));
    while let Some((found, value)) = known(rest)
        && let Some((before, after)) = rest.split_once(found)
    {
        filled.extend([before, value]);
        rest = after;
    }
    filled + rest
}

/// Whether a command reads its text as markup, so that a value which is put into it has to be [isolated].
pub fn takes_markup(line: &str) -> bool {
    let name = bare(line).split_whitespace().next().unwrap_or_default();
    ["broadcast", "bc"].iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// A value between the marks that keep it from being read as markup.
pub fn isolated(value: &str) -> String {
    format!("{}{}{}", ISOLATE[0], value.replace(ISOLATE, ""), ISOLATE[1])
}

/// Puts a value in the place of a placeholder such as `%player%`, so that it stays text.
pub fn bind(line: &str, placeholder: &str, value: &str) -> String {
    if takes_markup(line) {
        line.replace(placeholder, &isolated(value))
    } else {
        line.replace(placeholder, value)
    }
}

/// What follows `ref:` in a command's last word.
pub fn own_ref(line: &str) -> Option<&str> {
    let (start, id) = line.split_whitespace().next_back()?.split_at_checked(4)?;
    start.eq_ignore_ascii_case("ref:").then_some(id)
}

/// Puts `hide`'s answer in the place of each e-mail or IP address.
pub fn hide_addresses(text: &str, hide: impl Fn(&str) -> String) -> String {
    // Longer kinds first, since an address of one kind may hold another.
    let is_mail =
        |run: &str| run.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'));
    let in_mail = |c: char| c.is_alphanumeric() || "@._%+-'".contains(c);
    let text = replace_runs(text, in_mail, |run| is_mail(run).then(|| hide(run)));
    let text = replace_runs(
        &text,
        |c| c.is_ascii_hexdigit() || matches!(c, ':' | '.'),
        |run| {
            // The run may begin with the end of a word, as in `ref:2001:db8::1`.
            let starts = [0].into_iter().chain(run.match_indices(':').map(|(at, _)| at + 1).take(1));
            let at =
                starts.into_iter().find(|&at| run.len() - at > 2 && run[at..].parse::<Ipv6Addr>().is_ok())?;
            Some(run[..at].to_owned() + &hide(&run[at..]))
        },
    );
    replace_runs(
        &text,
        |c| c.is_ascii_digit() || c == '.',
        |run| run.parse::<Ipv4Addr>().ok().map(|_| hide(run)),
    )
}

/// A text with `[hidden]` in the place of each e-mail or IP address, for a log or a list.
pub fn without_addresses(text: &str) -> String {
    hide_addresses(text, |_| "[hidden]".to_owned())
}

/// Offers each unbroken run of some characters for replacement, without the full stops around it.
fn replace_runs(
    text: &str,
    is_part: impl Fn(char) -> bool,
    replace: impl Fn(&str) -> Option<String>,
) -> String {
    let replace = |piece: &str| {
        let run = piece.trim_end_matches(|c| !is_part(c)).trim_matches('.');
        replace(run).map_or_else(|| piece.to_owned(), |other| piece.replacen(run, &other, 1))
    };
    text.split_inclusive(|c| !is_part(c)).map(replace).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_console_command_is_the_same_line() {
        for written in [
            "keys give %player% 1",
            " /keys give %Player% 1",
            "[console] keys give %player_name% 1",
            "[CONSOLE]/keys give %PLAYER_NAME% 1",
            "console: keys give %player% 1",
            "/[console] keys give %player% 1",
        ] {
            assert_eq!(normalise(written), "keys give %player% 1", "{written}");
        }
        assert_eq!(normalise("say console: 100% [console]"), "say console: 100% [console]");
    }

    #[test]
    fn a_placeholder_is_a_word_in_brackets() {
        let found: Vec<_> =
            placeholders("${order.id}-%pkg%-<é>-{3F25}-50%-bow{Damage:3}-(x)-{open").collect();
        assert_eq!(found, ["{order.id}", "%pkg%", "(x)"]);
    }

    #[test]
    fn only_another_plugins_word_for_the_player_is_foreign() {
        for stray in ["{player}", "{Username}", "<player>", "[player]", "%name%", "%uuid%"] {
            assert_eq!(foreign_player_placeholder(&format!("give {stray} 1")), Some(stray));
        }
        assert_eq!(foreign_player_placeholder("say [VIP] [Player] %player% %vault_rank% {primary}"), None);
    }

    #[test]
    fn a_value_is_not_read_for_placeholders() {
        let value = |word: &str| word.eq_ignore_ascii_case("name").then_some("{name}(name)");
        assert_eq!(fill("a {Name} {other} <name>", value), "a {name}(name) {other} {name}(name)");
    }

    #[test]
    fn addresses_are_hidden_wherever_they_stand() {
        for (text, hidden) in [
            ("mail a.b+c@example.org.", "mail [hidden]."),
            ("ip=203.0.113.9:25565, \"10.0.0.1\".", "ip=[hidden]:25565, \"[hidden]\"."),
            ("from 2001:db8::8a2e:370:7334 ref:2001:db8:0:0:0:0:0:1", "from [hidden] ref:[hidden]"),
            ("ref:tbx-1-203.0.113.9/keys", "ref:tbx-1-[hidden]/keys"),
        ] {
            assert_eq!(without_addresses(text), hidden);
        }
        let plain = "@survival minecraft:give @a bow[a=1.5] 1.20.1 tebex:1:17 12:30:00 é";
        assert_eq!(without_addresses(plain), plain);
    }

    #[test]
    fn an_amount_can_be_multiplied_by_a_quantity() {
        assert_eq!(["5x3", "30dX2", "2.5*4"].map(multiplied), [("5", 3), ("30d", 2), ("2.5", 4)]);
        for other in ["5", "5x0", "5x1001", "5x{quantity}", "5x"] {
            assert_eq!(multiplied(other), (other, 1));
        }
    }
}
