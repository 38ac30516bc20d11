import type { Browser, BrowserContextOptions } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium, viewOf } from './demo.js';

export const pageFolder = new URL('../../dist/src/demo/page/', import.meta.url);

/** Returns a function that opens a page, and fails the test if that page errs or loads from elsewhere. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async (url: string, options?: BrowserContextOptions) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    const faults = [];
    page.setDefaultTimeout(15_000);
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (line) => line.text().includes('Content Security Policy') && faults.push(line.text()));
    page.on('request', (request) => request.url().startsWith(url) || faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    await page.getByText('Hello, Ann').waitFor();
    return { page, left: viewOf(page, 0), right: viewOf(page, 1) };
  };
}
