const LEAST_VISIBILITY = 20;

/** Where a stand is, as a pilot sees it. */
export const GROUNDS = ['open', 'route', 'open-topped', 'works', 'edge', 'hidden'] as const;
export type Ground = (typeof GROUNDS)[number];

export const GROUND_NAMES: Record<Ground, string> = {
  open: 'in the open',
  route: 'on a road, trail or river through woods',
  'open-topped': 'in open-topped blocking terrain',
  works: 'in fortifications in the open',
  edge: 'on the edge of cover',
  hidden: 'under cover',
};

/** Why aircraft cannot attack a stand, if they cannot. `spotted` means by a friendly air controller. */
export function whyIneligible(ground: Ground, spotted: boolean): string | undefined {
  if (ground === 'hidden') return 'it is under cover';
  if (ground === 'edge' && !spotted) return 'it is on the edge of cover, and no air controller has spotted it';
  return undefined;
}

export function whyGrounded(visibility: number): string | undefined {
  if (visibility >= LEAST_VISIBILITY) return undefined;
  return `visibility is ${visibility}″, and air attacks need at least ${LEAST_VISIBILITY}″`;
}
