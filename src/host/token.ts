export const TOKEN_SOURCE = 'the token from the Bot page at https://discord.com/developers/applications';

/** What gets pasted along with a token: its variable's name, a header's prefix, quotes and brackets. */
const BEFORE = /^(DISCORD_TOKEN\s*=|bot\s|[\s"'`“‘<[({])+/i;
const AFTER = /[\s"'`”’>\])},;]+$/;

/** Discord would refuse each of these, and the advice for that is to reset a token which may be good. */
const MISTAKES: readonly (readonly [pattern: RegExp, whatItIs: string])[] = [
  [/^$|^((your|my|the|bot|discord|paste)[\s_-]*)*token([\s_-]*(goes|here))*$/i, "an example's placeholder"],
  [/^[$%]/, 'a variable that nothing has expanded'],
  [/\*{3}|•|…|\.{3}/, 'a masked or shortened copy'],
  [/^\d{17,20}$/, "the application's id"],
  [/^[\da-f]{64}$/, "the application's public key"],
  [/^[\w-]{32}$/, "the application's client secret"],
];

export function unwrapToken(text: string): string {
  return text.replace(BEFORE, '').replace(AFTER, '');
}

/** Finishes "DISCORD_TOKEN …" if the text is plainly something else. */
export function tokenMistake(text: string): string | undefined {
  const mistake = MISTAKES.find(([pattern]) => pattern.test(unwrapToken(text)));
  return mistake && `looks like ${mistake[1]}: replace it with ${TOKEN_SOURCE}`;
}
