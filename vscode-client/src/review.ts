import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { ScorePanel } from './scorePanel';
import type { Server } from './server';
import { offerSetting, serverSettings } from './settings';
import { skillFolderOf } from './skillFiles';
import { inert } from './wording';

export async function review(server: Server, panel: ScorePanel, file: vscode.Uri): Promise<void> {
  const title = `Reviewing ${basename(skillFolderOf(file) ?? '')}`;
  const { model } = serverSettings();
  if (!model.command && !model.endpoint) {
    void offerSetting(
      'warning',
      'A review needs a model: set a command or an endpoint in your user settings.',
      'model',
    );
    return;
  }
  const { message } = await server.longRequest<{ message: string }>('skillgauge/review', file, title);
  panel.show(file, { preserveFocus: true });
  void vscode.window.showInformationMessage(inert(message));
}
