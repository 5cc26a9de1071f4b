// Stands in for the session server, towards both the game and Keyfall.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

import { HOST } from './client.js';

export class Sessions {
  url;
  /** When set, it is given each of Keyfall's questions as a response to spoil. */
  outage = null;
  #profiles = new Map();
  #announced = new Map();

  static async start(t) {
    const sessions = new Sessions();
    const http = createServer((request, response) => sessions.#answer(request, response));
    await once(http.listen(0, HOST), 'listening');
    t.after(() => http.close().closeAllConnections());
    sessions.url = `http://${HOST}:${http.address().port}`;
    return sessions;
  }

  /** The keys of `config/server.yml` that point online mode here. */
  get settings() {
    return { auth: 'online', 'session-server': this.url };
  }

  /** Client options for someone who owns `profile`, which is `{ id, name, properties }`. */
  signIn(profile) {
    this.#profiles.set(profile.id, profile);
    return {
      sessionServer: this.url,
      auth(wire, options) {
        Object.assign(wire, { username: options.username, session: { selectedProfile: profile } });
        Object.assign(options, { haveCredentials: true, accessToken: 'made-up' });
        options.connect(wire);
      },
    };
  }

  async #answer(request, response) {
    const { pathname, searchParams } = new URL(request.url, this.url);
    if (pathname === '/session/minecraft/join') {
      const { serverId, selectedProfile } = await json(request);
      this.#announced.set(serverId, this.#profiles.get(selectedProfile));
      return response.writeHead(204).end();
    }
    if (pathname !== '/session/minecraft/hasJoined') return response.writeHead(404).end();
    if (this.outage) return this.outage(response);
    const profile = this.#announced.get(searchParams.get('serverId'));
    if (profile?.name !== searchParams.get('username')) return response.writeHead(204).end();
    return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(profile));
  }
}
