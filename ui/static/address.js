// The one place where the address bar is written.

// What to do with the history when a stage arrives: "pushState", "replaceState" or nothing.
export function historyStep(search, stage, editsBefore) {
  if (String(new URLSearchParams(search)) === String(new URLSearchParams(stage.link))) return null;
  // Only the visitor's own edit is a step of Back. Arriving on a page must not add one.
  return stage.edits > editsBefore ? "pushState" : "replaceState";
}

export const isAt = (lesson) => location.pathname.replace(/\/$/, "").endsWith(`/${lesson}`);

export function writeAddress(lesson, stage, editsBefore) {
  const step = isAt(lesson) && historyStep(location.search, stage, editsBefore);
  if (step) history[step](history.state, "", `?${stage.link}`);
}
