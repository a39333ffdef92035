export type Child = Node | string | false | null | undefined;

/** Strings become text nodes, so nothing that a user wrote is ever read as HTML. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export function part<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function button(properties: Partial<HTMLButtonElement>, ...children: Child[]): HTMLButtonElement {
  return make('button', { type: 'button', ...properties }, ...children);
}

const AVATAR_COLOURS = ['#5865f2', '#2f8f5b', '#c2571a', '#a347ba', '#1f8aa5', '#c23b5e'];

/** Users get their colours in the order in which they came to the table. */
export function avatar(name: string, position: number): string {
  const colour = AVATAR_COLOURS.at(position % AVATAR_COLOURS.length);
  const initial = name.toUpperCase().codePointAt(0);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40"><circle cx="20" cy="20" r="20" fill="${colour}"/><text x="20" y="28" text-anchor="middle" font-family="sans-serif" font-size="22" font-weight="bold" fill="#fff">&#${initial};</text></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
