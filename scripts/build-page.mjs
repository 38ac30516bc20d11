// Bundles the demo's page into dist, so that what it is made from need not be installed to run it.
import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const OUTPUT = 'dist/src/demo/page';
const BUNDLED = ['discord-markdown-parser', '@fontsource/inter'];

await build({
  entryPoints: ['main.ts', 'page.css', 'index.html', 'icon.svg'].map((name) => `src/demo/page/${name}`),
  outdir: OUTPUT,
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2023',
  assetNames: '[name]',
  loader: { '.html': 'copy', '.svg': 'copy', '.woff2': 'file' },
  logLevel: 'warning',
});

const licences = BUNDLED.map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}`);
writeFileSync(`${OUTPUT}/THIRD-PARTY-LICENSES.txt`, licences.join('\n\n'));
