// Plays in the real demo and saves the README's picture of it.
import { launchChromium, spawnDemo, viewOf } from '../test/browser/demo.js';

const FILE = 'docs/demo.png';

const browser = await launchChromium();
const demo = spawnDemo({ env: { RPS_TESTING_MODE: 'false' } });
try {
  const viewport = { width: 1280, height: 900 };
  const page = await browser.newPage({
    viewport,
    deviceScaleFactor: 1.5,
    colorScheme: 'dark',
    locale: 'en-US',
  });
  await page.goto(await demo.url);
  const [ann, ben] = [viewOf(page, 0), viewOf(page, 1)];

  await ann.send('/rps challenge @Ben');
  await ben.press('Accept');
  for (const [first, second] of [
    ['Rock', 'Scissors'],
    ['Rock', 'Paper'],
    ['Scissors', 'Paper'],
  ] as const) {
    await ann.press(first);
    await ben.press(second);
  }
  await ann.press('Paper');
  await ann.press('Rock');
  await ann.sees('Only you can see this');
  await page.mouse.move(0, 0);
  await page.screenshot({ path: FILE });
  console.log(`Saved ${FILE}.`);
} finally {
  await browser.close();
  await demo.stop();
}
