import type { Evidence } from '../src/protocol';
import { element, link, prose } from './dom';

export interface Context {
  open: (file: string, line: number) => void;
  unfolded: Map<string, boolean>;
}

export function section(title: string, ...children: HTMLElement[]): HTMLElement {
  return element('section', '', element('h2', '', title), ...children);
}

export function goTo(id: string): void {
  const target = document.getElementById(id);
  const details = target?.closest('details');
  if (details && !details.open) target?.click();
  target?.scrollIntoView({ block: 'start' });
  target?.focus();
}

export function evidenceView({ text, file, line }: Evidence, id: string, { open }: Context): HTMLElement {
  if (line === null) return element('li', '', prose(text));
  const button = link(id, () => open(file, line), element('span', 'place', `${file}:${line}`), ' ', prose(text));
  button.classList.add('evidence');
  return element('li', '', button);
}
