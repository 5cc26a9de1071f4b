// Keeps the parts of the overview that are still at work up to date: the ledger's sums, and the audit.

const PAUSE_MS = 1000;

const liveParts = () => [...document.querySelectorAll('[data-live]')];

async function refresh() {
  const response = await fetch(location.href);
  // The page then says what is wrong, such as a session that has ended.
  if (!response.ok) return location.reload();
  const fresh = new DOMParser().parseFromString(await response.text(), 'text/html');
  for (const part of liveParts()) {
    const next = fresh.getElementById(part.id);
    part.toggleAttribute('data-live', next?.hasAttribute('data-live') ?? false);
    if (part.innerHTML !== next?.innerHTML) part.replaceChildren(...(next?.childNodes ?? []));
  }
}

while (liveParts().length > 0) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  // A server that does not answer may be restarting, so it is asked again.
  if (!document.hidden) await refresh().catch(() => {});
}
