import { expect, test } from 'vitest';
import { Club } from '../support/club.ts';
import { expectNoLeak } from '../support/leaks.ts';
import { bring } from './support.ts';

test('secret decks and charts, and secret rolls on a chart, show nothing to a player or a server manager', async () => {
  await expectNoLeak({
    viewers: ['alice', 'carol'],
    except: /^\/(deck draw|game join)$/,
    async build(club, variant) {
      club.discord.makeManager('carol');
      await bring(club, 'bob', '/chart import name:Weather roll:d6 rows:1-3 Rain; 4+ Sun');
      await bring(club, 'bob', '/chart import name:Morale roll:d6 rows:1 Rout; 2+ Stand');
      await bring(club, 'bob', `/deck import name:Spare secret:true cards:${variant ? '9x Spy' : 'Feint; Raid'}`);
      await club.game('free');
      await bring(club, 'bob', `/deck import name:Plots secret:true cards:${variant ? '3x Ambush' : 'Mine; 2x Wire'}`);
      await bring(
        club,
        'umpire',
        `/chart import name:Events secret:true rows:${variant ? '1-6 Fog' : '2-7 Mud; 8-12 Ice'}`,
      );
      await club.script(`
        bob: /chart roll chart:Weather secret:true
        bob: /chart roll chart:${variant ? 'Weather' : 'Morale'} modifier:${variant} secret:true`);
    },
  });
});

test('a secret chart’s columns, and the charts that it leads to, show nothing', async () => {
  await expectNoLeak({
    viewers: ['alice', 'carol'],
    except: /^\/game join$/,
    async build(club, variant) {
      await bring(club, 'bob', '/chart import name:Wound rows:1-3 Slight; 4-6 Grave');
      await bring(club, 'bob', '/chart import name:Patrol rows:1-6 [roll on Traps]');
      await club.game('free');
      // Each throws five dice, so that the viewers’ own secret rolls come from the same place in the sequence.
      const rows = variant ? 'd6,1:1,2:1; 1+,Wire,[roll on Wound] [3d6]' : '2d6,-1,0,+1; 2+,Mine,Pit,[3d6] spies';
      await bring(club, 'bob', `/chart import name:Traps secret:true rows:${rows}`);
      await club.script(`
        bob: /chart roll chart:Patrol
        bob: /chart roll chart:Traps attack:4 defence:2 secret:true
        bob: /chart roll chart:Patrol secret:true`);
      await bring(club, 'bob', '/chart import name:Wound rows:1-6 Changed');
    },
  });
});

test('a secret item is its author’s alone, though a manager may remove it', async () => {
  const club = await Club.open();
  club.discord.makeManager('carol');
  await bring(club, 'bob', '/deck import name:Plots secret:true cards:3x Ambush');
  await bring(club, 'bob', '/chart import name:Traps secret:true rows:1-6 Ambush');
  await club.script('carol: /game new rules:free umpire:true');
  for (const line of [
    '/library show name:Plots',
    '/library export name:Plots',
    '/deck export deck:Plots',
    '/deck use deck:Plots',
    '/chart roll chart:Traps',
    '/chart show chart:Traps',
    '/chart use chart:Traps',
    '/chart export chart:Traps',
  ])
    expect((await club.run('carol', line)).text, line).toContain('only its author can');
  expect(await club.suggest('carol', '/deck use deck:Pl')).toEqual([]);
  expect((await club.run('bob', '/library show name:Plots')).text).toContain('3× Ambush');
  await club.script('carol: /library remove name:Plots\ncarol: press Remove it');
  expect(club.discord.everShownTo('carol')).not.toContain('Ambush');
});
