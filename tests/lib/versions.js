// The versions of the game that the client libraries know. What differs between them is in `dialects/`.

import { test } from 'node:test';

import protocol from 'minecraft-protocol';

import { ModernDialect } from './dialects/modern.js';
import { OldDialect } from './dialects/old.js';

export const OLD = '1.20.1';
export const MODERN = ['1.21.11', '26.1'];
export const VERSIONS = [OLD, ...MODERN];

/** One for each connection, since a modern client learns most of its numbers from the server. */
export function dialectOf(version) {
  return MODERN.includes(version) ? new ModernDialect(version) : new OldDialect(OLD);
}

/** As `test`, with a subtest `story(t, version)` for each version. They mostly wait for ticks, so they run at once. */
export function onEachVersion(name, story, versions = VERSIONS) {
  return test(name, { concurrency: true }, async (t) => {
    versions.forEach(warmUp);
    await Promise.all(versions.map((version) => t.test(`on ${version}`, (subtest) => story(subtest, version))));
  });
}

/** The library compiles a protocol at its first use, and the clients of other versions would stand still meanwhile. */
function warmUp(version) {
  protocol.createSerializer({ state: 'play', isServer: false, version });
  protocol.createDeserializer({ state: 'play', isServer: false, version });
}
