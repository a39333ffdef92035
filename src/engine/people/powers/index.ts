// Who may do what. Each power refuses, or returns the consent that it needs, which is none for a plain yes.
// docs/help/umpiring.md shows the same rules as a table.
export * from './asker.ts';
export * from './campaigns.ts';
export * from './ending.ts';
export * from './record.ts';
export * from './seats.ts';
export * from './secrets.ts';
