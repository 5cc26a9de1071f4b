import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['**/.venv', '**/target'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.nodeBuiltin },
    rules: { eqeqeq: 'error', 'no-shadow': 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
  // The dashboard's scripts run in a browser, and so do the functions that its tests hand to one.
  { files: ['**/assets/*.js', '**/dashboard*.js', '**/browser.js'], languageOptions: { globals: globals.browser } },
];
