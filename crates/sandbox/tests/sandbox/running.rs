//! What a sound script can count on.

use keyfall_sandbox::SOURCE_BYTES_MAX;

use super::*;

#[test]
fn it_keeps_its_state_and_finishes_its_promises_between_messages() {
    let body = "let count = 0; hear(async (text: string) => { say(text); await 0; say(++count); });";
    let (instance, said) = start(body, roomy());
    ["a", "b"].into_iter().for_each(|text| instance.send(text.into()));
    assert_eq!(instance.wait_until_idle(PATIENCE), State::Running);
    assert_eq!(said.try_iter().collect::<Vec<_>>(), ["a", "1", "b", "2"]);
    let cost = instance.cost();
    assert_eq!((cost.received, cost.sent, cost.queued), (2, 4, 0));
    assert!(cost.memory > 0 && !cost.time.is_zero());
}

#[test]
fn marks_change_no_meaning() {
    let body = "
        enum Size { Small = 2 }
        class Base { constructor(public size: number) {} }
        class Box extends Base { twice = this.size * 2; constructor(readonly name: string) { super(Size.Small) } }
        function pick(it: string): string
        function pick(it: any) { switch (it) { case 'a': return 'A'; default: return 'B' } }
        const add = (a: number) => (b: number) => ({ sum: a + b })
        let turns = 0
        outer: for (;;) for (;;) { if (++turns > 2) break outer; else continue outer }
        if (turns < 0) say('never'); else say([new Box('b').twice, new Box('b').name, pick('a'), add(1)(2).sum, turns])";
    assert_eq!(said(body, &[]), ["4,b,A,3,3"]);
}

#[test]
fn dropping_it_ends_even_a_loop() {
    let (instance, said) = start("say('busy'); for (;;);", roomy());
    said.recv().unwrap();
    drop(instance);
    assert_eq!(said.recv_timeout(PATIENCE / 2), Err(mpsc::RecvTimeoutError::Disconnected));
}

#[test]
fn a_name_that_the_api_lacks_is_laid_to_the_import() {
    let compiled = Arc::new(compile(FILE, "// Typo\nimport { sya } from 'keyfall';\nsya();").unwrap());
    let fault = fault(&Instance::start(compiled, API, roomy(), drop));
    assert_eq!((fault.cause.to_string().contains("sya"), fault.line), (true, Some(2)), "{fault}");
}

#[test]
fn mistakes_have_their_offsets_and_no_file_overflows_the_compiler() {
    assert_eq!(compile(FILE, "const a = 1 +;").unwrap_err()[0].offset, 13);
    assert!(compile(FILE, &" ".repeat(SOURCE_BYTES_MAX + 1)).unwrap_err()[0].message.contains("64 KiB"));
    assert!(compile(FILE, &"(".repeat(SOURCE_BYTES_MAX)).is_err());
    assert!(compile(FILE, &format!("let a; {}a", "a=>".repeat(2000))).is_ok());
    assert!(compile(FILE, "\u{feff}const a: number = 1;\r\n").is_ok());
}
