import { defineConfig } from '@playwright/test';

// The time-outs are for a machine whose cores are all busy: nothing waits for them when it passes.
export default defineConfig({
  testDir: 'test',
  workers: 1,
  retries: 2,
  timeout: 600_000,
  expect: { timeout: 60_000 },
  reporter: 'list',
  projects: [
    { name: 'tests', testMatch: '*.test.ts' },
    { name: 'screenshots', testMatch: 'screenshots.ts', use: { deviceScaleFactor: 2 } },
  ],
  use: {
    actionTimeout: 60_000,
    viewport: { width: 1400, height: 900 },
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1'],
    },
  },
});
