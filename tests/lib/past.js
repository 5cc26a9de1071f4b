// Weeks of trade, written straight into a server's SQLite file, since a test cannot move its clock.

import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';

const DAY_MS = 86_400_000;
const PLAYERS = 160;

const WRITE = `import json, sqlite3, sys
database, past = sqlite3.connect(sys.argv[1], timeout=30), json.load(sys.stdin)
database.executemany("INSERT INTO accounts (uuid, name, owned_name, created_at, last_login_at) VALUES (?, ?, ?, 0, 0)", past["accounts"])
database.executemany("INSERT INTO balances VALUES (?, 'key', ?, ?)", past["balances"])
database.executemany("""INSERT INTO ledger (at, server_id, request_id, actor, reason, kind, scope, reward, source, target, amount)
                        VALUES (?, 'hub', ?, ?, ?, ?, ?, ?, ?, ?, ?)""", past["entries"])
database.commit()`;

/** Runs statements behind the server's back. */
export function editDatabase(server, sql) {
  const script = 'import sqlite3, sys\nsqlite3.connect(sys.argv[1], timeout=30).executescript(sys.argv[2])';
  execFileSync('python3', ['-c', script, join(server.folder, 'data/keyfall.db'), sql]);
}

/** Players vote, buy and open for so many `days` up to now, more of them at weekends. The audit finds no fault in it. */
export async function inventPast(server, days) {
  let seed = 7;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const odds = {};
  for (const id of ['vote', 'emotes', 'armortrims']) {
    // The last figure of a line is the rate with pity.
    const lines = (await server.command(`odds ${id}`)).matchAll(/^(\S+) \(.+ ([\d.]+) %[^%\n]*$/gm);
    odds[id] = [...lines].map(([, reward, rate]) => [reward, Number(rate)]);
  }
  const draw = (id) => {
    let left = random() * 100;
    return (odds[id].find(([, rate]) => (left -= rate) < 0) ?? odds[id][0])[0];
  };

  const players = Array.from({ length: PLAYERS }, (_, n) => ({ uuid: randomUUID(), name: `Player${n}`, keys: {} }));
  const entries = [];
  const visit = ({ uuid, keys }, at) => {
    const get = (actor, reason, id, amount, { request = randomUUID(), reward = null } = {}) => {
      keys[id] = (keys[id] ?? 0) + amount;
      entries.push([at, request, actor, reason, 'key', id, reward, null, uuid, amount]);
    };
    if (random() < 0.8) get('server', 'vote', 'vote', 2);
    if (random() < 0.2) get('store', 'give', random() < 0.6 ? 'emotes' : 'armortrims', random() < 0.7 ? 5 : 15);
    if (random() < 0.15) get('console', 'give', 'emotes', 2);
    if (random() < 0.3) get('server', 'give', 'armortrims', 1);
    for (const id of Object.keys(keys)) {
      for (let left = Math.min(keys[id], 4); left > 0 && random() < 0.9; left--) {
        const [request, reward] = [randomUUID(), draw(id)];
        keys[id]--;
        entries.push([at, request, uuid, 'open', 'key', id, null, uuid, null, 1]);
        if (id !== 'vote' && random() < 0.2) get(uuid, 'duplicate', id, 1, { request, reward });
        else entries.push([at, request, uuid, 'win', 'note', id, reward, null, uuid, Number(reward === 'emote-key')]);
        if (reward === 'emote-key') get(uuid, 'prize', 'emotes', 1, { request });
      }
    }
  };
  for (let ago = days - 1; ago >= 0; ago--) {
    const at = Date.now() - ago * DAY_MS;
    const share = (0.45 - (0.25 * ago) / days) * ([0, 6].includes(new Date(at).getUTCDay()) ? 1.5 : 1);
    players.filter(() => random() < share).forEach((player) => visit(player, at));
  }

  const accounts = players.map(({ uuid, name }) => [uuid, name, name.toLowerCase()]);
  const balances = players.flatMap(({ uuid, keys }) => Object.entries(keys).map((held) => [uuid, ...held]));
  const input = JSON.stringify({ accounts, balances, entries });
  execFileSync('python3', ['-c', WRITE, join(server.folder, 'data/keyfall.db')], { input });
}
