//! A script reaches nothing but its API.

use super::*;

#[test]
fn no_other_module_compiles() {
    for line in [
        "import fs from 'fs';",
        "import 'qjs:std';",
        "export * from './other.ts';",
        "export { a } from 'os';",
    ] {
        let mistakes = compile(FILE, &format!("{HEAD}{line}")).unwrap_err();
        assert!(mistakes[0].message.contains("can import only \"keyfall\""), "{line}");
        assert_eq!(mistakes[0].offset, HEAD.len());
    }
    assert!(
        compile(FILE, "import type { A } from 'a'; import { type B } from 'b';").unwrap().imports.is_empty()
    );
}

#[test]
fn no_other_module_loads() {
    let body = "for (const name of ['std', 'os', 'qjs:std', 'qjs:os', 'fs', './other.ts', 'Cargo.toml'])
        await import(name).then(() => say('loaded'), (error) => say(error.name));";
    assert_eq!(said(body, &[]), ["ReferenceError"; 7]);
}

#[test]
fn the_globals_are_those_of_the_language() {
    let names = "std os require process fetch print console scriptArgs performance setTimeout SharedArrayBuffer Atomics \
                 WebAssembly send receive";
    let body = format!("say('{names}'.split(' ').filter((name) => name in globalThis));");
    assert_eq!(said(&body, &[]), [""]);
}

#[test]
fn the_bridge_is_out_of_reach() {
    let body = "
        say(Object.keys(import.meta));
        say(Object.keys(await import('keyfall')));
        try { (0, eval)('import.meta'); } catch (error) { say(error.name); }
        (Error as any).prepareStackTrace = (_: any, sites: any[]) => sites.map((site) => site.getFunction());
        hear(new Function('say', `return function sloppy() {
            say(typeof new Error().stack);
            try { say(typeof sloppy.caller === 'function'); } catch { say(false); }
        }`)(say));";
    assert_eq!(said(body, &["go"]), ["", "hear,say", "SyntaxError", "string", "false"]);
}

#[test]
fn scripts_share_nothing() {
    let body = "say((Object.prototype as any).left); (Object.prototype as any).left = 'over';";
    assert_eq!([said(body, &[]), said(body, &[])], [["undefined"], ["undefined"]]);
}
