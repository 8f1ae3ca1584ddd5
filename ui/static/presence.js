// Tells the server that this tab is still open, so that its runs go on.
const SECONDS_BETWEEN_SIGNS = 20;

export function create() {
  let url;
  const here = () => fetch(url, { method: "POST" }).catch(() => {});
  const timer = setInterval(here, SECONDS_BETWEEN_SIGNS * 1000);
  window.onpageshow = here;
  window.onpagehide = () => navigator.sendBeacon(`${url}?leaving`);
  return {
    update(address) {
      url = address;
    },
    dispose: () => clearInterval(timer),
  };
}
