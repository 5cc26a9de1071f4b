// A search of a long history takes several pages. Those that found nothing lead on by themselves.

const further = document.querySelector('a[data-goes-on]');
if (further instanceof HTMLAnchorElement) {
  further.textContent = 'Searching…';
  location.replace(further.href);
}
