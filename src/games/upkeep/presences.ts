import { recordKind } from '../../store/store.ts';

/** The Discord application that was last seen in a server, and when it was found to have left. */
export interface Presence {
  application: string;
  left?: number;
}

export const presences = recordKind<Presence>({ name: 'presence', migrations: [] });
