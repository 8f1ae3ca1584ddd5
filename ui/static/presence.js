// Tells the server that this tab is still open, so that its runs go on.
const SECONDS_BETWEEN_SIGNS = 10;

export function create() {
  let url;
  let scrolls;
  // A classroom that was restarted has a new code, and a reload brings the page that says so.
  const here = () =>
    fetch(url, { method: "POST" }).then(
      (response) => response.status === 403 && location.reload(),
      () => {},
    );
  const timer = setInterval(here, SECONDS_BETWEEN_SIGNS * 1000);
  window.onpageshow = here;
  window.onpagehide = () => navigator.sendBeacon(`${url}?leaving`);
  return {
    update(content) {
      url = content.url;
      // A task that is opened from the list at the bottom of a page appears at its top.
      if (content.scrolls > scrolls) document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
      scrolls = content.scrolls;
    },
    dispose: () => clearInterval(timer),
  };
}
