import { MAX_NAME_LENGTH, type Player } from '../protocol.js';
import { act } from './connection.js';
import { find } from './dom.js';

const NAMES = 'Cat Dan Eve Fay Gus Hal Ivy Jo Kim Leo Mia Ned Oli Pia Quinn Raj Sam Tia Uma Vic'.split(' ');

/** Opens the dialog with a name filled in, so that adding a player takes a click and Enter. */
export function askForPlayer(players: readonly Player[], onAdded: (playerIndex: number) => void): void {
  const dialog = find('dialog', HTMLDialogElement);
  const input = find('dialog input', HTMLInputElement);
  const error = find('dialog .error', HTMLElement);
  input.maxLength = MAX_NAME_LENGTH;
  input.value =
    NAMES.find((name) => !players.some((one) => one.name === name)) ?? `Player ${players.length + 1}`;
  error.textContent = '';
  find('dialog [type=button]', HTMLButtonElement).onclick = () => dialog.close();
  find('dialog form', HTMLFormElement).onsubmit = async (event) => {
    event.preventDefault();
    const outcome = await act(0, { type: 'add-player', name: input.value });
    error.textContent = outcome.error ?? '';
    if (outcome.playerIndex === undefined) return;
    dialog.close();
    onAdded(outcome.playerIndex);
  };
  dialog.showModal();
  input.select();
}
