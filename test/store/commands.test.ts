import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, runCli, scratchFolder } from '../support/process.js';

test("the manual's example goes in and out through the commands, with no token", async () => {
  const [, example] = /```jsonl\r?\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/backup.md'), 'utf8'));
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'in.jsonl'), example);

  const restored = await runCli(['restore', 'in.jsonl'], { cwd });
  expect(restored).toMatchObject({
    status: 0,
    stderr: '',
    stdout: expect.stringMatching(/^Restored 1 document /),
  });
  const saved = await runCli(['backup', 'out.jsonl'], { cwd });
  expect(saved).toMatchObject({ status: 0, stderr: '', stdout: expect.stringMatching(/^Saved 1 document /) });

  const afterHeader = (text) => text.split(/\r?\n/).slice(1);
  expect(afterHeader(readFileSync(join(cwd, 'out.jsonl'), 'utf8'))).toEqual(afterHeader(example));
});
