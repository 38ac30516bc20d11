// Hosting panels and pm2 run this file. It is `rps-bot`, with `start` as the default command, and it never
// installs or builds, which would take more memory than a small host has.
import { existsSync } from 'node:fs';

function stop(sentence) {
  console.error(sentence);
  process.exit(1);
}

async function main() {
  if (!existsSync(new URL('dist/bin/rps-bot.js', import.meta.url))) {
    stop('rps-bot is not built: run `npm run build` here, or upload the archive that `npm pack` makes.');
  }
  const { nodeProblem } = await import('./dist/src/host/node-version.js');
  const problem = nodeProblem(process.versions.node);
  if (problem) stop(problem);

  if (process.argv.length <= 2) process.argv.push('start');
  await import('./dist/bin/rps-bot.js');
}

main().catch((error) => {
  if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
  stop(`${error.message.split('\n')[0]}: unpack the whole archive, and run \`npm install --omit=dev\`.`);
});
