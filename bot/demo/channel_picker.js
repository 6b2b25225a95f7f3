// Adds a list of the server's channels and threads to the page's toolbar.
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

picker.addEventListener("change", () => {
  listed = "";
  ask(picker.value);
});
ask();
const polling = setInterval(() => ask().catch(() => clearInterval(polling)), 1000);
