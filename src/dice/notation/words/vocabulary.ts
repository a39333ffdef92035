import { DASHES, DIE, pattern } from '../reader.ts';

/** The end of a word. Latin letters are enough here, and the class of all letters is slow to compile so often. */
export const END = "(?![a-zÀ-ÖØ-öø-ɏ'’])";
export const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`;
/** Tests whether a text is one of these words. */
export const whole = (source: string): RegExp => new RegExp(`^(?:${source})$`, 'i');

const NUMBER_WORDS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

const IN_WORDS = `(?:${TENS.join('|')})(?:[ -](?:${NUMBER_WORDS.slice(1, 10).join('|')}))?|${NUMBER_WORDS.toReversed().join('|')}`;
/** In digits or in words. */
export const NUMBER = `(?:\\d{1,9}(?!\\d|[.,]\\d\\d|\\.\\d)|${IN_WORDS})`;
/** A number that ends there, unlike those of `2d6` and `88mm`. */
export const AMOUNT = `${NUMBER}${END}`;
/** A die's face: `5`, `5s` or `fives`. */
export const FACE = `${NUMBER}(?:['’]?e?s)?${END}`;
export const DASH = `[${DASHES}]`;

/** The number that a text starts with. */
export function numberOf(text: string): number {
  if (/^\d/.test(text)) return Number.parseInt(text, 10);
  let value = 0;
  for (const word of text.toLowerCase().split(/[ -]/)) {
    const tens = TENS.findIndex((name) => word.startsWith(name));
    value += tens >= 0 ? 20 + 10 * tens : NUMBER_WORDS.findLastIndex((name) => word.startsWith(name));
  }
  return value;
}

/** The steps of an attack. A `ward` is a save that comes on top of another, and an `invulnerable` replaces one. */
const ROLE_WORDS = {
  invulnerable: `(?:invuln?(?:erable)?|inv)(?: saves?)?`,
  ward: `(?:wards?|fnp|feel no pain|shrug(?:s|ging)?|regen(?:eration)?)(?: saves?)?`,
  save: `(?:(?:armou?r|cover|morale|infantry|defen[cs]e) )?${anyOf('saves? saving(?:_throws?)? saved sv')}|${anyOf(`armou?r jink
    defen[cs]e defend(?:s|ing)? dodges? dodging blocks? blocking parry parries cancel(?:s|l?ed|l?ing)?`)}`,
  hit: anyOf('hits? hitting bs ws melee me quality q succeed(?:s|ing)? success(?:es)?'),
  wound: anyOf('wounds? wounding w(?!/) damages? damaging dmg de'),
  kill: anyOf(
    'in_the_way kills? killing firepower(?:_tests?)? fp pens? penetrat(?:es?|ing) confirm(?:s|ing)? destroy(?:s|ing)?',
  ),
};
export type Role = keyof typeof ROLE_WORDS;
export const ROLE = `(?:${Object.values(ROLE_WORDS).join('|')})${END}`;

const ROLES = Object.entries(ROLE_WORDS).map(([role, words]) => [role as Role, whole(words)] as const);
export const roleOf = (words = ''): Role | undefined => ROLES.find(([, names]) => names.test(words))?.[0];
export const isSave = (role: Role | undefined): boolean =>
  role === 'save' || role === 'ward' || role === 'invulnerable';

/** Tests that are passed by rolling under in some games, and over in others. */
export const EITHER_WAY = anyOf(`ld leadership morale command(?:_rating|_value)? staff_rating orders?_test bravery
  discipline break_test panic wip ph`);
/** Tests that are made on the total of two dice. */
export const OF_A_TOTAL = `(?:${EITHER_WAY}|${anyOf(`charge cast(?:ing)? spell psychic manifest nerve rally(?:ing)? test check
  battle-?_?shock shutdown activat\\w+ orders? courage willpower piloting psr gunnery consciousness tn dc av def cv morale_check n?mc \\dmc ptc paatc leadership cool fear terror rout reaction skill to_hit_number`)})`;
export const DISTANCE = `(?:${anyOf('inch(?:es)? cm hexes yards yds paces met(?:re|er)s feet ft miles nm km')}|["”″])`;
/** After these, a number describes a weapon or picks a column, and has nothing to do with the dice. */
export const UNITS = anyOf('mm cals? knots kts tons? pdrs? pounders? lbs? (?:fire\\s)?points? pts? fp col(?:umn)?');
/** Before a number, these say which one is meant. */
export const DESIGNATIONS =
  anyOf(`turn round phase level lvl unit squad platoon section team hex mk mark no\\.? company coy
  battalion battery brigade regiment division corps troop squadron wave group lance turret hill objective zone sector
  player day game type class panzer stug pak`);
/** What a unit has suffered. A number of these may be a modifier. */
export const BURDENS = anyOf('pins? casualties losses shock markers? stress fatigues? disorders? kills');
/** What is thrown one die for each. */
export const THROWN = anyOf('shots attacks swings strikes tries attempts hits wounds saves rolls');
export const MISSES = anyOf('miss(?:es|ed)? fail(?:s|ures?|ed)?');
/** The step that something is for, unless the word goes on to give that step's target. */
const forStep = (name: string): string =>
  `(?:(?:to|on|for)(?: the)? |to-)?(?<${name}>${ROLE})(?: rolls?)?(?! (?:on |need\\w* )(?:an? )?${FACE})`;
/** The step or steps that a modifier or a re-roll is for. */
export const NAMING = `(?: (?=(?:to|on|for) |to-|\\w+(?: rolls?)?(?:$|,| (?!\\d)))${forStep('role')}(?: (?:and|&) ${forStep('also')}(?! \\d))?)?`;

export const DICE_NEXT = pattern(` ?(?:of )?\\d*${DIE}`);
