//! Each limit stops a script, and names its line.

use super::*;

const BRIEF: Duration = Duration::from_millis(100);

fn hurried() -> Limits {
    Limits { time: BRIEF, ..roomy() }
}

#[test]
fn a_throw_names_the_line_of_the_typescript() {
    let (instance, said) =
        start("hear((text: string) => {\n  say(text);\n  throw new Error('no\\nluck');\n});", roomy());
    ["first", "second"].into_iter().for_each(|text| instance.send(text.into()));
    assert_eq!(fault(&instance).to_string(), "plugins/test.ts:7: threw Error: no luck");
    assert_eq!(said.iter().collect::<Vec<_>>(), ["first"]);

    assert_eq!(stopped("\nthrow 'text';", roomy()), (Cause::Threw("text".into()), 6));
    assert_eq!(stopped("const a = 1;\r\n\r\nconst b = (a as any).b.c;", roomy()).1, 7);
    assert_eq!(stopped("const made = new Error('early');\nhear(() => { throw made; });", roomy()).1, 5);
    assert_eq!(stopped("hear((text) => {\n  say('é');\n  JSON.parse(text);\n});", roomy()).1, 7);
}

#[test]
fn a_rejection_stops_it_unless_it_is_handled() {
    let body = "hear(async () => {\n  await 0;\n  throw new Error('late');\n});";
    assert_eq!(stopped(body, roomy()), (Cause::Rejected("Error: late".into()), 7));
    assert_eq!(stopped("Promise.reject(7);\nsay('on');", roomy()), (Cause::Rejected("7".into()), 5));
    assert_eq!(stopped("await 0;\nthrow new Error('top');", roomy()).1, 6);
    let handled = "hear(async () => { const it = Promise.reject(7); await 0; await it.catch(say); });";
    assert_eq!(said(handled, &["go"]), ["7"]);
}

#[test]
fn no_kind_of_loop_outlasts_its_time() {
    for code in [
        "while (true) {}",
        "for (;;) try { for (;;) {} } catch {}",
        "for (;;) new Promise(() => { for (;;); })",
        "const again = (): any => Promise.resolve().then(again, again).catch(() => {}) && 0; again()",
        "(async () => { for (;;) await 0; })()",
        "/(a+)+$/.test('a'.repeat(64) + '!')",
        "const text = 'a'.repeat(1e6); for (;;) { text.indexOf('ab'); }",
        "throw { toString() { for (;;); } }",
    ] {
        let (instance, said) = start(&format!("hear(() => {{\n  {code};\n}});"), hurried());
        instance.send("go".into());
        let fault = fault(&instance);
        assert_eq!((fault.cause, fault.line), (Cause::Time(BRIEF), Some(6)), "{code}");
        // The outbox closes when the thread ends.
        assert_eq!(said.recv_timeout(PATIENCE), Err(mpsc::RecvTimeoutError::Disconnected), "{code}");
    }
}

/// The two threads that this leaves are busy until the tests end.
#[test]
fn a_block_in_a_built_in_is_abandoned_and_not_started_a_third_time() {
    let body =
        "const text = 'a'.repeat(4e5), part = 'a'.repeat(2e5) + 'b';\nhear(() =>\n  text.indexOf(part));";
    for _ in 0..2 {
        assert_eq!(stopped(body, hurried()), (Cause::Time(BRIEF), 7));
    }
    assert_eq!(fault(&start(body, hurried()).0).cause, Cause::Stuck);
    assert_eq!(said("say('well');", &[]), ["well"]);
}

#[cfg(target_os = "linux")]
#[test]
fn time_in_which_its_thread_does_not_run_is_not_counted() {
    let compiled = Arc::new(compile(FILE, &format!("{HEAD}say('wait');")).unwrap());
    let instance = Instance::start(compiled, API, hurried(), |_| std::thread::sleep(BRIEF * 4));
    assert_eq!(instance.wait_until_started(PATIENCE), State::Running);
}

#[test]
fn many_short_messages_use_up_its_share() {
    let body = "hear(() => {\n  for (let turn = 0; turn < 2e4; turn++);\n});";
    let (instance, _) = start(body, Limits { share: BRIEF, ..roomy() });
    (0..5000).for_each(|_| instance.send("go".into()));
    let fault = fault(&instance);
    assert_eq!((fault.cause, fault.line), (Cause::Share(BRIEF), Some(6)));
}

#[test]
fn recursion_ends_at_the_stack() {
    let (cause, line) = stopped("\nconst deeper = (): number => deeper() + 1;\ndeeper();", roomy());
    assert_eq!((cause.to_string().as_str(), line), ("threw RangeError: Maximum call stack size exceeded", 6));
    let (cause, line) = stopped("JSON.parse('['.repeat(1e6));", roomy());
    assert_eq!((cause.to_string().contains("stack"), line), (true, 5), "{cause}");
}

#[test]
fn memory_is_limited() {
    let limits = Limits { memory: 2 << 20, ..roomy() };
    for code in ["all.push(new Array(50000).fill(0))", "all = { all, a: [1] }", "new Uint8Array(1e9)"] {
        let body = format!("let all: any = [];\nhear(() => {{\n  for (;;) {code};\n}});");
        assert_eq!(stopped(&body, limits), (Cause::Memory(2 << 20), 7), "{code}");
    }
}

#[test]
fn a_flood_from_the_script_is_cut_off() {
    let limits = Limits { sent_per_second: 50, sent_bytes: 1024, ..roomy() };
    let (instance, said) = start("\nfor (;;) try { say('more'); } catch {}", limits);
    let fault = fault(&instance);
    assert_eq!((fault.cause, fault.line, said.iter().count()), (Cause::Flood(50), Some(6), 50));
    assert_eq!(
        stopped("say('x'.repeat(1024));\nsay('x'.repeat(1025));", limits),
        (Cause::Oversized(1024), 6)
    );
}

#[test]
fn a_flood_to_the_script_stops_it_and_never_holds_the_sender() {
    for (count, bytes) in [(11, 1), (3, 1 << 20)] {
        let limits = Limits { queued: 10, memory: 2 << 20, ..roomy() };
        let (instance, said) = start("\nsay('busy'); for (;;);", limits);
        said.recv().unwrap();
        (1..count).for_each(|_| instance.send("x".repeat(bytes)));
        assert_eq!((instance.state(), instance.cost().queued), (State::Starting, count - 1));
        instance.send("x".repeat(bytes));
        let fault = fault(&instance);
        assert_eq!((fault.cause, fault.line, instance.cost().queued), (Cause::Backlog, Some(6), 0));
    }
}
