import type { FormField } from '../server/component-shapes.ts';
import type { MessageBody } from '../server/message-shapes.ts';

export interface Completion {
  label: string;
  description: string;
  /** The whole line, once this has been chosen. */
  line: string;
  /** The name of the option, if its value is a file. */
  upload?: string;
}

export interface Completions {
  heading: string;
  items: Completion[];
}

export interface PageFile {
  name: string;
  url: string;
  size: number;
  isPicture: boolean;
  description?: string | null;
}

export interface PageMessage {
  id: string;
  where: 'channel' | 'private' | 'dm';
  channel: string;
  cause?: { user: string; command?: string };
  body: MessageBody;
  files: PageFile[];
  pingsMe: boolean;
  edited: boolean;
  loading: boolean;
  time: number;
}

export type Names = Record<'users' | 'channels', { id: string; name: string }[]>;

export interface Start {
  /** Its channels are called this, with a number. */
  name: string;
  title: string;
  summary: string;
  /** What to try once it has run. */
  hint: string;
}

/** What the server pushes to one user's page. */
export interface Update {
  names: Names;
  messages: PageMessage[];
  removed?: string;
}

interface Typed {
  channel: string;
  line: string;
}

/** What a page can ask, always for one user. Files go with it under their option's or field's name. */
export interface Questions {
  starts: [asked: object, answer: Start[]];
  start: [asked: { name: string }, answer: { user: string; channel: string }];
  complete: [asked: Typed, answer: Completions];
  run: [asked: Typed, answer: Outcome];
  press: [asked: { message: string; customId: string; values?: string[] }, answer: Outcome];
  submit: [asked: { values: [string, string[]][] }, answer: Outcome];
  name: [asked: { kind: 'user' | 'channel'; name: string }, answer: Names];
}

export interface PageForm {
  title: string;
  /** Fields, and any text between them. */
  parts: (FormField | string)[];
}

export interface Outcome {
  form?: PageForm;
}
