// Discord's own numbers. This file imports nothing, so that the demo page can share it.

export const Permission = {
  administrator: 1n << 3n,
  manageServer: 1n << 5n,
  viewChannel: 1n << 10n,
  sendMessages: 1n << 11n,
  attachFiles: 1n << 15n,
  manageRoles: 1n << 28n,
  useCommands: 1n << 31n,
  sendMessagesInThreads: 1n << 38n,
  useExternalApps: 1n << 50n,
} as const;

export const Flag = { private: 1 << 6, loading: 1 << 7, silent: 1 << 12, componentsV2: 1 << 15 } as const;

export const InteractionType = { command: 2, press: 3, autocomplete: 4 } as const;

export const Callback = { message: 4, deferredMessage: 5, deferredUpdate: 6, update: 7, choices: 8 } as const;

export const CommandType = { slash: 1, user: 2, message: 3, entryPoint: 4 } as const;

export const OptionType = { subcommand: 1, string: 3, integer: 4, user: 6, role: 8 } as const;

export const ComponentType = {
  row: 1,
  button: 2,
  section: 9,
  text: 10,
  gallery: 12,
  separator: 14,
  container: 17,
} as const;

export const ButtonStyle = { primary: 1, secondary: 2, success: 3, danger: 4 } as const;

export const Install = { server: 0, user: 1 } as const;

export const Context = { server: 0, botDm: 1, otherDm: 2 } as const;
