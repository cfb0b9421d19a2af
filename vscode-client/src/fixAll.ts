import * as vscode from 'vscode';
import * as lsp from 'vscode-languageclient/node';
import type { Server } from './server';

/** Asks our server alone: VS Code's own Fix All would run every extension's fixes. */
export async function fixAll(server: Server, file: vscode.Uri): Promise<void> {
  const document = await vscode.workspace.openTextDocument(file);
  const { version } = document;
  const params: lsp.CodeActionParams = {
    textDocument: { uri: file.toString() },
    range: lsp.Range.create(0, 0, 0, 0),
    context: { diagnostics: [], only: [lsp.CodeActionKind.SourceFixAll] },
  };
  const edit = (await server.request<lsp.CodeAction[] | null>(lsp.CodeActionRequest.method, params))?.[0]?.edit;
  if (document.version !== version) throw new Error('The file changed meanwhile, so nothing was fixed.');
  if (edit) await server.applyEdit(edit);
  else
    void vscode.window.showInformationMessage(
      'There is no safe fix to apply. Other fixes are offered at each problem.',
    );
}
