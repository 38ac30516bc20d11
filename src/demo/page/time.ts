import { h } from './dom.js';

const STYLES: Readonly<Record<string, Intl.DateTimeFormatOptions>> = {
  t: { timeStyle: 'short' },
  F: { dateStyle: 'full', timeStyle: 'short' },
};

const UNITS = [
  ['year', 365 * 86_400],
  ['month', 30 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** A time in Discord's style `t`, `F` or `R`, in the reader's language. Style `R` counts down by itself. */
export function timestamp(time: number, style: string, locale: string): HTMLElement {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return h('span', {}, 'Invalid date');
  const attributes = {
    datetime: date.toISOString(),
    lang: locale,
    title: date.toLocaleString(locale, STYLES.F),
  };
  if (style !== 'R') return h('time', attributes, date.toLocaleString(locale, STYLES[style]));
  // A screen reader would otherwise read out every second.
  return h('time', { ...attributes, 'data-relative': true, 'aria-live': 'off' }, relative(time, locale));
}

export function tickCountdowns(): void {
  for (const element of document.querySelectorAll<HTMLTimeElement>('time[data-relative]')) {
    const text = relative(Date.parse(element.dateTime), element.lang);
    if (element.textContent !== text) element.textContent = text;
  }
}

function relative(time: number, locale: string): string {
  const seconds = (time - Date.now()) / 1000;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size * 0.98) ?? (['second', 1] as const);
  return new Intl.RelativeTimeFormat(locale).format(Math.round(seconds / size), unit);
}
