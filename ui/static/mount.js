// Streamlit calls this on mount and again with each new data. It hands over to a script that
// exports create(root), whose result has update(content, send) and perhaps dispose().
export default function ({ parentElement, data, setTriggerValue }) {
  parentElement.view ??= import(new URL(data.script, location.href)).then((script) => {
    const root = parentElement.appendChild(document.createElement("div"));
    return script.create(root);
  });
  const { view } = parentElement;
  const send = (event) => setTriggerValue("event", event);
  view.then(
    (mounted) => mounted.update(JSON.parse(data.content), send),
    () =>
      parentElement.replaceChildren(
        "This part did not load. Check the network and reload the page.",
      ),
  );
  return () => view.then((mounted) => mounted.dispose?.()).catch(() => {});
}
