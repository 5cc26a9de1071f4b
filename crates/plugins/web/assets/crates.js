// The crate editor. The server works out the odds and the looks; this only asks for them as the owner types.

import { paint } from './page.js';

const PAUSE_MS = 150;

const form = /** @type {HTMLFormElement} */ (document.getElementById('editor'));
let isUnsaved = 'unsaved' in form.dataset;
let [isAsking, isStale, timer] = [false, false, 0];

async function fetchParts() {
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form)) body.append(name, String(value));
  const response = await fetch(`${form.getAttribute('action')}/preview`, { method: 'POST', body });
  if (!response.ok) throw new Error(response.statusText);
  const parts = document.createElement('template');
  parts.innerHTML = await response.text();
  return parts.content;
}

/** One request at a time, so that an old answer never replaces a newer one. */
async function refresh() {
  isStale = isAsking;
  if (isAsking) return;
  isAsking = true;
  try {
    const parts = await fetchParts();
    paint(parts);
    for (const part of parts.children) document.getElementById(part.id)?.replaceChildren(...part.childNodes);
    document.getElementById('odds')?.classList.remove('outdated');
  } catch {
    document.getElementById('odds')?.classList.add('outdated');
  }
  isAsking = false;
  if (isStale) await refresh();
}

form.addEventListener('input', () => {
  isUnsaved = true;
  document.getElementById('unsaved')?.removeAttribute('hidden');
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE_MS);
});
form.addEventListener('submit', () => (isUnsaved = false));
// After its back button, a browser fills in what was typed, of which the page's odds know nothing.
addEventListener('pageshow', () => {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  if (arrival?.type === 'back_forward') timer = setTimeout(refresh, PAUSE_MS);
});
addEventListener('beforeunload', (event) => isUnsaved && event.preventDefault());

// Enter in the id of a new entry adds it.
form.addEventListener('keydown', (event) => {
  const button = event.target instanceof HTMLInputElement && event.target.closest('.adding')?.querySelector('button');
  if (event.key !== 'Enter' || !button) return;
  event.preventDefault();
  button.click();
});

const added = form.querySelector('[data-added] :is(input, select)');
if (added instanceof HTMLElement) added.focus();
