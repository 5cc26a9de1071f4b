// A temporary PostgreSQL on 127.0.0.1, which asks for a password.

import assert from 'node:assert/strict';
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';

import { HOST } from './client.js';
import { Server } from './server.js';
import { until } from './wait.js';

export const PASSWORD = 'p@ss word/#1';
const DEBIAN = '/usr/lib/postgresql';

function findPrograms() {
  const { KEYFALL_POSTGRES_BIN: chosen, PATH = '' } = process.env;
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort().reverse() : [];
  const folders = chosen ? [chosen] : [...PATH.split(delimiter), ...versions.map((it) => join(DEBIAN, it, 'bin'))];
  const initdb = folders.map((folder) => join(folder, 'initdb')).find(existsSync);
  // It may be a link, with only some of the other programs beside it.
  return initdb && dirname(realpathSync(initdb));
}

const PROGRAMS = findPrograms();

/**
 * The `skip` option for the tests that `name` stands for. `KEYFALL_REQUIRE_POSTGRES` makes a skip a failure, and
 * `KEYFALL_SKIPPED` names a file to list it in.
 */
export function skipWithoutPostgres(name) {
  if (PROGRAMS) return false;
  assert.ok(!('KEYFALL_REQUIRE_POSTGRES' in process.env), "PostgreSQL's initdb was not found");
  const line = `skipped for lack of PostgreSQL: ${name}`;
  if (process.env.KEYFALL_SKIPPED) appendFileSync(process.env.KEYFALL_SKIPPED, `${line}\n`);
  return line;
}

/** PostgreSQL refuses to run as root. */
function unprivileged() {
  const id = (which) => Number(execFileSync('id', [which, 'nobody']));
  return process.getuid() === 0 ? { uid: id('-u'), gid: id('-g') } : {};
}

async function freePort() {
  const probe = createServer().listen(0, HOST);
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

export class Cluster {
  #folder = mkdtempSync(join(tmpdir(), 'keyfall-postgres-'));
  #options = { ...unprivileged(), cwd: '/', env: { PGDATA: join(this.#folder, 'data'), PGPASSWORD: PASSWORD } };
  #port;
  #child;
  #databases = 0;

  /** Follow it with `remove()`. */
  static async create() {
    const cluster = new Cluster();
    const { uid, gid } = cluster.#options;
    if (uid) chownSync(cluster.#folder, uid, gid);
    const passwordFile = join(cluster.#folder, 'password');
    writeFileSync(passwordFile, PASSWORD);
    const login = ['--username=keyfall', '--auth=scram-sha-256', `--pwfile=${passwordFile}`];
    await cluster.#run('initdb', ...login, '--encoding=UTF8', '--locale=C', '--no-sync');
    cluster.#port = await freePort();
    process.on('exit', () => cluster.#child?.kill('SIGQUIT'));
    await cluster.start();
    return cluster;
  }

  /** Does nothing while it runs. Only processes are killed here, never the machine, so it need not sync. */
  async start() {
    if (this.#child) return;
    const settings = [`listen_addresses=${HOST}`, `port=${this.#port}`, 'unix_socket_directories=', 'fsync=off'];
    const args = [...settings, 'dynamic_shared_memory_type=mmap'].flatMap((setting) => ['-c', setting]);
    const child = (this.#child = spawn(join(PROGRAMS, 'postgres'), args, this.#options));
    let log = '';
    child.stderr.on('data', (text) => (log += text));
    child.on('exit', () => (this.#child = undefined));
    await until('PostgreSQL to start', () => {
      assert.ok(this.#child, `PostgreSQL ended:\n${log}`);
      return log.includes('ready to accept connections');
    });
  }

  /** Ends every process of it on the spot, so that the next start has to recover from the log. */
  async kill() {
    this.#child?.kill('SIGQUIT');
    await until('PostgreSQL to end', () => !this.#child);
  }

  async remove() {
    await this.kill();
    rmSync(this.#folder, { recursive: true });
  }

  /** Resolves with the URL of a new database, which has no password in it. */
  async database() {
    const name = `test_${this.#databases++}`;
    await this.start();
    await this.query(this.#url('postgres'), `CREATE DATABASE ${name}`);
    return this.#url(name);
  }

  async query(url, sql) {
    return (await this.#run('psql', '--no-psqlrc', '--tuples-only', '--no-align', `--command=${sql}`, url)).stdout;
  }

  /** Prepares the hubs `east` and `west` on a new database. One has the password in a file, and one in a variable. */
  async hubs(t, { settings, files } = {}) {
    const url = await this.database();
    const prepare = (id, storage, own) =>
      Server.prepare(t, { settings: { ...settings, 'server-id': id, storage }, files: { ...files, ...own } });
    const [east, west] = await Promise.all([
      prepare('east', { url, 'password-file': 'db.secret' }, { 'db.secret': `\ufeff${PASSWORD}\r\n` }),
      prepare('west', { url }),
    ]);
    west.environment.KEYFALL_STORAGE_PASSWORD = PASSWORD;
    return { east, west, url };
  }

  /** As `hubs`, and starts both at the same moment. */
  async network(t, options) {
    const hubs = await this.hubs(t, options);
    await Promise.all([hubs.east.start(), hubs.west.start()]);
    return hubs;
  }

  #url(name) {
    return `postgres://keyfall@${HOST}:${this.#port}/${name}`;
  }

  #run(program, ...args) {
    return promisify(execFile)(join(PROGRAMS, program), args, this.#options);
  }
}
