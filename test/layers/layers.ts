import { posix } from 'node:path';

/**
 * A file may import from its own layer and from any later line. Layers on one line may not import each other.
 * `folder/` takes in its sub-folders, and `folder/*` only the files directly in it.
 */
const LAYERS = [
  'bin/',
  'src/*',
  'commands/',
  'src/host/',
  'src/demo/',
  'src/sandbox/ src/terminal/',
  'src/discord/*',
  'src/discord/interactions/',
  'src/discord/delivery/',
  'src/discord/setup/',
  'src/discord/gateway/',
  'src/discord/views/',
  'src/referee/upkeep/',
  'src/referee/actions/',
  'src/referee/match/ src/referee/tournament/ src/referee/group/ src/referee/arena/',
  'src/referee/records/',
  'src/referee/game/',
  'src/referee/documents/',
  'src/store/',
  'src/computer/',
  'src/text/',
  'src/rules/',
  'src/base/',
].flatMap((line, rank) => line.split(' ').map((name) => ({ name, rank })));

const KNOWS_NOTHING_OF_THE_GAME = /^src\/(demo|sandbox|base)\//;
const MAY_USE_DISCORD_JS = /^(bin\/|src\/[^/]+$|commands\/|src\/discord\/)/;
const DISCORD_JS = /^(discord\.js|@discordjs\/|discord-api-types)/;
/** Matches imports of every form, type-only and dynamic ones included, and re-exports. */
const IMPORT = /(?:^(?:import|export|\})[^'\n]* from |^import |\bimport\()'([^']+)'/gm;

/** Lists what is wrong with the imports of these files, which are given as their text by their path. */
export function checkLayers(sources: Record<string, string>): string[] {
  const faults: string[] = [];
  const imports = new Map<string, string[]>();
  for (const [file, text] of Object.entries(sources)) {
    const specifiers = Array.from(text.matchAll(IMPORT), ([, specifier = '']) => specifier);
    const targets = specifiers
      .filter((specifier) => specifier.startsWith('.'))
      .map((specifier) => posix.join(posix.dirname(file), specifier).replace(/\.js$/, '.ts'));
    imports.set(file, targets);
    if (!layerOf(file)) faults.push(`${file} is in no layer`);
    if (specifiers.some((specifier) => DISCORD_JS.test(specifier)) && !MAY_USE_DISCORD_JS.test(file)) {
      faults.push(`${file} may not import discord.js`);
    }
    for (const target of targets) {
      if (!mayImport(file, target)) faults.push(`${file} may not import ${target}`);
    }
  }
  return [...new Set([...faults, ...findLoops(imports)])];
}

function layerOf(file: string) {
  return LAYERS.find(({ name }) => file.startsWith(name) || name === `${posix.dirname(file)}/*`);
}

function mayImport(file: string, target: string): boolean {
  if (KNOWS_NOTHING_OF_THE_GAME.test(file) && !KNOWS_NOTHING_OF_THE_GAME.test(target)) return false;
  const [from, to] = [layerOf(file), layerOf(target)];
  return !from || from === to || (to !== undefined && from.rank < to.rank);
}

function findLoops(imports: ReadonlyMap<string, readonly string[]>): string[] {
  const visited = new Set<string>();
  function visit(file: string, path: readonly string[]): string[] {
    if (path.includes(file)) return [`loop: ${[...path.slice(path.indexOf(file)), file].join(' -> ')}`];
    if (visited.has(file)) return [];
    visited.add(file);
    return (imports.get(file) ?? []).flatMap((target) => visit(target, [...path, file]));
  }
  return [...imports.keys()].flatMap((file) => visit(file, []));
}
