import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import { chromiumPath, launchChromium, PHONE } from '../../scripts/chromium.mjs';
import { servePage } from '../../src/practice/page-server.ts';
import type { StandIn } from '../../src/practice/stand-in.ts';

let browser: Browser;
let pageFolder: string;

/** CI never skips: there, a missing Chromium fails the tests. */
export function describeInBrowser(name: string, body: () => void) {
  const skipped = !chromiumPath && process.env.CI !== 'true';
  if (skipped) process.stderr.write(`Skipped, as there is no Chromium on PATH: ${name}\n`);
  describe.skipIf(skipped)(name, () => {
    beforeAll(async () => {
      pageFolder = mkdtempSync(join(tmpdir(), 'tallyho-page-'));
      execFileSync(process.execPath, ['scripts/build-page.mjs', pageFolder]);
      browser = await launchChromium();
    });
    afterAll(async () => {
      await browser?.close();
      rmSync(pageFolder, { recursive: true });
    });
    body();
  });
}

export async function serve(discord: StandIn) {
  const served = await servePage(discord, { pageFolder, startsFolder: 'examples/starts' });
  onTestFinished(() => served.close());
  return served.url;
}

/** Opens the page as a user, on a phone. It must throw nothing and ask nothing of any other address. */
export async function openPage(url: string, user?: string) {
  const page = await browser.newPage({ viewport: PHONE });
  const received: string[] = [];
  const problems: string[] = [];
  if (user) await page.addInitScript((name) => sessionStorage.setItem('user', name), user);
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => received.push(String(payload))));
  page.on('request', (request) => request.url().startsWith(url.split('#')[0]) || problems.push(request.url()));
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (line) => line.text().includes('Content Security Policy') && problems.push(line.text()));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(url);
  await page.locator('#users button').first().waitFor();
  return { page, received };
}
