import { expect, test } from 'vitest';
import { nodeProblem } from '../../src/host/node-version.js';
import { launch, ROOT } from '../support/process.js';

test.each(['index.js', 'scripts/ready.mjs'])('%s refuses the versions that doctor does', async (script) => {
  for (const version of ['21.7.0', '22.11.0']) {
    const pretend = `data:text/javascript,Object.defineProperty(process.versions,'node',{value:'${version}'})`;
    const { ended } = launch(process.execPath, ['--import', pretend, script, '--version'], { cwd: ROOT });

    expect(await ended).toEqual({ status: 1, stdout: '', stderr: `${nodeProblem(version)}\n` });
  }
});
