// Adds a list of the server's channels and threads to the page's toolbar, and follows links to them.
const headers = { "X-Simcord-Capability": window.location.hash.slice(1) };
const picker = document.createElement("select");
const label = document.createElement("label");
picker.id = "channel-picker";
label.className = "viewer-control";
label.append("Channel ", picker);
document.querySelector(".viewer-control").after(label);

let listed = "";

async function ask(open = "") {
  const response = await fetch(`/?channels=${open}`, { headers });
  if (!response.ok) return;
  const text = await response.text();
  if (text === listed) return;
  listed = text;
  picker.replaceChildren(...JSON.parse(text).map(({ id, name, open }) => new Option(name, id, open, open)));
}

function open(channel) {
  listed = "";
  ask(channel);
}

picker.addEventListener("change", () => open(picker.value));
// A link to a channel or a message means this server, and never the real Discord.
for (const kind of ["click", "auxclick"]) {
  document.addEventListener(kind, (event) => {
    const link = event.target.closest?.('a[href^="https://discord.com/channels/"]');
    if (!link) return;
    event.preventDefault();
    open(new URL(link.href).pathname.split("/")[3]);
  }, true);
}
// These are for testing a bot, and crowd a phone's toolbar.
for (const id of ["refresh", "capture-open", "inspector-toggle"]) document.getElementById(id).style.display = "none";
ask();
const polling = setInterval(() => ask().catch(() => clearInterval(polling)), 1000);
