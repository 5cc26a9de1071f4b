//! Whoever is looking at a page, with the rights that they have now.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use keyfall_host::permissions::Snapshot;
use keyfall_store::tokens::Digest;
use keyfall_store::{Account, Actor, Admit, Denied, LookUp};
use uuid::Uuid;

use super::command::NODE;
use super::{Door, Issuer};
use crate::dashboard::Site;
use crate::dashboard::ui::{Failure, Notice};
use crate::hub::Hub;
use crate::problem::Problem;

/// A page that takes this is for those who have signed in.
pub(in crate::dashboard) struct Staff {
    door: Arc<Door>,
    session: Digest,
    actor: Actor,
    /// `None` for the console and operators, who hold every node.
    nodes: Option<Snapshot>,
}

impl FromRequestParts<Site> for Staff {
    type Rejection = Failure;

    async fn from_request_parts(request: &mut Parts, Site { hub, door }: &Site) -> Result<Self, Failure> {
        let session = door.session_of(&request.headers).ok_or_else(signed_out)?;
        let issuer = door.sessions.with(&session, Instant::now(), |it| it.issuer).ok_or_else(signed_out)?;
        let (actor, nodes) = match issuer {
            Issuer::Console => (Actor::Console, None),
            Issuer::Player(uuid) => {
                let Some(account) = account_unless_banned(hub, uuid).await? else {
                    door.end_session(&request.headers);
                    return Err(signed_out());
                };
                let actor = Actor::Player { uuid, name: account.name.clone() };
                (actor, hub.on_tick(move |world| (!account.op).then(|| Snapshot::of(world, &account))).await?)
            }
        };
        let staff = Self { door: Arc::clone(door), session, actor, nodes };
        staff.require(NODE).map_err(Failure::for_strangers)?;
        Ok(staff)
    }
}

async fn account_unless_banned(hub: &Hub, uuid: Uuid) -> Result<Option<Account>, Problem> {
    let Some(account) = hub.read(LookUp { player: uuid.into() }).await?.accounts.pop() else {
        return Ok(None);
    };
    // An account that has been erased has no name.
    let Ok(name) = account.name.parse() else { return Ok(None) };
    let admission = hub.read(Admit { uuid, name }).await?.outcome;
    Ok((!matches!(admission, Err(Denied::Banned { .. }))).then_some(account))
}

impl Staff {
    /// Whom the ledger names for what they do.
    pub(in crate::dashboard) fn actor(&self) -> Actor {
        self.actor.clone()
    }

    pub(in crate::dashboard) fn name(&self) -> &str {
        match &self.actor {
            Actor::Player { name, .. } => name,
            _ => "Console",
        }
    }

    pub(in crate::dashboard) fn is_operator(&self) -> bool {
        self.nodes.is_none()
    }

    /// Whether they hold a node. A page asks for that of the command which does the same.
    pub(in crate::dashboard) fn may(&self, node: &str) -> bool {
        self.nodes.as_ref().is_none_or(|nodes| nodes.allows(node))
    }

    pub(in crate::dashboard) fn require(&self, node: &str) -> Result<(), Failure> {
        if self.may(node) {
            return Ok(());
        }
        Err(forbidden(format!("It takes the permission {node}, which {} does not have.", self.name())))
    }

    pub(in crate::dashboard) fn require_operator(&self) -> Result<(), Failure> {
        if self.is_operator() {
            return Ok(());
        }
        Err(forbidden("A crate's rewards can run any command, so only an operator can edit one.".to_owned()))
    }

    /// Ends a form: goes to a page that begins with `notice`, and that can be reloaded without sending the form again.
    pub(in crate::dashboard) fn redirect(&self, path: &str, notice: Notice) -> Response {
        self.door.sessions.with(&self.session, Instant::now(), |session| session.notice = Some(notice));
        Redirect::to(path).into_response()
    }

    pub(in crate::dashboard) fn take_notice(&self) -> Option<Notice> {
        self.door.sessions.with(&self.session, Instant::now(), |session| session.notice.take())?
    }
}

fn signed_out() -> Failure {
    let advice =
        "Type \"dashboard\" on the console, or \"/dashboard\" in the game, and open the link that it prints.";
    Failure::new(StatusCode::UNAUTHORIZED, "You are not signed in", advice)
}

fn forbidden(advice: String) -> Failure {
    Failure::new(StatusCode::FORBIDDEN, "You may not do this", advice)
}
