/** PowerShell's `>` and Notepad's "Unicode" save UTF-16. The text must open with a byte-order mark or ASCII. */
export function encodingOf([first, second]: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (first === 0xff || second === 0) return 'utf-16le';
  return first === 0xfe || first === 0 ? 'utf-16be' : 'utf-8';
}
