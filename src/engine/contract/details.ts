/** Something that a club's file says of a card or unit, which no rule reads: `Cost 2`. */
export interface Detail {
  label: string;
  value: string;
}

export const LONGEST_DETAILS = 1000;

/** To follow a card's or unit's line. */
export const detailsText = (details: readonly Detail[] = []): string =>
  details.map(({ label, value }) => ` · ${label}: ${value}`).join('');
