import { execSync } from 'node:child_process';

export function setup() {
  execSync('npx tsc --noCheck', { stdio: 'inherit' });
}
