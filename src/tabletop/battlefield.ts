import { z } from 'zod';
import { nameSchema } from '../engine/contract/scenario.ts';
import type { Area } from '../geometry/areas.ts';
import type { Point } from '../geometry/points.ts';
import { type Box, boxAround } from '../report/scene.ts';
import { quoted } from '../report/text.ts';
import { columnsOf, type Extent, extentText, onTable, readCorners, readHeading, readPoint, rowsOf } from './grid.ts';

export const EDGES = ['north', 'east', 'south', 'west'] as const;
export type Edge = (typeof EDGES)[number];

const flagsSchema = z.object({
  blocksSight: z.boolean(),
  cover: z.enum(['none', 'soft', 'hard', 'fortified']),
  rough: z.boolean().describe('Ground units move at half speed'),
  obstacle: z.boolean().describe('Crossing it disorders troops, in rules that have disorder'),
  impassable: z.boolean(),
  hidesFromAir: z.boolean().describe('Aircraft cannot see what is inside it'),
});
type Flags = z.infer<typeof flagsSchema>;

const OPEN_GROUND: Flags = {
  blocksSight: false,
  cover: 'none',
  rough: false,
  obstacle: false,
  impassable: false,
  hidesFromAir: false,
};

/** What each kind of terrain does unless the scenario says otherwise. */
const KINDS = {
  wood: { blocksSight: true, cover: 'soft', rough: true, hidesFromAir: true },
  town: { blocksSight: true, cover: 'hard', rough: true, hidesFromAir: true },
  ruins: { blocksSight: true, cover: 'hard', rough: true },
  hill: { blocksSight: true },
  field: {},
  marsh: { rough: true },
  craters: { cover: 'soft', rough: true },
  water: { impassable: true },
  stream: { rough: true, obstacle: true },
  road: {},
  runway: {},
  trench: { cover: 'fortified' },
  wall: { cover: 'hard', obstacle: true },
  hedge: { cover: 'soft', obstacle: true },
  fence: { obstacle: true },
} satisfies Record<string, Partial<Flags>>;
export type TerrainKind = keyof typeof KINDS;

export type Terrain = Area & Flags & { kind: TerrainKind; name?: string };

/** Anything that an order can name. */
export interface Landmark extends Point {
  name: string;
}

interface Place {
  name: string;
  at: Point;
  objective: boolean;
}

export interface Battlefield extends Extent {
  terrain: Terrain[];
  places: Place[];
  /** An upload in place of the scenario's, and where it lies. */
  picture?: { key: string; box: Box };
  /** What the key says of the scale, if not the size of a square. */
  scale?: string;
  /** The grid's lines are not drawn. */
  unruled?: boolean;
}

const LONGEST_SIDE = 1000;
const MOST_SQUARES = 100;
const USUAL_WIDTH = { in: 1, cm: 2.5 };
const USUAL_GRID = { in: 6, cm: 15 };

const length = z.number().min(0.1).max(LONGEST_SIDE);
const coordinate = z
  .number()
  .min(-LONGEST_SIDE)
  .max(2 * LONGEST_SIDE);

export const positionSchema = z
  .union([z.string().max(40), z.strictObject({ x: coordinate, y: coordinate })], {
    error: 'Give a square such as C4, or a point such as "18,24.5"',
  })
  .describe('A square (C4), a quarter of one (C4 ne), or x,y from the north-west corner');
export type Position = z.infer<typeof positionSchema>;

export const headingSchema = z
  .union([z.number(), z.string().max(20)])
  .transform((typed, context) => {
    const heading = readHeading(String(typed));
    if (heading === undefined) context.addIssue('Give degrees from 0 to 360, or a direction such as north-east');
    return heading ?? z.NEVER;
  })
  .describe('Degrees clockwise from north, or a direction such as north-east');

const terrainSchema = z.strictObject({
  kind: z.enum(Object.keys(KINDS) as TerrainKind[]),
  name: nameSchema.optional(),
  at: positionSchema.optional().describe('With radius: a circle'),
  radius: length.optional(),
  from: positionSchema.optional().describe('With to: a rectangle, which takes in both squares'),
  to: positionSchema.optional(),
  outline: z.array(positionSchema).min(3).max(60).optional().describe('The corners of a shape'),
  line: z.array(positionSchema).min(2).max(60).optional().describe('A road, river, trench or wall'),
  width: length.optional().describe('Of a line: 1 inch or 2.5 cm unless given'),
  ...flagsSchema.partial().shape,
});

type Complain = (message: string, ...path: (string | number)[]) => void;

/** The point that a scenario means, after complaining if it is unreadable or off the table. */
export function locate(table: Extent, position: Position, complain: (message: string) => void): Point {
  const point = typeof position === 'string' ? readPoint(table, position) : position;
  if (point && onTable(table, point)) return point;
  const typed = typeof position === 'string' ? position : `${position.x},${position.y}`;
  complain(`${quoted(typed)} is not on the table: ${extentText(table)}`);
  return { x: 0, y: 0 };
}

function terrainOf(table: Extent, typed: z.infer<typeof terrainSchema>, complain: Complain): Terrain {
  const { at, radius, from, to, outline, line, width, ...rest } = typed;
  const point = (position: Position, ...path: (string | number)[]): Point =>
    locate(table, position, (message) => complain(message, ...path));
  const corners = (position: Position, field: string): Point[] => [
    point(position, field),
    ...((typeof position === 'string' && readCorners(table, position)) || []),
  ];
  const shaped = (area: Area): Terrain => ({ ...OPEN_GROUND, ...KINDS[rest.kind], ...rest, ...area });
  const given = [at, radius, from, to, outline, line, width].filter((field) => field !== undefined).length;

  if (given === 2 && at && radius) return shaped({ at: point(at, 'at'), radius });
  if (line && given === (width ? 2 : 1))
    return shaped({ line: line.map((each, i) => point(each, 'line', i)), width: width ?? USUAL_WIDTH[table.unit] });
  if (given === 1 && outline) return shaped({ outline: outline.map((each, i) => point(each, 'outline', i)) });
  if (given === 2 && from && to) {
    const box = boxAround([...corners(from, 'from'), ...corners(to, 'to')]);
    const [x, y] = [box.x + box.width, box.y + box.height];
    return shaped({
      outline: [
        { x: box.x, y: box.y },
        { x, y: box.y },
        { x, y },
        { x: box.x, y },
      ],
    });
  }
  complain('Give one shape: at and radius, from and to, line, or outline');
  return z.NEVER;
}

/** A table as a scenario file gives it. What it reads is itself a valid table, with every default filled in. */
export const battlefieldSchema = z
  .strictObject({
    width: z.number().min(6).max(LONGEST_SIDE).describe('West to east'),
    depth: z.number().min(6).max(LONGEST_SIDE).describe('North to south'),
    unit: z.enum(['in', 'cm']).default('in'),
    grid: length.optional().describe('The side of a grid square: 6 inches or 15 cm unless given'),
    terrain: z.array(terrainSchema).max(150).default([]),
    places: z
      .array(z.strictObject({ name: nameSchema, at: positionSchema, objective: z.boolean().default(false) }))
      .max(60)
      .default([]),
  })
  .transform(({ terrain, places, grid, ...size }, context): Battlefield => {
    const complain: Complain = (message, ...path) => context.addIssue({ code: 'custom', message, path });
    const extent = { ...size, grid: grid ?? USUAL_GRID[size.unit] };
    if (Math.max(columnsOf(extent), rowsOf(extent)) > MOST_SQUARES) {
      complain(`A table can be at most ${MOST_SQUARES} squares each way. Make the grid larger`, 'grid');
    }
    return {
      ...extent,
      terrain: terrain.map((each, index) =>
        terrainOf(extent, each, (message, ...path) => complain(message, 'terrain', index, ...path)),
      ),
      places: places.map((place, index) => ({
        ...place,
        at: locate(extent, place.at, (message) => complain(message, 'places', index, 'at')),
      })),
    };
  });
