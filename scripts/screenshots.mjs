// Remakes docs/images/ by playing the built bot on a fresh practice table. Usage: npm run screenshots
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import { launchChromium, PHONE } from './chromium.mjs';

const SETTLE_MS = 2000;
const MOST_CLICKS = 30;
const SCALE = 2;
const DM_HEIGHT = 310;
const RULE = 6;
const images = fileURLToPath(new URL('../docs/images', import.meta.url));
const program = fileURLToPath(new URL('../dist/bin/tallyho.js', import.meta.url));

async function addressFrom(output) {
  for await (const line of createInterface({ input: output })) {
    const [address] = line.match(/http:\/\/127\S+/) ?? [];
    if (address) return address;
  }
  throw new Error('The practice table did not open.');
}

async function capture(page, height = PHONE.height, atEnd = false) {
  await page.setViewportSize({ ...PHONE, height });
  await page.waitForTimeout(SETTLE_MS);
  if (atEnd) await page.locator('main .scroller').evaluate((pane) => pane.scrollTo(0, pane.scrollHeight));
  const png = await page.screenshot();
  await page.setViewportSize(PHONE);
  return png;
}

const save = (picture, name) => picture.webp({ quality: 85 }).toFile(join(images, `${name}.webp`));
const shoot = async (page, name) => save(sharp(await capture(page)), name);

/** Alice's direct messages, above the channel as Bob sees it. */
async function shootHiddenCard(page) {
  await page.getByRole('button', { name: 'Direct messages', exact: true }).click();
  const alice = await capture(page, DM_HEIGHT);
  await page.getByLabel('Close direct messages').click();
  await page.locator('#users').getByText('bob').click();
  const bob = await capture(page, PHONE.height - DM_HEIGHT - RULE, true);
  const both = sharp(alice)
    .extend({ bottom: (PHONE.height - DM_HEIGHT) * SCALE, background: 'black' })
    .composite([{ input: bob, gravity: 'south' }]);
  await save(both, 'hidden-card');
}

async function begin(page, title) {
  await page.getByRole('button', { name: 'Channels and starts' }).click();
  await page.locator('#starts').getByText(title).click();
  await page.locator('#notice', { hasNotText: 'Setting up' }).click();
}

const newestButtons = (page) =>
  page.locator('#messages discord-message:has(discord-button)').last().locator('discord-button');

/** Takes the bot's advice, click by click, until the newest buttons offer `wanted`. */
async function playUntil(page, wanted) {
  for (let clicks = 0; clicks < MOST_CLICKS; clicks++) {
    await page.waitForTimeout(SETTLE_MS);
    if ((await newestButtons(page).filter({ hasText: wanted }).count()) > 0) return;
    await newestButtons(page).first().click();
  }
  throw new Error(`The dice never led to a button like ${wanted}. Run it again.`);
}

const browser = await launchChromium();
const folder = await mkdtemp(join(tmpdir(), 'tallyho-'));
const table = spawn(process.execPath, [program], { cwd: folder, env: {}, stdio: ['ignore', 'pipe', 'inherit'] });
const stopped = once(table, 'exit');
try {
  await mkdir(images, { recursive: true });
  const page = await browser.newPage({ viewport: PHONE, deviceScaleFactor: SCALE });
  await page.goto(await addressFrom(table.stdout));
  await shoot(page, 'welcome');
  await begin(page, 'Deal a hidden card');
  await shootHiddenCard(page);
  // A dud has no diagram.
  do await begin(page, 'Drop a bomb');
  while ((await page.locator('#messages').getByText('is a dud').count()) > 0);
  await shoot(page, 'quick-roll');
  await begin(page, 'Dogfight against the bot');
  await playUntil(page, /End turn/);
  await shoot(page, 'dogfight');
  await begin(page, 'Fly a night raid');
  await playUntil(page, /Aim at/);
  await shoot(page, 'solo-raid');
} finally {
  await browser.close();
  table.kill();
  await stopped;
  await rm(folder, { recursive: true });
}
