// The HTTP API, as another program would call it.

import assert from 'node:assert/strict';
import { Agent, request } from 'node:http';

import { HOST } from './client.js';
import { OPEN, portOf } from './ports.js';
import { Server } from './server.js';

/** Few enough connections that no test meets their limit by accident. */
const agent = new Agent({ keepAlive: true, maxSockets: 32, timeout: 2000 });

export class Api {
  constructor(port, token) {
    this.port = port;
    this.token = token;
  }

  /** Starts a server with the API open. Resolves with the `server`, and an `api` whose token `test` is an admin's. */
  static async start(t, { settings, files } = {}) {
    const server = await Server.start(t, { settings: { web: OPEN, ...settings }, files });
    return { server, api: await Api.of(server, await createToken(server, 'test', 'admin')) };
  }

  static async of(server, token) {
    return new Api(await portOf(server, 'The API'), token);
  }

  /** The same API with another token, or with none. */
  as(token) {
    return new Api(this.port, token);
  }

  get(path) {
    return this.send('GET', path);
  }

  post(path, body) {
    return this.send('POST', path, JSON.stringify(body));
  }

  /** Resolves with `{ status, headers, text, body }`. `path` follows `/api/v1`. */
  async send(method, path, payload, extraHeaders = {}) {
    const headers = {
      ...(this.token && { authorization: `Bearer ${this.token}` }),
      ...(payload && { 'content-type': 'application/json' }),
      ...extraHeaders,
    };
    const options = { host: HOST, port: this.port, path: `/api/v1${path}`, method, headers, agent };
    const response = await new Promise((resolve, reject) => request(options, resolve).on('error', reject).end(payload));
    const text = Buffer.concat(await response.toArray()).toString();
    return { status: response.statusCode, headers: response.headers, text, body: text && JSON.parse(text) };
  }
}

/** Resolves with a new token, which has to be all that the command printed. */
export async function createToken(server, name, ...scopes) {
  const flags = scopes.flatMap((scope) => ['--scope', scope]);
  const { code, stdout, stderr } = await server.cli('token', 'create', name, ...flags);
  assert.equal(code, 0, stderr);
  assert.match(stdout, /^keyfall_[0-9a-f]{64}$/);
  return stdout;
}

export function assertRefused({ status, body, text }, expectedStatus, error, message = /./) {
  assert.deepEqual([status, body.error], [expectedStatus, error], text);
  assert.match(body.message, message);
}
