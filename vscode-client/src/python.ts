// Finding an interpreter that can run the server.

import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { promisify } from 'node:util';

export type Command = [string, ...string[]];

const OLDEST_MINOR = 11;
const PROBE = 'import json, sys; print(json.dumps([sys.executable] + list(sys.version_info[:2])))';

export function usualCommands(platform: NodeJS.Platform): Command[] {
  if (platform === 'win32') return [['py', '-3'], ['python'], ['python3']];
  const names = ['python3', 'python', ...[15, 14, 13, 12, 11].map((minor) => `python3.${minor}`)];
  // Homebrew's and python.org's come first: Apple's python3 is too old, or opens an installer.
  const before = platform === 'darwin' ? ['/opt/homebrew/bin/python3', '/usr/local/bin/python3'] : [];
  return [...before, ...names].map((name) => [name]);
}

export function settingCommand(setting: string): Command {
  return [setting.replace(/^~(?=[/\\])/, homedir)];
}

/**
 * The executable behind a command, or why it will not do.
 * `cwd` must not be the workspace: Windows looks for programs there, and pyenv for `.python-version`.
 */
export async function probe([program, ...args]: Command, cwd: string): Promise<{ path: string } | { fault: string }> {
  try {
    const options = { cwd, timeout: 30_000, windowsHide: true };
    const { stdout } = await promisify(execFile)(program, [...args, '-E', '-S', '-c', PROBE], options);
    const [path, major, minor] = JSON.parse(stdout.trim().split('\n').at(-1) ?? '') as [string, number, number];
    return major === 3 && minor >= OLDEST_MINOR ? { path } : { fault: `is Python ${major}.${minor}` };
  } catch (error) {
    return { fault: (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'was not found' : 'does not run as Python' };
  }
}
