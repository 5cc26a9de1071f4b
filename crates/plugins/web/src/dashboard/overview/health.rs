//! The tick, the database, stores, targets and backups, as the host and the plugins report them.

use keyfall_host::health::{self, Condition};
use maud::{Markup, html};

use crate::dashboard::door::Staff;
use crate::dashboard::ui::time;
use crate::hub::Hub;
use crate::problem::Problem;

pub(super) async fn card(hub: &Hub, staff: &Staff) -> Result<Markup, Problem> {
    let mut parts = hub.on_tick(|world| health::all(world)).await?;
    parts.retain(|part| part.permission.is_none_or(|node| staff.may(node)));
    Ok(html! {
        section.card #health {
            h2 { "Server" }
            ul.rows {
                @for part in parts {
                    li {
                        div.heading { strong { (part.part) } (badge(part.condition)) }
                        p.muted {
                            (part.detail)
                            @if let Some((what, at_ms)) = part.event { br; (what) " " (time(at_ms, &hub.time_zone())) }
                        }
                    }
                }
            }
        }
    })
}

fn badge(condition: Condition) -> Markup {
    match condition {
        Condition::Good => html! { span.badge.good { "Working" } },
        Condition::Idle => html! { span.badge { "Idle" } },
        Condition::Warning => html! { span.badge.warning { "Needs a look" } },
        Condition::Failing => html! { span.badge.bad { "Failing" } },
    }
}
