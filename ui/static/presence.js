// Tells the server that this tab is still open, and follows the teacher's call to the room.
const SECONDS_BETWEEN_SIGNS = 3;
const MILLISECONDS_TO_SAVE = 1500;
const FOLLOWED = "descent_followed";

export function create() {
  let content;

  async function here() {
    const hidden = document.hidden ? "?hidden" : "";
    const response = await fetch(content.url + hidden, { method: "POST" }).catch(() => null);
    // The class has another join code now, and a reload brings the page that says so.
    if (response?.status === 403) location.reload();
    const [calledAt, link] = (response?.ok && (await response.json())) || [];
    if (calledAt && String(calledAt) !== sessionStorage.getItem(FOLLOWED)) follow(calledAt, link);
  }

  function follow(calledAt, link) {
    sessionStorage.setItem(FOLLOWED, calledAt);
    // Leaving a box saves what is being written in it.
    const isWriting = document.activeElement.matches("textarea, [type=text]");
    document.activeElement.blur();
    setTimeout(() => location.assign(content.home + link), isWriting ? MILLISECONDS_TO_SAVE : 0);
  }

  // Each help icon would be a stop of Tab, and open over the next control. They are for the
  // pointer: the keyboard has "Explain the controls".
  window.onkeydown = ({ key }) => {
    if (key !== "Tab") return;
    for (const icon of document.querySelectorAll('button[aria-label^="Help for"]'))
      icon.tabIndex = -1;
  };
  const timer = setInterval(here, SECONDS_BETWEEN_SIGNS * 1000);
  window.onpageshow = () => content && here();
  window.onpagehide = () => navigator.sendBeacon(`${content.url}?leaving`);
  return {
    update(latest) {
      // A task that is opened from the list at the bottom of a page appears at its top.
      if (latest.scrolls > content?.scrolls) {
        document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
      }
      const isFirst = !content;
      content = latest;
      if (isFirst) here();
    },
    dispose: () => clearInterval(timer),
  };
}
