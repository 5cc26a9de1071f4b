//! Invitations, and two puppets on one stage.

use super::*;

/// Alex has invited Sam, and both own the duet.
fn invited() -> (TestServer, [TestPlayer; 2]) {
    let (mut server, [alex, sam]) = stage("behaviour: { cooldown: 0 }\nduet: { invite: 5s }");
    server.console("emotesadmin unlocks grant Sam hug");
    assert_says(answer(&mut server, alex, "emote play hug sam"), "You invited Sam to Hug");
    assert_says(server.chat(sam).concat(), "Alex invites you to Hug. [Accept] [Decline]");
    (server, [alex, sam])
}

#[test]
fn both_stand_face_to_face_on_the_line_between_them() {
    let (mut server, [alex, sam]) = invited();
    let kim = server.join("Kim");
    assert_restored(&mut server, &[alex, sam, kim]);
    server.command(sam, "emote accept");

    let parts = puppet(&server, kim);
    assert_eq!(parts.len(), 2 * BODY);
    let torsos = [&parts[0], &parts[BODY]].map(|torso| (torso.place() - SPAWN) * DVec3::new(1.0, 0.0, 1.0));
    assert!(
        torsos[0].abs_diff_eq(DVec3::X * 0.5, 0.05) && torsos[1].abs_diff_eq(DVec3::X * 1.5, 0.05),
        "{torsos:?}"
    );
    assert_ne!(parts[1].item, parts[BODY + 1].item, "each has their own head");
    assert!(!server.sees(kim, alex) && !server.sees(kim, sam) && !server.sees(alex, sam));
    assert!(server.camera(alex).is_some() && server.camera(sam).is_some());

    server.ticks(85);
    assert_restored(&mut server, &[alex, sam, kim]);
    assert_says(answer(&mut server, sam, "emote accept"), "no such invitation");
}

#[test]
fn a_right_click_on_the_inviter_accepts() {
    let (mut server, [alex, sam]) = invited();
    let kim = server.join("Kim");
    for (clicked, parts) in [(kim, 0), (alex, 2 * BODY)] {
        let id = server.entity_id(clicked);
        server.use_entity(sam, id);
        assert_eq!(puppet(&server, kim).len(), parts);
    }
}

#[test]
fn either_player_ends_it_for_both() {
    for leaver in 0..2 {
        let (mut server, pair) = invited();
        server.command(pair[1], "emote yes Alex");
        server.ticks(GRACE);
        server.sneak(pair[leaver]);
        assert_restored(&mut server, &pair);

        assert_says(server.console("emotesadmin play Alex hug Sam"), "Alex is playing Hug");
        let kim = server.join("Kim");
        server.quit(pair[leaver]);
        assert_restored(&mut server, &[pair[1 - leaver], kim]);
    }
}

#[test]
fn an_invitation_is_declined_expires_or_goes_with_its_sender() {
    let (mut server, [alex, sam]) = invited();
    assert_says(answer(&mut server, alex, "emote play hug Sam"), "has your invitation already");
    assert_says(answer(&mut server, sam, "emote decline"), "You declined the invitation from Alex");
    assert_says(server.chat(alex).concat(), "Sam declined");
    assert_says(answer(&mut server, sam, "emote accept"), "no such invitation");

    server.command(alex, "emote play hug Sam");
    server.ticks(100);
    assert_says(server.chat(alex).concat(), "with Sam has expired");
    assert_says(server.chat(sam).concat(), "with Alex has expired");
    assert_says(answer(&mut server, sam, "emote accept"), "no such invitation");

    server.command(alex, "emote play hug Sam");
    server.quit(alex);
    assert_says(answer(&mut server, sam, "emote accept"), "has expired");
    assert_restored(&mut server, &[sam]);
}

#[test]
fn the_newest_invitation_wins_and_an_old_button_cannot_answer_it() {
    let (mut server, [alex, sam]) = invited();
    let kim = server.join("Kim");
    server.console("emotesadmin unlocks grant Kim hug");
    server.command(kim, "emote play hug Sam");
    assert_says(answer(&mut server, sam, "emote accept Alex"), "no such invitation");
    server.command(sam, "emote accept");
    assert!(!server.sees(alex, kim) && !server.sees(alex, sam) && server.sees(kim, alex));
    assert_says(answer(&mut server, alex, "emote play hug Kim"), "Kim is playing another emote");
}

#[test]
fn both_must_own_it_and_stand_close_when_it_is_accepted() {
    let (mut server, [alex, sam]) = stage("");
    assert_says(answer(&mut server, sam, "emote play hug Alex"), "You do not have Hug");
    assert_says(answer(&mut server, alex, "emote play hug Alex"), "cannot invite yourself");
    server.command(alex, "emote play hug Sam");
    assert_says(answer(&mut server, sam, "emote accept"), "You do not have Hug");
    assert_says(server.chat(alex).concat(), "Sam cannot play Hug");

    server.console("emotesadmin unlocks grant Sam hug");
    server.walk(sam, [2.0, 0.0, 0.0]);
    assert_says(answer(&mut server, sam, "emote accept"), "Alex is too far away");
    server.walk(sam, [-2.0, 0.0, 0.0]);
    server.console("emotesadmin unlocks revoke Alex hug");
    assert_says(answer(&mut server, sam, "emote accept"), "Alex cannot play Hug");
    assert_restored(&mut server, &[alex, sam]);

    server.console("emotesadmin unlocks grant Alex hug");
    assert_says(answer(&mut server, sam, "emote accept"), "Playing Hug");
}
