export type Shape = { kind: 'circle'; x: number; y: number; radius: number; fill?: string };

/** A picture as plain data. */
export interface Scene {
  /** What the picture shows, for a reader who cannot see it. */
  alt: string;
  shapes: Shape[];
}
