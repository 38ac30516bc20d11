import { recall, remember } from './storage.js';

/** The page follows the system's theme until the button is pressed. */
export function wireThemeButton(button: HTMLButtonElement): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const { dataset } = document.documentElement;
  dataset.theme = recall('theme') ?? '';
  const isDark = () => (dataset.theme ? dataset.theme === 'dark' : system.matches);
  function label(): void {
    button.textContent = isDark() ? 'Light theme' : 'Dark theme';
  }
  button.addEventListener('click', () => {
    dataset.theme = isDark() ? 'light' : 'dark';
    remember('theme', dataset.theme);
    label();
  });
  system.addEventListener('change', label);
  label();
}
