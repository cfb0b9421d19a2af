// Elements are built from text nodes alone, so nothing in a skill can become markup.

import { visible } from '../src/wording';

type Child = Node | string | false | null | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) if (child) made.append(typeof child === 'string' ? visible(child) : child);
  return made;
}

/** A message keeps its `code spans`. */
export function prose(message: string): HTMLElement {
  return element(
    'span',
    '',
    ...message.split(/`([^`]+)`/).map((piece, at) => (at % 2 ? element('code', '', piece) : piece)),
  );
}

/** Its id lets the focus return to it after a redraw. */
export function link(id: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  return Object.assign(element('button', 'link', ...children), { id, onclick: onClick });
}
