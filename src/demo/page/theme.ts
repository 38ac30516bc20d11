/** The page follows the system's theme until the button is pressed. */
export function wireThemeButton(button: HTMLButtonElement): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === 'dark' : system.matches);
  function label(): void {
    button.textContent = isDark() ? 'Light theme' : 'Dark theme';
  }
  button.addEventListener('click', () => {
    dataset.theme = isDark() ? 'light' : 'dark';
    label();
  });
  system.addEventListener('change', label);
  label();
}
