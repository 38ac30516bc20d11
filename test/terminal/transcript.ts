import type { Terminal } from '../../src/terminal/terminal.js';

const NO_MORE = new Error('The player has no more to type.');

/** What a game shows until it ends or the lines run out. `<typed>` is the player's, and `…` a pause. */
export async function transcript(lines: string[], game: (terminal: Terminal) => Promise<void>) {
  const waiting = [...lines];
  let text = '';
  await game({
    say(line) {
      text += `${line}\n`;
    },
    async ask(prompt) {
      text += prompt;
      const line = waiting.shift();
      if (line === undefined) throw NO_MORE;
      text += `<${line}>\n`;
      return line;
    },
    async pause() {
      text += '…\n';
    },
  }).catch((error) => {
    if (error !== NO_MORE) throw error;
  });
  return text;
}
