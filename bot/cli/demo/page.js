// Runs after SimCord's own script, on each of the demo's pages.
{
  // Count down, as Discord does. A relative time is one with no year and no hour of the day.
  const UNITS = { day: 86400, hour: 3600, minute: 60, second: 1 };
  setInterval(() => {
    const words = new Intl.RelativeTimeFormat(window.simcordPreview.profile.locale);
    for (const time of document.querySelectorAll("time.discord-timestamp")) {
      if (/\d{4}|\d[:.]\d\d/.test(time.textContent)) continue;
      const seconds = (new Date(time.dateTime) - Date.now()) / 1000;
      const unit = Object.keys(UNITS).find((each) => Math.abs(seconds) >= UNITS[each]) ?? "second";
      const text = words.format(Math.round(seconds / UNITS[unit]), unit);
      if (text !== time.textContent) time.textContent = text;
    }
  }, 250);

  // Bring each new message into sight, and stay at the foot as one grows, as Discord does.
  let newest;
  let height = 0;
  setInterval(() => {
    const last = [...document.querySelectorAll("#channel-message-list article")].at(-1);
    if (!last || !window.simcordPreview.ready) return;
    const timeline = document.getElementById("channel-timeline");
    const wasAtFoot = timeline.scrollTop + timeline.clientHeight >= height - 2;
    if (wasAtFoot || last.dataset.messageId !== newest) timeline.scrollTop = timeline.scrollHeight;
    [newest, height] = [last.dataset.messageId, timeline.scrollHeight];
  }, 100);

  // Follow a link within the demo in this tab, and scroll to a message that is already here.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[target]");
    if (link?.hostname !== "127.0.0.1") return;
    link.target = "_self";
    const id = new URL(link.href).searchParams.get("message");
    const message = document.querySelector(`article[data-message-id="${CSS.escape(id)}"]`);
    if (message) {
      event.preventDefault();
      message.scrollIntoView();
    }
  });
}
