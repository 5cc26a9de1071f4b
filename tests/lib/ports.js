// The ports that programs use, through clients that others wrote.

import { execFile } from 'node:child_process';
import { get } from 'node:http';
import { connect } from 'node:net';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

import { Rcon } from 'rcon-client';

import { HOST } from './client.js';
import { PATIENCE_MS } from './wait.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Settings that open a port wherever there is room. */
export const OPEN = { enabled: true, bind: `${HOST}:0` };

/** The port of `RCON`, `Votifier` or `Metrics`. */
export async function portOf(server, name) {
  return Number((await server.logged(new RegExp(`${name} (?:is|are) on \\S*127\\.0\\.0\\.1:(\\d+)`)))[1]);
}

/** Resolves with the `status` and `text` of `/metrics` or `/healthz`. */
export async function page(server, path) {
  const port = await portOf(server, 'Metrics');
  const response = await new Promise((resolve, reject) => get({ host: HOST, port, path }, resolve).on('error', reject));
  return { status: response.statusCode, text: (await response.toArray()).join('') };
}

export async function rcon(t, server, password) {
  const client = new Rcon({ host: HOST, port: await portOf(server, 'RCON'), password, timeout: PATIENCE_MS });
  client.on('error', () => {});
  t.after(() => client.socket?.destroy());
  return client.connect();
}

/** Resolves with the answer of v2, and rejects if that is an error. v1 has no answer. */
export async function vote(server, player, { protocol = 'v2', site = 'site', secret } = {}) {
  secret ??= server.read(`config/votifier/${protocol === 'v1' ? 'rsa/public.key' : 'token.txt'}`).trim();
  const words = [here('vote.py'), protocol, `${await portOf(server, 'Votifier')}`, secret, site, player];
  const { stdout } = await promisify(execFile)(here('../.venv/bin/python'), words);
  return stdout && JSON.parse(stdout);
}

/** Writes bytes to a port, and resolves once the connection has closed. */
export function sendRaw(port, bytes) {
  return new Promise((resolve) => {
    const socket = connect(port, HOST, () => socket.end(bytes));
    socket.on('error', () => {}).on('close', resolve).resume();
  });
}
