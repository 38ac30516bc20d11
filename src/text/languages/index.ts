// One line a language. Each is exported under Discord's code for its locale.
export { de } from './de.js';
export { en as 'en-US' } from './en.js';
export { es as 'es-ES' } from './es.js';
export { fr } from './fr.js';
export { ja } from './ja.js';
export { ko } from './ko.js';
export { pl } from './pl.js';
export { pt as 'pt-BR' } from './pt.js';
export { ru } from './ru.js';
export { tr } from './tr.js';
