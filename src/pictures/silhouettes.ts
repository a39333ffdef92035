import type { Silhouette } from '../report/scene.ts';

interface Outline {
  /** SVG path data in a square from −50 to 50, nose to the north. */
  path: string;
  /** Seen from the side, so a heading does not turn it. */
  upright?: boolean;
}

/** A symmetrical outline, from the x,y pairs down its right-hand side. */
function mirrored(half: string): string {
  const right = half.split(' ');
  const left = right.map((pair) => `-${pair}`).reverse();
  return `M${[...right, ...left].join('L')}Z`;
}

// Every part winds clockwise, so that parts which overlap fill as one.
const block = (x: number, y: number, width: number, height: number): string =>
  `M${x},${y}h${width}v${height}h${-width}Z`;
const hole = (x: number, y: number, width: number, height: number): string =>
  `M${x},${y}v${height}h${width}v${-height}Z`;
const oval = (x: number, y: number, across: number, down = across): string =>
  `M${x - across},${y}a${across},${down} 0 0 1 ${2 * across},0a${across},${down} 0 0 1 ${-2 * across},0Z`;
const pair = (x: number, part: (x: number) => string): string => part(x) + part(-x);

function star(spikes: number, inner: number): string {
  const corners = Array.from({ length: spikes * 2 }, (_, index) => {
    const radius = index % 2 ? inner : 50;
    const angle = (index * Math.PI) / spikes;
    return `${(radius * Math.sin(angle)).toFixed(1)},${(-radius * Math.cos(angle)).toFixed(1)}`;
  });
  return `M${corners.join('L')}Z`;
}

const top = (...parts: string[]): Outline => ({ path: parts.join('') });
const side = (...parts: string[]): Outline => ({ path: parts.join(''), upright: true });

export const OUTLINES: Record<Silhouette, Outline> = {
  bomber: top(
    mirrored('0,-38 3,-36 5,-28 5,-15 20,-14 47,-8 50,-5 48,-1 20,4 5,5 3,26 17,28 17,35 3,35 0,40'),
    pair(14, (x) => oval(x, -15, 3.4, 12)),
    pair(28, (x) => oval(x, -13, 3.1, 10)),
    pair(17, (x) => oval(x, 31, 2, 8)),
  ),
  'twin-fighter': top(
    mirrored('0,-40 4,-37 6,-28 6,-15 26,-14 47,-8 50,-4 47,0 24,5 5,8 3,28 19,32 20,37 3,39 0,43'),
    pair(17, (x) => oval(x, -16, 5, 19)),
  ),
  fighter: top(mirrored('0,-46 4,-41 7,-32 7,-22 32,-19 46,-15 50,-9 46,-4 30,1 7,6 3,31 17,35 18,42 3,43 0,47')),
  biplane: top(
    mirrored(
      '0,-42 7,-40 8,-30 47,-30 50,-26 50,-16 47,-12 8,-12 8,-8 42,-8 44,-4 42,2 7,2 3,27 17,31 19,41 2,41 0,46',
    ),
    oval(0, -43, 17, 2.2),
  ),
  jet: top(mirrored('0,-50 5,-36 8,-14 42,18 42,28 10,20 9,31 22,42 22,48 5,44 0,47')),
  transport: top(
    mirrored('0,-48 8,-44 13,-30 14,-8 48,6 48,18 14,18 11,32 28,37 28,46 0,46'),
    pair(28, (x) => oval(x, 6, 5.5, 19)),
  ),
  airship: top(oval(0, -3, 20, 47), mirrored('0,20 12,24 24,38 24,48 0,46'), block(-26, -10, 52, 8)),
  ship: side(
    'M-50,8H50L36,32H-42Z',
    block(-26, -10, 46, 18),
    block(-2, -36, 11, 26),
    block(-20, -26, 11, 16),
    block(20, -5, 22, 6),
  ),
  carrier: side('M-50,0H50V10H42L34,30H-38L-44,10H-50Z', block(6, -22, 20, 22), block(13, -38, 6, 16)),
  submarine: side(oval(0, 14, 50, 15), block(-10, -18, 24, 22), block(2, -36, 6, 18)),
  tank: top(
    pair(24, (x) => block(x - 7, -28, 14, 74)),
    block(-17, -20, 34, 60),
    'M-15,10a15,15 0 0 0 30,0a15,15 0 0 0 -30,0Z',
    oval(0, 10, 11),
    block(-4, -50, 8, 52),
  ),
  gun: top(
    mirrored('0,-50 5,-50 7,4 10,10 22,46 13,48 0,18'),
    block(-28, -5, 56, 9),
    pair(30, (x) => block(x - 6, -24, 12, 46)),
  ),
  flak: top(
    pair(9, (x) => block(x - 4, -50, 8, 56)),
    oval(0, 14, 22),
    'M-42,-12l7,-8L42,40l-7,8ZM35,-20l7,8L-35,48l-7,-8Z',
  ),
  lorry: top(mirrored('0,-48 15,-48 17,-34 23,-32 23,-16 0,-16'), block(-25, -10, 50, 58)),
  infantry: side(
    oval(-3, -35, 11),
    'M-20,-36L-3,-49L14,-36Z',
    'M-16,-22H10L27,-8L22,0L11,-7V12L17,50H4L-3,22L-10,50H-23L-17,12L-24,6V-14Z',
    'M24,-50L30,-50L29,30H21Z',
  ),
  cavalry: side(
    'M-34,-2H14L26,-24L29,-33L34,-24L50,-8L45,-2L35,-7L30,16L37,30L33,48H26L28,32L18,23H-16L-24,34L-20,48H-28L-35,33L-34,10L-44,28L-50,24L-43,4Z',
    oval(-3, -41, 8),
    'M-12,-31H6L18,-14L13,-9L6,-15V0H-13Z',
  ),
  leader: side(star(5, 21)),
  building: side('M0,-42L48,-2H36V42H-36V-2H-48Z', hole(-9, 12, 18, 30)),
  factory: side(
    'M-46,42V-2L-22,-18V-2L2,-18V-2H20L23,-48H37L40,-2H46V42Z',
    hole(-34, 12, 14, 13),
    hole(-8, 12, 14, 13),
  ),
  church: side('M-22,-50L-6,-14V2H32L44,16V44H-38V-14Z', hole(-28, 20, 12, 24)),
  hospital: side(mirrored('0,-44 15,-44 15,-15 44,-15 44,15 15,15 15,44 0,44')),
  railway: top(
    pair(17, (x) => block(x - 4, -48, 8, 96)),
    ...[-38, -15, 8, 31].map((y) => block(-32, y, 64, 7)),
  ),
  flag: side('M-30,-48H-21V-44L44,-22L-21,0V48H-30Z'),
  bomb: top(oval(0, -14, 17, 35), mirrored('0,10 7,14 18,34 18,49 0,42')),
  burst: side(star(9, 25)),
  fire: side(
    'M4,-50C8,-28 20,-24 22,-8C27,-12 29,-18 29,-24C52,10 38,48 0,48C-36,48 -48,16 -28,-14C-26,-6 -23,-2 -19,0C-24,-22 -12,-38 4,-50Z',
  ),
  smoke: side(oval(-24, 16, 24), oval(4, 22, 24), oval(28, 10, 21), oval(10, -16, 26), oval(-18, -12, 19)),
  unknown: side('M-30,-20A30,30 0 1 1 18,4Q9,10 9,20H-9Q-9,0 6,-10A12,12 0 1 0 -12,-20Z', oval(0, 38, 11)),
  wreck: side(mirrored('0,-14 28,-42 42,-28 14,0 42,28 28,42 0,14')),
};
