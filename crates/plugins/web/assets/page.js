// What every page does.

/**
 * Gives the game's text its colours, which the content security policy keeps out of the markup.
 * @param {ParentNode} within
 */
export function paint(within) {
  for (const span of within.querySelectorAll('[data-color]')) {
    if (span instanceof HTMLElement) span.style.color = span.dataset.color ?? '';
  }
}

/** @param {SubmitEvent} event */
function sendOnce(event) {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== 'post' || event.defaultPrevented) return;
  if (form.ariaBusy) event.preventDefault();
  form.ariaBusy = 'true';
}

paint(document);
document.addEventListener('submit', sendOnce);
// The back button may bring a page back as it was left.
addEventListener('pageshow', () => [...document.forms].forEach((form) => (form.ariaBusy = null)));
