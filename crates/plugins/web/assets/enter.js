// Exchanges the token in the link's fragment for a cookie.

function enter() {
  const form = document.querySelector('form#enter');
  const field = form?.querySelector('input');
  if (!(form instanceof HTMLFormElement) || !field || location.hash.length < 2) return;
  field.value = location.hash.slice(1);
  history.replaceState(null, '', location.pathname);
  form.submit();
}

enter();
// A link that is pasted over this very page does not load it again.
addEventListener('hashchange', enter);
