// Real VS Code, as code-server, with a profile of its own.

import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect } from '@playwright/test';

export const REPOSITORY = resolve(__dirname, '../../..');
const PREFIX = process.env.CODE_SERVER ?? '';
// Its wrapper script would run the first node on PATH, which may be too old.
const NODE = join(PREFIX, 'bin/node');
const ENTRY = join(PREFIX, 'share/code-server/out/node/entry.js');

const QUIET = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'chat.disableAIFeatures': true,
  'remote.autoForwardPorts': false,
  'git.enabled': false,
  'files.autoSave': 'off',
  'editor.minimap.enabled': false,
};

export function write(path: string, text: string, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode });
}

function invocation(home: string, extensions: string, env: NodeJS.ProcessEnv = {}) {
  write(join(home, 'config.yaml'), 'auth: none\n');
  const args = [
    ENTRY,
    '--config',
    join(home, 'config.yaml'),
    '--user-data-dir',
    join(home, 'data'),
    '--extensions-dir',
    extensions,
  ];
  const folders = Object.fromEntries(
    ['DATA', 'STATE', 'CACHE', 'CONFIG'].map((kind) => [`XDG_${kind}_HOME`, join(home, kind)]),
  );
  // Nothing else is inherited: a model or a key in the environment must not reach the tests.
  const { PATH, HOME, LD_LIBRARY_PATH } = process.env;
  return { args, env: { PATH, HOME, LD_LIBRARY_PATH, LANG: 'C.UTF-8', EXTENSIONS_GALLERY: '{}', ...folders, ...env } };
}

export function install(home: string, extensions: string, vsix: string): void {
  const { args, env } = invocation(home, extensions);
  execFileSync(NODE, [...args, '--install-extension', vsix], { env, stdio: 'pipe' });
}

export function builtVsix(): string {
  const name = readdirSync(join(REPOSITORY, 'dist')).find((each) => each.endsWith('.vsix'));
  if (!name) throw new Error('Run `make vsix` first.');
  return join(REPOSITORY, 'dist', name);
}

function fromProc(id: number | string, name: string): string {
  try {
    return readFileSync(`/proc/${id}/${name}`, 'utf8');
  } catch {
    return ''; // it has ended
  }
}

export class CodeServer {
  private child: ChildProcess | undefined;

  constructor(
    private readonly home: string,
    private readonly extensions: string,
  ) {}

  /** The user's settings. A remote window reads those of machine scope from a file of their own. */
  configure(settings: object): void {
    write(join(this.home, 'data/User/settings.json'), JSON.stringify({ ...QUIET, ...settings }));
    const ours = Object.entries(settings).filter(([key]) => key.startsWith('skillgauge.'));
    write(join(this.home, 'data/Machine/settings.json'), JSON.stringify(Object.fromEntries(ours)));
  }

  /** Returns its host and port. */
  async start(isTrusted: boolean, extraEnv?: NodeJS.ProcessEnv): Promise<string> {
    const { args, env } = invocation(this.home, this.extensions, extraEnv);
    args.push('--bind-addr', '127.0.0.1:0', '--disable-telemetry', '--disable-update-check', '--disable-proxy');
    args.push('--disable-getting-started-override', ...(isTrusted ? ['--disable-workspace-trust'] : []));
    const child = (this.child = spawn(NODE, args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] }));
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (data: Buffer) => (output += data.toString()));
    const listening = /listening on http:\/\/(127\.0\.0\.1:\d+)/;
    await expect.poll(() => output).toMatch(listening);
    return listening.exec(output)?.[1] ?? '';
  }

  /** The language servers that this code-server has started. */
  languageServers(): number[] {
    const group = (id: string) => Number(fromProc(id, 'stat').split(') ').at(-1)?.split(' ')[2]);
    return readdirSync('/proc')
      .filter(
        (id) =>
          /^\d+$/.test(id) && group(id) === this.child?.pid && fromProc(id, 'cmdline').includes('skillgauge\0serve'),
      )
      .map(Number);
  }

  async stop(): Promise<void> {
    if (!this.child?.pid || this.child.exitCode !== null) return;
    process.kill(-this.child.pid, 'SIGKILL');
    await once(this.child, 'exit');
  }
}
