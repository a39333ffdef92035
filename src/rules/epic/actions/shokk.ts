import {
  does,
  findUnit,
  headingText,
  held,
  inRange,
  lowest,
  needed,
  optionName,
  ownUnit,
  range,
  refuse,
  shifted,
  unitById,
} from '../../toolkit.ts';
import type { EpicPlay, EpicTable } from '../kit.ts';
import type { Options } from '../options.ts';
import { shotIsDue } from '../own-table/timing.ts';
import { everyWeapon, isOnTable, orderOf, requireOnTable, reveal, victimOf } from '../records/detachments.ts';
import { lossLines, suffer, takeModels } from '../records/losses.ts';
import { fireShokk, overruns, type ShokkResult, type ShokkTarget, whyNoShokk } from '../resolvers/shokk.ts';
import { type Drift, type Loss, lossOf, type Victim } from '../resolvers/shooting.ts';
import { cm, isAirborne } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { checkFiringTurn, shotTaken } from '../turn-order.ts';
import { firerOf } from './aiming.ts';
import { move, resolver, TARGETS } from './inputs.ts';
import { gunnerOf, screenBetween, whyNoShot } from './volleys.ts';

interface Given {
  name: string;
  target: ShokkTarget;
  victim: Victim;
  options: Options;
  /** A Warp Palace whose owner may yet save it. */
  reprieve: boolean;
  firerId?: string;
  targetId?: string;
}

const RESULTS: Record<ShokkResult['result'], string> = {
  miss: 'A miss',
  strays: 'The attack strays',
  warped: 'No effect: it needs a HIT and a double',
  'gas bag': 'No effect: it hits the gas bag',
  engine: 'No effect: it hits an engine',
  destroyed: 'Destroyed outright',
  combat: 'Close combat',
  overrun: 'Destroyed in close combat',
  repelled: 'Survives the close combat',
};

const kills = ({ result }: ShokkResult): boolean => result === 'destroyed' || result === 'overrun';

/** Why a unit may not fire a Shokk Attack Gun at another, if it may not. */
export function whyNoShokkShot(
  { view, scenario, options }: EpicTable,
  firer: Detachment,
  target: Detachment,
): string | undefined {
  const gun = firer.profile.weapons.findIndex(({ effect }) => effect === 'shokk');
  if (gun < 0) return `${does(firer.name, 'has', 'have')} no weapon with the shokk effect.`;
  if (firer.fired.includes(gun)) return `${does(firer.name, 'has', 'have')} fired this turn.`;
  if ((orderOf(view, firer) ?? 'first-fire') !== 'first-fire') return 'A Shokk Attack Gun needs First Fire orders.';
  const screen = scenario && screenBetween(scenario.table, firer, target);
  return (
    whyNoShokk(target, options) ??
    whyNoShot(view, firer, target) ??
    (screen && `${does(target.name, 'is', 'are')} out of sight behind ${screen}.`)
  );
}

function stray(play: EpicPlay, from: Detachment, { bearing, distance }: Drift): void {
  const point = shifted(from.at, bearing, distance);
  const near = play.state.units.filter(
    (unit) =>
      isOnTable(unit) &&
      !isAirborne(unit) &&
      !whyNoShokk(unit, play.options) &&
      unit.profile.hull === 'plain' &&
      inRange(unit.at, point, play.options['shokk-stray']),
  );
  const unit = lowest(near, ({ at }) => range(at, point));
  if (!unit) return;
  const reasons = overruns(unit.profile.caf, play.options, play.dice)
    ? takeModels(play, unit, 1)
    : ['It is beaten off.'];
  play.tell('everyone', { headline: `The stray attack falls on ${unit.name}`, reasons });
}

function gatherShokk(input: { firer?: string; target?: string; at?: string; caf?: number }, table: EpicTable): Given {
  const unit = requireOnTable(findUnit(table, needed(input.target, 'target')));
  if (input.at) refuse(`The game already knows what ${does(unit.name, 'is', 'are')}. Leave out ${optionName('at')}.`);
  const firer = firerOf(table, input);
  if (firer) requireOnTable(firer);
  const why = firer
    ? whyNoShokkShot(table, firer, unit)
    : (whyNoShokk(unit, table.options) ?? whyNoShot(table.view, firer, unit));
  if (why) refuse(why);
  if (firer && table.scenario) checkFiringTurn(table, gunnerOf(firer, 'first-fire'), unit, false);
  const { kind, elevation, name, profile } = unit;
  const target = { kind, elevation, hull: profile.hull, caf: held(unit, 'CAF', profile.caf, input.caf) };
  const reprieve = profile.hull === 'warp-palace' && unit.chaosCards > 0;
  return {
    name,
    target,
    victim: victimOf(table.view, unit),
    options: table.options,
    reprieve,
    firerId: firer?.id,
    targetId: unit.id,
  };
}

const shokkIsDue = ({ firerId, target }: Given, table: EpicTable): boolean =>
  firerId === undefined || shotIsDue(table, gunnerOf(unitById(table.view, firerId), 'first-fire'), target, false);

export const shokk = resolver('shokk', {
  description: 'Fire a Shokk Attack Gun',
  quick(input, options): Given {
    const at = needed(input.at, 'at', 'target');
    const target = { ...TARGETS[at], caf: input.caf };
    const why = whyNoShokk(target, options);
    if (why) refuse(why);
    const victim = { models: 1, save: 0, hull: target.hull, airborne: isAirborne(target), stands: 0 };
    return { name: `the ${at}`, target, victim, options, reprieve: target.hull === 'warp-palace' };
  },
  due: (input, table) => shokkIsDue(gatherShokk(input, table), table),
  gather: gatherShokk,
  resolve({ target, victim, options, reprieve }, dice): ShokkResult & { loss: Loss } {
    const shot = fireShokk(target, options, dice);
    return { ...shot, loss: lossOf(victim, Number(kills(shot) && !reprieve), options, dice) };
  },
  label: (shot) => [
    RESULTS[shot.result],
    ...(shot.result === 'overrun' || shot.result === 'repelled' ? [RESULTS.combat] : []),
  ],
  report(shot, { name, reprieve, options }) {
    const landing = (drift: Drift): string =>
      `It lands ${cm(drift.distance)} away on ${headingText(drift.bearing)}, and attacks the nearest model within ${cm(options['shokk-stray'])}.`;
    const fight = `Roll ${options['combat-dice']}d6 against the target’s ${options['combat-dice']}d6 and CAF, or give caf: next time.`;
    return {
      headline: `Shokk Attack Gun at ${name}. ${RESULTS[shot.result]}`,
      tone: kills(shot) ? 'good' : undefined,
      reasons: [...(shot.result === 'strays' ? [landing(shot)] : []), ...lossLines(shot.loss)],
      next:
        shot.result === 'combat'
          ? fight
          : kills(shot) && reprieve
            ? 'Its owner may spend a Chaos Card to save it.'
            : undefined,
    };
  },
  apply(shot, { firerId, targetId = '', reprieve }, play) {
    const target = unitById(play.state, targetId);
    const firer = firerId === undefined ? undefined : unitById(play.state, firerId);
    if (firer) {
      reveal(play.state, firer, 'first-fire');
      firer.fired = everyWeapon(firer);
    }
    target.doomed = kills(shot) && reprieve;
    if (shot.result === 'strays' && play.scenario) stray(play, target, shot);
    shotTaken(play, firer);
    return { reasons: suffer(play, target, shot.loss, firer) };
  },
});

export const chaosCard = move('chaos-card', {
  hidden: true,
  description: 'Save a stricken Warp Palace, or let it fall',
  gather({ unit: typed, spend }, table) {
    const { id, name, doomed } = ownUnit(table, typed);
    return doomed ? { id, spend } : refuse(`${name} is in no danger that a Chaos Card would save it from.`);
  },
  apply({ id, spend }, play) {
    const unit = unitById(play.state, id);
    unit.doomed = false;
    if (spend) unit.chaosCards = Math.max(0, unit.chaosCards - 1);
    const reasons = spend ? [`Chaos Cards left: ${unit.chaosCards}`] : takeModels(play, unit, 1);
    play.tell('everyone', {
      headline: `${unit.name} ${spend ? 'spends a Chaos Card and survives' : 'falls'}`,
      reasons,
    });
  },
});
