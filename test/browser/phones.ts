import { expect, onTestFinished } from 'vitest';
import type { Action } from '../../src/demo/protocol.js';
import { openRoom } from '../../src/demo/room.js';
import { serveRoom } from '../../src/demo/server.js';
import { buttonsOf } from '../../src/sandbox/message.js';
import { startWorld } from '../support/world.js';
import { viewOf } from './demo.js';
import { pageFolder, type useBrowser } from './setup.js';

const WIDTHS = [320, 390];
export const [ANN, BEN, CAT, DAN] = [0, 1, 2, 3];

export type Step = () => Promise<unknown>;

/** The real bot in the demo's channel with four players, as Ann sees it on a phone of each width. */
export async function openPhones(visit: ReturnType<typeof useBrowser>, locale: string) {
  const world = await startWorld();
  const room = openRoom(world.sandbox, { starters: [], languages: { [locale]: locale } });
  const server = await serveRoom(room, 0, pageFolder);
  onTestFinished(server.stop);

  async function act(player: number, action: Action) {
    expect((await room.act(player, action)).error).toBeUndefined();
    await world.idle();
  }
  for (const name of ['Catherine the Great of Russia', 'Dan']) await act(ANN, { type: 'add-player', name });
  await act(ANN, { type: 'language', locale });

  const phones = await Promise.all(
    WIDTHS.map(async (width) => {
      const { page } = await visit(server.url, { viewport: { width, height: 700 } });
      const phone = { page, received: '' };
      page.on('websocket', (socket) => {
        if (!socket.url().endsWith(`/${ANN}`)) return;
        socket.on('framereceived', ({ payload }) => {
          phone.received = String(payload);
        });
      });
      await page.clock.setFixedTime(world.now());
      await page.reload();
      return phone;
    }),
  );

  /** What the newest message says and where its buttons are, once the phone has drawn all that has happened. */
  async function look(phone: (typeof phones)[number]) {
    await expect
      .poll(() => phone.received, { timeout: 15_000, interval: 10 })
      .toBe(JSON.stringify(room.snapshot(ANN)));
    await phone.page.evaluate(
      () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
    );
    return viewOf(phone.page, 0)
      .messages.last()
      .evaluate((message) => {
        const [moves = [], ...below] = [...message.querySelectorAll('.row')].map((row) =>
          [...row.children].map((button) => {
            const { x, y, width, height } = button.getBoundingClientRect();
            return { x, y, width, height };
          }),
        );
        return {
          text: message.textContent,
          height: message.getBoundingClientRect().height,
          moveCount: moves.length,
          // Below the moves, a button such as Pause may change its label, and so its size.
          boxes: [...moves, ...below.flat().map(({ x, y }) => ({ x, y }))],
        };
      });
  }

  return {
    world,
    send: (player: number, text: string) => act(player, { type: 'send', text }),
    /** Presses the button whose id has `part`, such as a move or `verify`, on the player's newest message that has one. */
    async press(player: number, part: string, { isStale = false } = {}) {
      const { id, custom_id } = room
        .snapshot(player)
        .entries.flatMap(({ id }) =>
          buttonsOf(world.sandbox.message(id)).map((button) => ({ ...button, id })),
        )
        .findLast(({ custom_id }) => custom_id.split(':').includes(part));
      if (!isStale) return act(player, { type: 'press', messageId: id, customId: custom_id });
      const message = world.sandbox.message(id);
      const old = { type: 2, custom_id: custom_id.replace(/:\d+(?=:\w+$)/, ':0') };
      const stale = { ...message, components: [{ type: 1, components: [old] }] };
      await world.answerTo(world.sandbox.press(message.origin.user, stale, old.custom_id));
    },
    /** On the wider phone. */
    newestHeight: async () => (await look(phones.at(-1))).height,
    /** Each step must change the newest message, and leave its `moves` move buttons, and any below, where they were. */
    async expectSteadyButtons(board: string, moves: number, steps: readonly Step[]) {
      const lookAtAll = () => Promise.all(phones.map((phone) => look(phone)));
      const first = await lookAtAll();
      let before = first;
      for (const step of steps) {
        await step();
        const after = await lookAtAll();
        for (const [phone, { text, moveCount, boxes }] of after.entries()) {
          expect(text, board).not.toBe(before[phone].text);
          expect(moveCount, board).toBe(moves);
          // Scrolling is by whole pixels, and lines of text are not.
          const near = first[phone].boxes.map((box) => ({
            ...box,
            y: expect.toSatisfy((y) => Math.abs(y - box.y) < 1.01),
          }));
          expect.soft(boxes, `${board}: ${text}`).toEqual(near);
        }
        before = after;
      }
    },
  };
}
