import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect, type Page } from '@playwright/test';
import { builtVsix, CodeServer, install, REPOSITORY, write } from './codeServer';
import { Workbench } from './workbench';

interface Launch {
  settings?: object;
  env?: NodeJS.ProcessEnv;
  isTrusted?: boolean;
}

/** A temporary home, a workspace in it, and the VS Code that opens it. */
export class Desk {
  readonly workspace: string;
  readonly extensions: string;
  readonly server: CodeServer;

  constructor(
    readonly home: string,
    private readonly page: Page,
  ) {
    this.workspace = join(home, 'my skills');
    this.extensions = join(home, 'extensions');
    this.server = new CodeServer(home, this.extensions);
    mkdirSync(this.workspace);
  }

  path(path: string): string {
    return join(this.workspace, path);
  }

  read(path: string): string {
    return readFileSync(this.path(path), 'utf8');
  }

  write(files: Record<string, string>): void {
    for (const [path, text] of Object.entries(files)) write(this.path(path), text);
  }

  copyExample(example: string, to: string): void {
    cpSync(join(REPOSITORY, 'examples', example), this.path(to), { recursive: true });
  }

  async launch(file: string, { settings = {}, env, isTrusted = true }: Launch = {}): Promise<Workbench> {
    this.server.configure(settings);
    const host = await this.server.start(isTrusted, env);
    const payload = JSON.stringify([['openFile', `vscode-remote://${host}${encodeURI(this.path(file))}`]]);
    await this.page.goto(
      `http://${host}/?folder=${encodeURIComponent(this.workspace)}&payload=${encodeURIComponent(payload)}`,
    );
    const workbench = new Workbench(this.page);
    await expect(workbench.editor).toBeVisible({ timeout: 120_000 });
    return workbench;
  }
}

const temporary = () => realpathSync(mkdtempSync(join(tmpdir(), 'skillgauge-vscode-')));
const remove = (folder: string) => rmSync(folder, { recursive: true, force: true, maxRetries: 10 });

export const test = base.extend<{ desk: Desk }, { installed: string }>({
  installed: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const home = temporary();
      install(home, join(home, 'extensions'), builtVsix());
      await use(join(home, 'extensions'));
      remove(home);
    },
    { scope: 'worker' },
  ],
  desk: async ({ page, installed }, use, info) => {
    const desk = new Desk(temporary(), page);
    cpSync(installed, desk.extensions, { recursive: true });
    await use(desk);
    await desk.server.stop();
    if (info.status !== info.expectedStatus)
      cpSync(join(desk.home, 'data/logs'), info.outputPath('logs'), { recursive: true });
    remove(desk.home);
  },
});
