//! The tick, the database, stores, targets and backups, as the host and the plugins report them.

use jiff::tz::TimeZone;
use keyfall_host::health::{self, Condition, Health};
use maud::{Markup, html};

use crate::dashboard::door::Staff;
use crate::dashboard::ui::time;
use crate::hub::Hub;
use crate::problem::Problem;

/// The parts that the viewer may know of.
pub(super) async fn parts(hub: &Hub, staff: &Staff) -> Result<Vec<Health>, Problem> {
    let mut parts = hub.on_tick(|world| health::all(world)).await?;
    parts.retain(|part| part.permission.is_none_or(|node| staff.may(node)));
    Ok(parts)
}

/// For the top of the page, since the card is far down.
pub(super) fn alarm(parts: &[Health]) -> Markup {
    let failing = parts.iter().filter(|part| part.condition == Condition::Failing);
    let names: Vec<&str> = failing.map(|part| part.part.as_str()).collect();
    html! {
        @if !names.is_empty() { p.notice.bad { "Failing: " (names.join(", ")) ". " a href="#health" { "See why" } } }
    }
}

pub(super) fn card(parts: &[Health], zone: &TimeZone) -> Markup {
    html! {
        section.card #health {
            h2 { "Server" }
            ul.rows {
                @for part in parts {
                    li {
                        div.heading { strong { (part.part) } (badge(part.condition)) }
                        p.muted {
                            (part.detail)
                            @if let Some((what, at_ms)) = part.event { br; (what) " " (time(at_ms, zone)) }
                        }
                    }
                }
            }
        }
    }
}

fn badge(condition: Condition) -> Markup {
    match condition {
        Condition::Good => html! { span.badge.good { "Working" } },
        Condition::Idle => html! { span.badge { "Idle" } },
        Condition::Warning => html! { span.badge.warning { "Needs a look" } },
        Condition::Failing => html! { span.badge.bad { "Failing" } },
    }
}
