import { ChildProcess } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startChild } from '../../src/base/child.js';

test('a child process opens no console on Windows', () => {
  const spawn = vi.spyOn(ChildProcess.prototype, 'spawn');
  onTestFinished(() => spawn.mockRestore());
  startChild(new URL('../../src/host/backups/child.js', import.meta.url)).kill();

  expect(spawn).toHaveBeenCalledWith(expect.objectContaining({ windowsHide: true }));
});
