import { test } from 'vitest';
import { expectNoLeak } from '../support/leaks.ts';

// Drawing from a pile that has lost a different card rightly gives different cards.

test('a hidden card, a discard, a whisper and a secret roll show nothing to the other player or an onlooker', async () => {
  await expectNoLeak({
    viewers: ['alice', 'carol'],
    except: /^\/(deck draw|game join)$/,
    async build(club, variant) {
      const [kept, discarded] = variant === 0 ? ['Holed', 'Fire'] : ['Leak', 'Jam'];
      await club.game('free');
      await club.script(`
        umpire: /deck new name:Damage cards:3x Holed; Fire; 2x Leak; Jam; Stall
        umpire: /umpire deal deck:Damage card:Stall to:alice
        umpire: /umpire deal deck:Damage card:${kept} to:bob
        umpire: /umpire deal deck:Damage card:${discarded} to:bob
        bob: /deck discard card:${discarded}
        umpire: /umpire whisper seat:Blue text:The bridge is ${variant ? 'mined' : 'safe'}
        bob: /roll dice:${variant ? '1d6' : '1d20'} secret:true
        alice: /roll dice:2d6`);
    },
  });
});

test('a secret deck shows nothing of its contents, even to the host', async () => {
  await expectNoLeak({
    viewers: ['alice'],
    except: /^\/deck (draw|deal)$/,
    async build(club, variant) {
      await club.script(`
        alice: /game new rules:free
        alice: /game join
        bob: /game join
        bob: /deck new name:Plots cards:${variant ? '4x Ambush' : 'Feint; Spy; 2x Raid'} secret:true
        bob: /deck draw deck:Plots count:2`);
    },
  });
});
