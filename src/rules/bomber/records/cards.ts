import { type Card, detailsText, pick, plural, strong } from '../../toolkit.ts';
import type { BomberPlay } from '../kit.ts';
import type { Options } from '../options.ts';
import { abilityTest, ROLE_NAMES } from '../resolvers/crew.ts';
import type { Deal, Weather } from '../state.ts';
import { type Aircraft, ability, isFlying, isStalled } from './aircraft.ts';
import { type Effect, inflict, isDamage, isSystem, isWrecked, readEffects, renamedFor, repair } from './effects.ts';
import { lose } from './scoring.ts';

export const MOST_NOTES = 60;
const FOR_THE_UMPIRE = 'For the umpire to apply';

const aircraftCalled = (play: BomberPlay, id: string | undefined): Aircraft | undefined =>
  play.state.units.find((unit) => unit.id === id);

const cardLine = ({ name, text, details }: Card, results: readonly string[]): string =>
  `${strong(name)}: ${results.join('. ') || FOR_THE_UMPIRE}.${text ? ` ${text}` : ''}${detailsText(details)}`;

const umpireLooks = (play: BomberPlay): boolean => play.options['umpire-look'] && play.hasUmpire;

function takeDamage(play: BomberPlay, aircraft: Aircraft, card: Card, systemsOnly = false): string {
  // The public count leaves out a Gremlin's card, since whether that did any harm is secret.
  if (!systemsOnly) aircraft.track.cards++;
  const effects = readEffects('damage', card.effect);
  if (systemsOnly && effects.length > 0 && !effects.some(isSystem))
    return `${strong('False alarm')}: the card drawn (${card.name}) names no system.`;
  const renamed = renamedFor(aircraft, effects);
  aircraft.log.notes = [...aircraft.log.notes.slice(1 - MOST_NOTES), renamed ?? card.name];
  return cardLine(
    renamed ? { ...card, name: renamed, text: undefined } : card,
    effects.filter(isDamage).map((damage) => inflict(aircraft, damage, play.options)),
  );
}

/** Tells the table what it can see of secret damage: a wreck, or a change of speed or height. */
function showHarm(play: BomberPlay, aircraft: Aircraft, before: Aircraft['track'], by?: string): void {
  const { name, track } = aircraft;
  if (isWrecked(aircraft, play.options)) {
    if (track.status !== 'lost') lose(play, aircraft, 'goes down in flames', aircraftCalled(play, by));
  } else if (track.speed !== before.speed || track.height !== before.height) {
    const trouble = isStalled(aircraft) ? 'stalls' : 'loses power';
    play.tell('everyone', {
      headline: `${name} ${trouble}: speed ${track.speed}, height ${track.height}`,
      tone: 'bad',
    });
  }
}

export function weatherLines({ wind, cloud, icing }: Weather, options: Options): string[] {
  return [
    wind > 0 && `Headwind: each move burns ${wind} more fuel`,
    wind < 0 && `Tailwind: each move burns ${-wind} less fuel`,
    cloud &&
      `Cloud: flak takes ${options['cloud-flak']} off its roll, and the bombs’ flick is ${plural(options['cloud-flick'], 'hex', 'hexes')} longer`,
    icing && 'Icing: nobody can climb',
  ].filter((line) => line !== false);
}

const isWeather = ({ is }: Effect): boolean => is === 'wind' || is === 'cloud' || is === 'icing';

function afflict(play: BomberPlay, aircraft: Aircraft, effect: Effect): string {
  if (isDamage(effect)) return inflict(aircraft, effect, play.options);
  if (effect.is === 'repair') return repair(aircraft);
  if (effect.is === 're-roll') {
    aircraft.log.reRoll = true;
    return 'The pilot’s next failed roll for speed, height or landing is thrown again';
  }
  if (effect.is === 'failure') return 'Draw a damage card, which counts only if it names a system';
  if (abilityTest(ability(aircraft, 'wireless'), ROLE_NAMES.wireless, play.secretDice))
    return 'The wireless operator gets a fix, and no harm is done';
  aircraft.log.offCourse = true;
  return 'Off course: only one turn in the next move';
}

/** The damage card that a Gremlin calls for. It is read at once, unless the umpire is to see it first. */
function checkSystems(play: BomberPlay, aircraft: Aircraft): string[] {
  if (umpireLooks(play)) {
    play.state.owed.push({ deck: 'damage', count: 1, to: aircraft.id, systemsOnly: true });
    return [];
  }
  const card = play.drawCard('damage');
  return card ? [takeDamage(play, aircraft, card, true)] : [];
}

function readGremlin(play: BomberPlay, card: Card, named: Aircraft | undefined): void {
  const { weather, units } = play.state;
  const effects = readEffects('gremlin', card.effect);
  for (const effect of effects) {
    if (effect.is === 'wind') weather.wind = effect.fuel;
    if (effect.is === 'cloud' || effect.is === 'icing') weather[effect.is] = true;
  }
  const personal = effects.filter((effect) => !isWeather(effect) && effect.is !== 'none');
  if (effects.some(isWeather) || (effects.length > 0 && personal.length === 0)) {
    const reasons = [
      ...(card.text ? [card.text] : []),
      ...weatherLines(weather, play.options).map((line) => `${line}, for one round.`),
    ];
    play.tell(
      'everyone',
      { headline: `Gremlin: ${card.name}`, reasons },
      effects.some(isWeather) ? undefined : 'routine',
    );
    if (personal.length === 0) return;
  }
  const bombers = units.filter((unit) => unit.kind === 'lancaster' && isFlying(unit));
  if (!named && bombers.length === 0) return;
  const victim = named ?? pick((sides) => play.secretDice.roll(sides, 'Victim'), bombers);
  play.secretDice.takeLine();
  const before = { ...victim.track };
  const results = personal.map((effect) => afflict(play, victim, effect));
  const failures = personal.filter(({ is }) => is === 'failure');
  const headline = `A Gremlin visits ${victim.name}`;
  play.tell(
    'everyone',
    { headline: `${headline}${failures.length > 0 ? ', which checks its systems' : ''}` },
    'routine',
  );
  play.tell([victim.seat], {
    headline,
    dice: play.secretDice.takeLine(),
    reasons: [cardLine(card, results), ...failures.flatMap(() => checkSystems(play, victim))],
    tone: 'secret',
  });
  showHarm(play, victim, before);
}

/** Applies cards in order, until they run out or the aircraft is destroyed. */
function strike(play: BomberPlay, aircraft: Aircraft, deal: Deal, next: () => Card | undefined): void {
  const lines: string[] = [];
  const before = { ...aircraft.track };
  for (let card = next(); card; card = isWrecked(aircraft, play.options) ? undefined : next())
    lines.push(takeDamage(play, aircraft, card, deal.systemsOnly));
  if (lines.length === 0) return;
  const headline = deal.systemsOnly ? `${aircraft.name} checks its systems` : `Damage to ${aircraft.name}`;
  play.tell([aircraft.seat], { headline, reasons: lines, tone: 'secret' });
  showHarm(play, aircraft, before, deal.by);
}

/** Deals a card that has already been drawn. */
export function playCard(play: BomberPlay, deal: Deal, card: Card): void {
  const aircraft = aircraftCalled(play, deal.to);
  const cards = [card];
  if (deal.deck === 'gremlin') readGremlin(play, card, aircraft);
  else if (aircraft) strike(play, aircraft, deal, () => cards.pop());
}

function drawFor(play: BomberPlay, deal: Deal): Card | undefined {
  if (deal.count <= 0) return undefined;
  deal.count--;
  return play.drawCard(deal.deck) ?? undefined;
}

/** Deals what is owed, stopping at a card that the umpire is to see first. */
export function dealOwed(play: BomberPlay): void {
  const { state } = play;
  for (let deal = state.owed[0]; deal && !state.look; deal = state.owed[0]) {
    const owed = deal;
    const aircraft = aircraftCalled(play, deal.to);
    const looking = umpireLooks(play);
    if (deal.count <= 0 || (deal.to && (!aircraft || aircraft.track.status === 'lost'))) state.owed.shift();
    else if (aircraft && !looking) strike(play, aircraft, deal, () => drawFor(play, owed));
    else {
      const card = drawFor(play, deal);
      if (card && looking) state.look = { card, swaps: play.cardsOf(deal.deck).map(({ name }) => name) };
      else if (card) playCard(play, deal, card);
    }
  }
}

export function owe(play: BomberPlay, deal: Deal): void {
  if (deal.count > 0) play.state.owed.push(deal);
  dealOwed(play);
}
